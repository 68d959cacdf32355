#pragma once

#include "sources/iceberg/catalog/catalog.h"

namespace cerium::iceberg {

/// Finds and swaps the metadata of one table, as a Catalog does.
class TableOperations {
 public:
  virtual ~TableOperations() = default;

  virtual std::optional<LoadedTable> refresh() const = 0;
  virtual bool commit(const TableMetadata* base, const TableCommit& commit) const = 0;
  virtual bool isReadOnly() const { return false; }
};

using TableOperationsPtr = std::shared_ptr<const TableOperations>;

}  // namespace cerium::iceberg
