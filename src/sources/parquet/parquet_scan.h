#pragma once

#include <memory>
#include <vector>

#include "sources/file_scan.h"
#include "sources/parquet/scanned_files.h"
#include "sources/read_warnings.h"

namespace cerium::parquet {

/// A morsel is a row group or, among many files, the whole of a small one, whose footer the worker
/// then reads. A reader first finds the rows that pass the filters, and then decodes the output
/// columns for those rows alone. Readers must not outlive their scan.
class ParquetScan final : public FileScan {
 public:
  ParquetScan(std::unique_ptr<ScannedFiles> files, ScanRequest request,
              std::shared_ptr<ReadWarnings> warnings);

  size_t numMorsels() const override { return morsels_.size(); }
  std::unique_ptr<MorselReader> newReader() override;
  const DataFile& fileOf(size_t morsel) const override { return files_->at(morsels_[morsel].file); }

  const ScanMetrics& metrics() const { return *metrics_; }

 private:
  class Reader;

  struct Morsel {
    size_t file;
    /// Null for a whole file.
    FooterPtr footer;
    size_t rowGroup = 0;
  };

  void planMorsels();

  std::unique_ptr<ScannedFiles> files_;
  ScanRequest request_;
  std::shared_ptr<ReadWarnings> warnings_;
  /// Each column that is read, once: first those of the output, then those that only filters read.
  Attributes columns_;
  size_t numOutputColumns_;
  std::vector<Morsel> morsels_;
  std::shared_ptr<ScanMetrics> metrics_ = std::make_shared<ScanMetrics>();
};

}  // namespace cerium::parquet
