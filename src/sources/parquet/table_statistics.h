#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "catalyst/plans/statistics.h"
#include "sources/parquet/file_column.h"
#include "vector/vector.h"

namespace cerium::parquet {

/// Estimates about a table of Parquet files, each made when it is first asked for. Nothing here
/// raises, and any thread may ask.
class TableStatistics {
 public:
  /// Tables of the same unchanged files share one of these. A null footer is an unreadable file.
  static std::shared_ptr<TableStatistics> of(const std::vector<FooterPtr>& footers,
                                             const Schema& schema, ReadOptions options);

  TableStatistics(const std::vector<FooterPtr>& footers, Schema schema, ReadOptions options);

  std::optional<double> rowCount() const {
    return isComplete_ ? std::optional(numRows_) : std::nullopt;
  }
  double sizeInBytes() const { return numBytes_; }
  ColumnStat columnStat(size_t column);
  VectorPtr sample(size_t column);

 private:
  struct RowGroupRef {
    FooterPtr footer;
    size_t index;

    const RowGroup& get() const { return footer->rowGroups[index]; }
  };

  struct FooterFacts;

  VectorPtr takeSample(const StructField& column) const;
  FooterFacts summarizeFooters(const StructField& column) const;
  /// Sets the distinct count and the average length.
  void estimateFromOneChunk(const StructField& column, const FooterFacts& facts,
                            ColumnStat& stat) const;
  ColumnStat estimate(const StructField& column) const;

  Schema schema_;
  ReadOptions options_;
  std::vector<RowGroupRef> rowGroups_;
  bool isComplete_ = true;
  double numRows_ = 0;
  double numBytes_ = 0;

  std::mutex mutex_;
  std::vector<std::optional<ColumnStat>> stats_;
  std::vector<std::optional<VectorPtr>> samples_;
};

}  // namespace cerium::parquet
