#pragma once

// One commit to a table of DataSource V2.

#include "catalyst/catalog/base_relation.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium {

/// Two columns, of a STRING and a BIGINT, that a scan of any table with row-level operations can be
/// asked for. Together they name a row of the table's snapshot.
inline constexpr std::string_view kRowIdFile = "__row_id_file";
inline constexpr std::string_view kRowIdPosition = "__row_id_position";

enum class WriteOperation : uint8_t {
  kAppend,
  /// Replaces the rows that pass the filters, which with none is all of them.
  kOverwrite,
  /// Replaces the partitions that get rows.
  kOverwriteDynamic,
  /// Removes exactly the rows that pass the filters, which the table finds by itself. It gets none.
  kDeleteWhere,

  // The row-level operations. The plan says which rows go, by their ids.

  kDelete,
  kUpdate,
  kMerge,
};

struct WriteInfo {
  WriteOperation operation = WriteOperation::kAppend;
  /// As in ScanRequest, with no subquery. For a row-level operation, they bound the rows that it
  /// has read: another writer's change to rows that fail them is no conflict.
  Expressions filters;
  /// Whether the new rows come from a query that reads this table. If not, an append is blind.
  bool readsTable = false;
  /// The writer's, with their keys in lower case.
  Properties options;
  /// What a table's history may say of the statement, such as its `predicate`.
  Properties parameters;
  MemoryTrackerPtr memory;
};

/// Why a row comes or goes. An update removes the old row and writes the new one.
enum class RowChange : uint8_t { kInsertOrDelete, kUpdate };

struct WriteSummary {
  int64_t numInsertedRows = 0;
  int64_t numUpdatedRows = 0;
  int64_t numDeletedRows = 0;
};

/// One thread uses it, which is not a worker. Destroying it before a commit leaves the table as it
/// was, and removes the files that it wrote.
class Write {
 public:
  virtual ~Write() = default;

  /// All the table's columns, in their order and types, in vectors of any encoding. The plan has
  /// checked NULLs, lengths and constraints.
  virtual void write(const Batch& rows, RowChange change) = 0;
  /// The two columns of rows' ids. A row may be named more than once. Whether its file is then
  /// rewritten or masked is the table's affair.
  virtual void remove(const Batch& rowIds, RowChange change) = 0;
  /// Tries again after a lost race where that is safe, and otherwise raises.
  virtual WriteSummary commit() = 0;
};

}  // namespace cerium
