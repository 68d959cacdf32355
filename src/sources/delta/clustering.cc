#include "sources/delta/clustering.h"

#include "sources/delta/column_mapping.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/statistics.h"
#include "sources/delta/statistics_collection.h"

namespace cerium::delta {

std::vector<NameParts> clusteringColumnsOf(const TableDefinition& table,
                                           const std::map<std::string, DomainMetadata>& domains) {
  const auto domain = domains.find(std::string(kClusteringDomain));
  if (domain == domains.end()) return {};
  const JsonObject content = JsonObject::parse(domain->second.configuration).value_or(JsonObject());
  const std::string* list = content.find(kClusteringProperty);
  std::vector<NameParts> columns;
  for (const std::string& column : jsonElements(list ? *list : "")) {
    NameParts path;
    if (const std::optional<std::string> name = unquoteJson(column)) path = {*name};
    for (const std::string& part : jsonElements(column))
      path.push_back(unquoteJson(part).value_or(""));
    if (!path.empty()) columns.push_back(toLogicalPath(table, path).value_or(path));
  }
  return columns;
}

DomainMetadata clusteringDomain(const TableDefinition& table,
                                const std::vector<NameParts>& columns) {
  constexpr size_t kMaxColumns = 4;
  if (columns.size() > kMaxColumns)
    throw errors::tooManyClusteringColumns(columns.size(), kMaxColumns);
  const std::vector<NameParts> indexed = indexedLeaves(table);
  std::vector<NameParts> physical;
  for (const NameParts& column : columns) {
    const std::string name = quoteNameParts(column);
    const StructField* field = findField(table.schema, column);
    if (field == nullptr) throw errors::columnNotFoundInSchema(name);
    if (!isSkippingEligible(field->type))
      throw errors::unsupportedClusteringType(name, field->type);
    if (std::ranges::none_of(indexed,
                             [&](const NameParts& leaf) { return leadsTo(column, leaf); })) {
      throw errors::clusteringColumnMissingStats(name);
    }
    NameParts path = toPhysicalPath(table, column).value();
    if (std::ranges::contains(physical, path)) throw errors::duplicateColumn("CLUSTER_BY", name);
    physical.push_back(std::move(path));
  }
  JsonObject content;
  content.set(kClusteringProperty, pathsToJson(physical))
      .set("domainName", quoteJson(kClusteringDomain));
  return {std::string(kClusteringDomain), content.toString()};
}

std::string pathsToJson(const std::vector<NameParts>& paths) {
  std::vector<std::string> elements;
  for (const NameParts& path : paths) elements.push_back(jsonStringArray(path));
  return jsonArray(elements);
}

}  // namespace cerium::delta
