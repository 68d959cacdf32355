#pragma once

// Stored rows, as the optimizer and the engine see them: files in folders, or a table of
// DataSource V2.

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalyst/expressions/named_expressions.h"
#include "catalyst/plans/statistics.h"
#include "vector/batch.h"
#include "vector/value_filter.h"

namespace cerium {

class SqlConf;
class ThreadPool;

/// Reads morsels of a scan, one after another, on one thread.
class MorselReader {
 public:
  virtual ~MorselReader() = default;

  virtual void open(size_t morsel) = 0;
  /// The open morsel's next rows in order, from 1 to kVectorSize of them, or nothing at its end.
  /// A batch stays valid for as long as it is held.
  virtual std::optional<Batch> next() = 0;
};

/// Rows in morsels, which can be read side by side. Their numbers give the order of the rows.
class Scan {
 public:
  virtual ~Scan() = default;

  virtual size_t numMorsels() const = 0;
  virtual std::unique_ptr<MorselReader> newReader() = 0;
  /// For a scan by buckets, the partition that a morsel's rows are in. It never falls from one
  /// morsel to the next.
  virtual size_t partitionOf(size_t /*morsel*/) const { return 0; }
};

/// What a scan did and avoided, over all its threads.
struct ScanCounters {
  /// Of a partitioned table: those that the filters left, and those that they ruled out.
  std::atomic<size_t> partitionsRead = 0;
  std::atomic<size_t> partitionsSkipped = 0;
  /// Of a table of DataSource V2: those that their partitions or statistics ruled out.
  std::atomic<size_t> manifestsSkipped = 0;
  std::atomic<size_t> filesSkipped = 0;
  std::atomic<size_t> filesOpened = 0;
  /// Of the files that were opened. Those skipped were ruled out by their statistics.
  std::atomic<size_t> rowGroupsRead = 0;
  std::atomic<size_t> rowGroupsSkipped = 0;
};

/// Attributes here stand for the table's columns of the same names. The structs in an attribute's
/// type may lack some of the column's fields, which are then not read. One whose name no column has
/// stands for a metadata column. No filter but `partitionFilters` may read that of files.
struct ScanRequest {
  struct RuntimeFilter {
    AttributePtr column;
    std::shared_ptr<const ValueFilter> filter;
  };

  /// The columns of each batch. There may be none.
  Attributes output;
  /// The scan returns exactly the rows for which all are TRUE. They are deterministic, and may read
  /// columns that are not in `output`. One that can throw sees only rows that passed those before
  /// it.
  Expressions filters;
  /// More of the same, which come first and read only what is the same for a whole file: partition
  /// columns, and metadata. No file that fails one is opened. An error in one is raised only if a
  /// row passes all other filters.
  Expressions partitionFilters;
  /// One on a partition column rules out whole partitions too.
  std::vector<RuntimeFilter> runtimeFilters;
  /// Of a bucketed table: the only buckets to read, in order.
  std::optional<std::vector<int>> selectedBuckets;
  /// Asks for a scan by buckets, in this many partitions. It divides the number of buckets.
  std::optional<int> numBucketPartitions;
  MemoryTrackerPtr memory;
  ThreadPool* threads = nullptr;
  /// The query's settings. Without them, those under which the table was opened hold.
  const SqlConf* conf = nullptr;
  std::shared_ptr<ScanCounters> counters = std::make_shared<ScanCounters>();
};

class BaseRelation {
 public:
  virtual ~BaseRelation() = default;

  /// `parquet`
  virtual std::string formatName() const = 0;
  /// All the columns, those of the partitions included.
  virtual const Schema& schema() const = 0;
  /// The columns that the files are partitioned by, outermost first. They are spelt as in `schema`.
  virtual Schema partitionSchema() const { return {}; }
  bool isPartitionColumn(std::string_view name) const {
    return std::ranges::contains(partitionSchema(), name, &StructField::name);
  }
  /// Whether a scan may leave out fields of structs. In text, that would hide malformed records.
  virtual bool supportsNestedPruning() const { return true; }

  virtual std::unique_ptr<Scan> newScan(ScanRequest request) const = 0;

  // These serve estimation, and never raise. They are cheap when asked again.

  virtual std::optional<double> rowCount() const = 0;
  virtual double sizeInBytes() const = 0;
  virtual ColumnStat columnStat(size_t column) const = 0;
  /// The column's values in a few thousand rows from all over the table, the same rows for every
  /// column. Null if they cannot be read.
  virtual VectorPtr sample(size_t column) const = 0;
};

}  // namespace cerium
