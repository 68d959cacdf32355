#pragma once

#include "base/sql_conf.h"
#include "catalyst/connector/table_change.h"
#include "catalyst/connector/write.h"

namespace cerium {

class Table;
using TablePtr = std::shared_ptr<const Table>;

/// What a catalog or a table works under. The pool outlives them.
struct TableContext {
  SqlConf conf;
  ThreadPool* threads = nullptr;
};

enum class TableCapability : uint8_t {
  /// All of WriteOperation, and `stage`.
  kWrite,
  /// A write adds the columns that the table lacks, if the option `mergeSchema` says so, and one by
  /// name fills those that the query lacks with NULL.
  kSchemaEvolution,
  kColumnDefaults,
};

/// A table of DataSource V2, as it was at one moment. It never changes, and any thread may use it.
///
/// Its scans take all their filters in `ScanRequest::filters`, and choose their files by those and
/// by the runtime filters. `partitionSchema` has the columns that its transforms read.
class Table : public BaseRelation {
 public:
  /// `local.db.t`, or its path.
  virtual std::string name() const = 0;
  virtual std::string location() const = 0;
  /// `schema`, as it was declared.
  virtual CatalogColumns columns() const = 0;
  virtual Transforms partitioning() const { return {}; }
  virtual std::vector<NameParts> clusteringColumns() const { return {}; }
  /// As SHOW TBLPROPERTIES has them, and `comment`.
  virtual Properties properties() const { return {}; }
  /// The hidden columns that a query may name, such as `_file`.
  virtual Schema metadataColumns() const { return {}; }
  virtual std::vector<CheckConstraint> constraints() const { return {}; }
  /// The URIs of its data files, for `df.inputFiles`. As in Spark, only Delta tells them.
  virtual std::vector<std::string> inputFiles() const { return {}; }
  virtual bool supports(TableCapability /*capability*/) const { return false; }

  /// The table as it is now. One that was loaded at a version stays there.
  virtual TablePtr latest(const TableContext& context) const = 0;

  // A staged table has a definition that no reader sees yet. It is committed by itself, or with
  // the rows of a write.

  /// Raises for a change that the format does not allow.
  virtual TablePtr stage(const TableChanges& changes) const;
  virtual void commitStagedChanges() const;
  /// Raises if the table has a feature that Cerium cannot keep up.
  virtual std::unique_ptr<Write> newWrite(WriteInfo info) const;

  /// Whether both are the same state of the same table.
  virtual bool operator==(const Table& other) const = 0;
  virtual uint64_t hash() const = 0;
  /// Whether `latest` would make them equal.
  virtual bool hasSameSource(const Table& other) const = 0;
};

}  // namespace cerium
