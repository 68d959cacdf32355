#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "sources/file_format.h"
#include "sources/parquet/file_column.h"
#include "vector/vector.h"

namespace cerium::parquet {

/// Estimates about a table of Parquet files, each made when it is first asked for. Of many files,
/// a few footers are read, and stand for the rest by their sizes. So do readable files for others.
class TableStatistics final : public FileStatistics {
 public:
  /// A file's place among the files, and its footer.
  using Footers = std::map<size_t, FooterPtr>;

  /// Tables of the same unchanged files share one of these. The fingerprint is of their paths.
  static std::shared_ptr<TableStatistics> of(std::span<const DataFile> files, uint64_t fingerprint,
                                             FileSchemaPtr schema, ReadOptions options,
                                             ThreadPool* threads);

  TableStatistics(std::span<const DataFile> files, const Footers& footers, FileSchemaPtr schema,
                  ReadOptions options);

  std::optional<double> rowCount() const override {
    return isKnown_ ? std::optional(numRows_) : std::nullopt;
  }
  double rowCountOf(size_t file) const override { return fileRows_[file]; }
  ColumnStat columnStat(size_t column) override;
  VectorPtr sample(size_t column) override;
  Row sampleSize() const override;

 private:
  struct RowGroupRef {
    FooterPtr footer;
    size_t index;

    const RowGroup& get() const { return footer->rowGroups[index]; }
  };

  struct FooterFacts;

  ColumnMapping find(const Footer& footer, const StructField& column) const {
    return mapColumn(footer, column, *schema_, options_);
  }
  /// Where the sample's rows are.
  std::vector<std::pair<const RowGroupRef*, std::vector<Row>>> sampledRows() const;
  VectorPtr takeSample(const StructField& column) const;
  FooterFacts summarizeFooters(const StructField& column) const;
  /// Sets the distinct count and the average length.
  void estimateFromOneChunk(const StructField& column, const FooterFacts& facts,
                            ColumnStat& stat) const;
  ColumnStat estimate(const StructField& column) const;

  FileSchemaPtr schema_;
  ReadOptions options_;
  std::vector<RowGroupRef> rowGroups_;
  bool isKnown_;
  std::vector<double> fileRows_;
  double numRows_ = 0;
  /// Those of `rowGroups_`.
  double numRowsSeen_ = 0;

  std::mutex mutex_;
  std::vector<std::optional<ColumnStat>> stats_;
  std::vector<std::optional<VectorPtr>> samples_;
};

}  // namespace cerium::parquet
