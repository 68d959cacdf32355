#pragma once

// What Iceberg asks of a catalog. Its terms are those of the REST protocol, which every other kind
// of catalog can follow.

#include "catalyst/connector/table_catalog.h"
#include "sources/iceberg/file_io.h"
#include "sources/iceberg/table_metadata.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

struct LoadedTable {
  TableMetadataPtr metadata;
  /// With the credentials that the catalog gave for the table.
  FileIO io;
};

/// Two arrays: of the protocol's TableRequirement, and of its TableUpdate.
struct TableCommit {
  Json requirements = Json::array();
  Json updates = Json::array();
};

/// Why a catalog did not do as it was asked.
enum class Outcome : uint8_t { kDone, kNoSuchTable, kNoSuchNamespace, kAlreadyExists, kNotEmpty };

/// Any thread may use it.
class Catalog {
 public:
  virtual ~Catalog() = default;

  /// Nothing if there is none.
  virtual std::optional<LoadedTable> loadTable(const Identifier& table) const = 0;
  /// Nothing if there is no such namespace.
  virtual std::optional<std::vector<Identifier>> listTables(const NameParts& parent) const = 0;
  /// The metadata that a new table would have, for a CreateTableRequest that lacks only
  /// `stage-create`. A commit that requires `assert-create` then makes it.
  virtual LoadedTable stageCreate(const Identifier& table, const Json& request) const = 0;
  /// Applies all the updates or none, and returns false if another writer came first. They were
  /// made from `base`, which is null for a new table. It raises errors::commitStateUnknown if it
  /// cannot tell whether they were applied. After any other Error, they were not.
  virtual bool commit(const Identifier& table, const TableMetadata* base,
                      const TableCommit& commit) const = 0;
  /// With `purge`, its files go too.
  virtual Outcome dropTable(const Identifier& table, bool purge) const = 0;
  virtual Outcome renameTable(const Identifier& from, const Identifier& to) const = 0;

  /// The full names of those directly within `parent`, or nothing if there is no such namespace.
  virtual std::optional<std::vector<NameParts>> listNamespaces(const NameParts& parent) const = 0;
  virtual std::optional<Properties> loadNamespace(const NameParts& name) const = 0;
  virtual Outcome createNamespace(const NameParts& name, const Properties& properties) const = 0;
  virtual Outcome alterNamespace(const NameParts& name, const Properties& updates,
                                 const std::vector<std::string>& removals) const = 0;
  virtual Outcome dropNamespace(const NameParts& name) const = 0;
};

using CatalogPtr = std::shared_ptr<const Catalog>;

}  // namespace cerium::iceberg
