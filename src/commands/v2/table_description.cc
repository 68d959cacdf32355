#include "commands/v2/table_description.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/catalog/table_settings.h"
#include "catalyst/connector/catalog_manager.h"

namespace cerium::v2 {
namespace {

/// Null for a table that the session catalog does not store.
CatalogTablePtr entryOf(const ResolvedV2Table& target, const Catalog& catalog) {
  const auto& [parent, name] = target.identifier;
  if (!isSessionCatalog(*target.catalog) || parent.size() != 1) return nullptr;
  return catalog.findTable({catalog.normalize(parent[0]), catalog.normalize(name)});
}

}  // namespace

CatalogTable describeTable(const ResolvedV2Table& target, const Catalog& catalog) {
  const Table& source = *target.table;
  CatalogTable table{.identifier = {.table = target.identifier.name},
                     .columns = source.columns(),
                     .provider = source.formatName(),
                     .location = source.location(),
                     .properties = source.properties()};
  if (const CatalogTablePtr entry = entryOf(target, catalog)) {
    table.identifier = entry->identifier;
    table.type = entry->type;
  }
  if (const auto comment = table.properties.extract("comment")) table.comment = comment.mapped();
  if (const auto owner = table.properties.extract("owner")) table.owner = owner.mapped();
  for (const std::string_view reserved : kReservedTableProperties) {
    table.properties.erase(std::string(reserved));
  }
  for (const Transform& transform : source.partitioning()) {
    if (transform.column.size() != 1) continue;
    if (transform.isIdentity()) table.partitionColumnNames.push_back(transform.column[0]);
    if (transform.name == "bucket") {
      if (!table.bucketSpec) table.bucketSpec.emplace();
      table.bucketSpec->bucketColumnNames.push_back(transform.column[0]);
    }
  }
  return table;
}

TableDetails detailsOf(const CatalogTable& table, const SqlConf& conf) {
  const bool isManaged = table.type == CatalogTableType::kManaged;
  TableDetails details{{"Type", isManaged ? "MANAGED" : "EXTERNAL"}};
  if (table.comment) details.push_back({"Comment", *table.comment});
  details.push_back({"Location", table.location});
  details.push_back({"Provider", table.provider});
  if (isManaged && !table.identifier.database.empty()) {
    details.push_back({"Is_managed_location", "true"});
  }
  if (!table.owner.empty()) details.push_back({"Owner", table.owner});
  std::vector<std::string> pairs;
  for (const auto& [key, value] : Redactor(conf)(table.properties)) {
    pairs.push_back(fmt::format("{}={}", key, value));
  }
  details.push_back({"Table Properties", fmt::format("[{}]", fmt::join(pairs, ","))});
  return details;
}

}  // namespace cerium::v2
