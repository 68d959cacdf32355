#pragma once

#include "catalyst/connector/table_catalog.h"
#include "catalyst/plans/logical_plan.h"
#include "types/value.h"

namespace cerium {

struct CatalogAndIdentifier {
  TableCatalogPtr catalog;
  Identifier identifier;
};

struct CatalogAndNamespace {
  TableCatalogPtr catalog;
  NameParts parts;
};

/// A session's catalogs, as one statement sees them.
///
/// As a TableCatalog, `spark_catalog` has only those of its tables that describe themselves: the
/// Delta and Iceberg ones. It also has the tables at paths, under names such as delta.`/path`.
class CatalogManager {
 public:
  virtual ~CatalogManager() = default;

  /// Null if the settings name none such. Raises if they ask for a class that Cerium lacks.
  virtual TableCatalogPtr findCatalog(const std::string& name) const = 0;
  /// Those that the session has used, in order.
  virtual std::vector<std::string> listCatalogs() const = 0;
  /// What USE or the settings have made current.
  virtual CatalogAndNamespace sessionNamespace() const = 0;
  /// The same, or within a view, what was current when that was made.
  virtual CatalogAndNamespace currentNamespace() const = 0;
  /// Null unless the format's tables are of DataSource V2.
  virtual TableProviderPtr findProvider(std::string_view format) const = 0;

  /// The table that a reader or a writer of such a format means by its path, which for Iceberg may
  /// be a table's name. It may not exist.
  virtual CatalogAndIdentifier resolveSource(std::string_view format,
                                             const std::string& path) const = 0;
  /// Whether the name is for the commands of DataSource V2: it is in another catalog than the
  /// session's, or is a path, or the session catalog has such a table of that name.
  virtual bool isV2Name(const CatalogAndIdentifier& name) const = 0;

  // However often a statement asks these, it gets one state of a table.

  /// Null if there is none.
  virtual TablePtr loadTable(const CatalogAndIdentifier& name, const ReadSpec& spec = {}) const = 0;
  virtual TablePtr latest(const TablePtr& table) const = 0;

  /// For a name that `loadTable` does not find.
  virtual Error tableNotFound(const NameParts& written, const CatalogAndIdentifier& name) const = 0;
  /// The analyzed plan of a table of files in the session catalog, read with further options. Null
  /// if the name is no such table's.
  virtual PlanPtr lookupV1Relation(const NameParts& name, const Properties& options) const = 0;

  /// The one value of an analyzed query, which the analyzer needs for TIMESTAMP AS OF.
  virtual Value evaluateQuery(const PlanPtr& query) const = 0;

  /// Raises if there is none.
  TableCatalogPtr catalog(const std::string& name) const;
  TableCatalogPtr v2SessionCatalog() const;

  /// What a name means, whether or not it exists. Temporary views are not considered.
  CatalogAndIdentifier resolveIdentifier(const NameParts& name) const;
  /// With no parts, the current one.
  CatalogAndNamespace resolveNamespace(const NameParts& name) const;
};

bool isSessionCatalog(const TableCatalog& catalog);

/// `delta` or `iceberg`, if `format` is a name of one of them. Otherwise empty.
std::string_view v2ProviderName(std::string_view format);
/// Whether a name in the session catalog stands for a path, as delta.`/path` does.
bool isPathIdentifier(const Identifier& identifier);

}  // namespace cerium
