#include "catalyst/plans/v2_relations.h"

#include <fmt/format.h>

namespace cerium {
namespace {

std::string describe(const Attributes& columns, const Table& table) {
  return fmt::format("RelationV2{} {}", formatList(columns), table.name());
}

}  // namespace

Ptr<DataSourceV2Relation> DataSourceV2Relation::create(TablePtr table, NameParts tableName) {
  Attributes columns = toAttributes(table->schema());
  return make<DataSourceV2Relation>(std::move(columns), std::move(table), std::move(tableName));
}

std::string DataSourceV2Relation::simpleString() const { return describe(columns, *table); }

std::string DataSourceV2ScanRelation::simpleString() const { return describe(columns, *table); }

std::string ResolvedV2Namespace::argString() const {
  return fmt::format("{}, [{}]", catalog->name(), quoteNameParts(parts));
}

std::string ResolvedV2Identifier::argString() const {
  return quoteNameParts(fullNameOf(*catalog, identifier));
}

NameParts fullNameOf(const TableCatalog& catalog, const Identifier& identifier) {
  NameParts parts{catalog.name()};
  parts.append_range(identifier.namespaceParts);
  parts.push_back(identifier.name);
  return parts;
}

}  // namespace cerium
