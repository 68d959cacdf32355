#pragma once

// A table whose columns a catalog knows, and whose rows are the files in one folder.

#include <absl/functional/function_ref.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "catalyst/catalog/file_relation.h"

namespace cerium {

struct FileTable {
  /// `parquet`
  std::string format;
  /// What `resolvePath` takes. A glob is only read. An empty or missing folder has no rows.
  std::string location;
  /// The columns of the files, and then those of the partitions, outermost first.
  Schema schema;
  size_t numPartitionColumns = 0;
  /// Such as `compression` and `maxRecordsPerFile`. Case is ignored in the keys.
  std::map<std::string, std::string> options;
  std::optional<BucketSpec> bucketSpec;
  /// The partitions that are not the folders at their paths, such as `year=2024/city=Oslo`. One
  /// with no location is no part of the table.
  std::map<std::string, std::optional<std::string>> partitionLocations;
  /// What a column holds in the files that lack it, by its name, where that is not NULL.
  std::map<std::string, Value> existenceDefaults;

  std::span<const StructField> dataColumns() const {
    return std::span(schema).first(schema.size() - numPartitionColumns);
  }
  std::span<const StructField> partitionColumns() const {
    return std::span(schema).last(numPartitionColumns);
  }

  /// The paths, within the table's folder, that are locations in `partitionLocations`.
  std::vector<std::string> borrowedFolders() const;
  /// A partition that has a location of its own, as a table without partition columns.
  FileTable relocated(const std::string& path) const;
};

/// Chooses partitions by the values of their columns, in order and in the columns' types. A column
/// with no value, or past the end, matches all.
using PartitionSpec = std::vector<std::optional<Value>>;

/// Raises if the format is unknown, or cannot store the table's columns. It touches no file.
void checkTable(const FileTable& table);

/// The table as it is now. A commit that was cut short is first finished or undone.
FileRelationPtr openTable(const FileTable& table, const SqlConf& conf, ThreadPool& threads);

/// The partitions that match, as in `year=2024/city=Oslo`, sorted. Empty ones count too.
std::vector<std::string> listPartitions(const FileTable& table, const PartitionSpec& spec,
                                        const SqlConf& conf);

enum class WriteMode : uint8_t {
  kAppend,
  /// Replaces the partitions that match `staticPartitions`, which is the whole table if it is
  /// empty.
  kOverwrite,
  /// Replaces only the partitions that get rows.
  kOverwriteDynamic,
};

struct WriteRequest {
  WriteMode mode = WriteMode::kAppend;
  /// The values that all rows have. A partition that it names in full is made even with no rows.
  PartitionSpec staticPartitions;
  MemoryTrackerPtr memory;
  ThreadPool* threads = nullptr;
};

/// Gives nothing at the end. A batch has every column of the table's schema, in its order and
/// types, those of static partitions too.
using BatchSource = absl::FunctionRef<std::optional<Batch>()>;

/// Writes all the rows or, if anything raises, none. The table changes only after the last batch,
/// so the batches may come from a scan of it. It waits for batches, so a worker must not call it.
///
/// Returns the paths of the partitions that it wrote. Each that has a location of its own commits
/// by itself.
std::vector<std::string> writeTable(const FileTable& table, const WriteRequest& request,
                                    BatchSource batches, const SqlConf& conf);

/// Removes the rows of the partitions that match, or of the whole table. The partitions stay.
void truncateTable(const FileTable& table, const PartitionSpec& spec, const SqlConf& conf);

}  // namespace cerium
