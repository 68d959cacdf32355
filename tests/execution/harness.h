#pragma once

// Runs physical plans over rows in memory, to compare them with plain loops over the same rows.

#include <gtest/gtest.h>

#include <random>

#include "catalyst/plans/relations.h"
#include "execution/batch_stream.h"
#include "planner/operators/scans.h"

namespace cerium::test {

using Rows = std::vector<std::vector<Value>>;

struct Table {
  Attributes columns;
  Rows rows;

  SparkPlanPtr scan() const {
    return make<LocalTableScanExec>(columns, makeLocalData(toSchema(columns), rows));
  }
};

/// How the values of a random column are drawn.
struct ColumnShape {
  DataType type;
  int64_t numDistinct = 10;
  /// The distance between neighbouring values, which decides how a table indexes them.
  int64_t stride = 1;
  double nullShare = 0;
};

Value nthValue(const ColumnShape& shape, int64_t number);

/// A table with a column for each shape, and last a BIGINT that numbers its rows.
Table randomTable(std::mt19937_64& random, const std::vector<ColumnShape>& shapes, size_t numRows);

ThreadPool& sharedThreads();
std::unique_ptr<BatchStream> start(
    const SparkPlanPtr& plan,
    const MemoryTrackerPtr& memory = std::make_shared<MemoryTracker>("test"));

/// Also checks that the query gives back all its memory.
Rows run(const SparkPlanPtr& plan);

bool rowLess(const std::vector<Value>& left, const std::vector<Value>& right);
testing::AssertionResult sameRowsInOrder(const Rows& actual, const Rows& expected);
testing::AssertionResult sameRows(Rows actual, Rows expected);

}  // namespace cerium::test
