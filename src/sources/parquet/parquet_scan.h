#pragma once

#include <memory>
#include <vector>

#include "catalyst/catalog/file_relation.h"
#include "sources/parquet/file_column.h"
#include "sources/parquet/reader_context.h"

namespace cerium::parquet {

/// A morsel is a row group. A reader first finds the rows that pass the filters, and then decodes
/// the output columns for those rows alone. Readers must not outlive their scan.
class ParquetScan final : public Scan {
 public:
  ParquetScan(std::vector<FooterPtr> footers, ScanRequest request, ReadOptions options);

  size_t numMorsels() const override { return morsels_.size(); }
  std::unique_ptr<MorselReader> newReader() override;

  const ScanMetrics& metrics() const { return *metrics_; }

 private:
  class Reader;

  struct Morsel {
    const Footer* footer;
    size_t rowGroup;
  };

  std::vector<FooterPtr> footers_;
  ScanRequest request_;
  ReadOptions options_;
  /// Each column that is read, once: first those of the output, then those that only filters read.
  Attributes columns_;
  size_t numOutputColumns_;
  std::vector<Morsel> morsels_;
  std::shared_ptr<ScanMetrics> metrics_ = std::make_shared<ScanMetrics>();
};

}  // namespace cerium::parquet
