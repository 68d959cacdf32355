#pragma once

#include <span>

#include "catalyst/plans/statistics.h"
#include "vector/vector.h"

namespace cerium {

/// Estimates about a column that has one value in each file, as a partition column does.
class ConstantColumnStatistics {
 public:
  /// The rows of a file, or of a partition.
  struct Run {
    const Value* value;
    double numRows;
  };

  /// The runs are in the order of the files, as the samples of other columns are.
  ConstantColumnStatistics(const DataType& type, std::vector<Run> runs, Row sampleSize);

  const ColumnStat& stat() const { return stat_; }
  const VectorPtr& sample() const { return sample_; }

 private:
  void summarize(std::span<const Run> runs, double numRows);

  ColumnStat stat_;
  VectorPtr sample_;
};

}  // namespace cerium
