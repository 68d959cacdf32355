#include "connect/planner/catalog_api.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "catalog/locations.h"
#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/function_directory.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/function_commands.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/show_commands.h"
#include "commands/describe_details.h"
#include "commands/function_usage.h"
#include "commands/table_definition.h"
#include "commands/v2/table_description.h"

namespace cerium::connect {
namespace {

StructField textField(const char* name) { return {name, kStringType}; }
StructField flagField(const char* name) { return {name, kBooleanType, false}; }

/// Those of a table or a function. `kind` says what sort of one it is.
Schema objectFields(const char* kind) {
  return {
      textField("name"),        textField("catalog"), {"namespace", DataType::array(kStringType)},
      textField("description"), textField(kind),      flagField("isTemporary")};
}

Schema databaseFields() {
  return {textField("name"), textField("catalog"), textField("description"),
          textField("locationUri")};
}

Value textOrNull(std::optional<std::string_view> text) {
  return text ? Value::ofString(std::string(*text)) : Value::null(kStringType);
}

Value namespaceOf(const NameParts& name) {
  std::vector<Value> parts;
  for (const std::string& part : name) {
    if (!part.empty()) parts.push_back(Value::ofString(part));
  }
  return Value::ofNested(DataType::array(kStringType), std::move(parts));
}

PlanPtr relationOfRows(const Schema& schema, const std::vector<std::vector<Value>>& rows) {
  return make<LocalRelation>(toAttributes(schema), makeLocalData(schema, rows));
}

std::string_view tableTypeOf(const CatalogTable& table) {
  if (table.isView()) return table.identifier.isTemporary() ? "TEMPORARY" : "VIEW";
  return table.type == CatalogTableType::kManaged ? "MANAGED" : "EXTERNAL";
}

}  // namespace

PlanPtr singleValue(const Value& value) {
  return relationOfRows({{"value", value.type(), value.type().isString()}}, {{value}});
}

CatalogApi::CatalogApi(ConnectPlanner& planner)
    : planner_(planner),
      catalog_(planner.session().catalogState(), planner.conf(),
               planner.session().sharedState().threads()) {}

NameParts CatalogApi::nameOf(const std::string& name,
                             const std::optional<std::string>& database) const {
  if (!database) return parseMultipartIdentifier(name, planner_.conf());
  if (catalog_.normalize(*database) == kGlobalTempDatabase) return {*database, name};
  return {std::string(kSessionCatalogName), *database, name};
}

NameParts CatalogApi::databaseNameOf(const std::string& name) const {
  if (!catalog_.external().findDatabase(catalog_.normalize(name))) return nameOf(name);
  return {std::string(kSessionCatalogName), name};
}

CatalogTablePtr CatalogApi::findTable(const NameParts& name) const {
  if (CatalogTablePtr view = catalog_.findTempView(name)) return view;
  const std::optional<CatalogAndIdentifier> v2Name = asV2Name(name, catalog_);
  if (!v2Name) return catalog_.findTable(catalog_.qualify(name));
  const TablePtr table = manager().loadTable(*v2Name);
  if (!table) return nullptr;
  CatalogTable described = v2::describeTable(
      *make<ResolvedV2Table>(v2Name->catalog, v2Name->identifier, table), catalog_);
  if (const std::vector<NameParts> clustering = table->clusteringColumns(); !clustering.empty()) {
    setClustering(described, clustering, catalog_.conf());
  }
  return std::make_shared<CatalogTable>(std::move(described));
}

/// As in Spark, a table that cannot be loaded does not keep the others from being listed.
CatalogTablePtr CatalogApi::findListedTable(const NameParts& name) const {
  try {
    return findTable(name);
  } catch (const Error&) {
    if (!asV2Name(name, catalog_)) throw;
    return std::make_shared<CatalogTable>(
        CatalogTable{.identifier = {name[name.size() - 2], name.back()}});
  }
}

CatalogTablePtr CatalogApi::requireTable(const NameParts& name) const {
  if (CatalogTablePtr table = findTable(name)) return table;
  throw errors::tableOrViewNotFound(name, catalog_.relationNames());
}

std::vector<CatalogApi::ResultRow> CatalogApi::show(PlanPtr command) const {
  const PlanPtr result = planner_.analyze(std::move(command));
  std::vector<ResultRow> rows;
  for (const Batch& batch : *result->to<LocalRelation>().data) {
    for (Row row = 0; row < batch.numRows; ++row) {
      ResultRow& values = rows.emplace_back();
      for (const VectorPtr& column : batch.columns) values.push_back(column->valueAt(row));
    }
  }
  return rows;
}

PlanPtr CatalogApi::listCatalogs(const std::string& pattern) const {
  std::vector<ResultRow> rows = show(make<ShowCatalogs>(pattern));
  for (ResultRow& row : rows) row.push_back(textOrNull({}));
  return relationOfRows({textField("name"), textField("description")}, rows);
}

/// As in Spark, the descriptions of databases, tables and functions spell a name as the call did.
std::optional<CatalogApi::ResultRow> CatalogApi::describeDatabase(const NameParts& written) const {
  const auto [owner, name] = manager().resolveNamespace(written);
  if (!isSessionCatalog(*owner)) {
    const std::optional<Properties> properties =
        name.empty() ? std::nullopt : owner->loadNamespace(name);
    if (!properties) return std::nullopt;
    const auto property = [&](const char* key) {
      return properties->contains(key) ? textOrNull(properties->at(key)) : textOrNull({});
    };
    return ResultRow{textOrNull(dottedName(name)), textOrNull(owner->name()), property("comment"),
                     property("location")};
  }
  if (name.size() != 1) return std::nullopt;
  const auto database = catalog_.external().findDatabase(catalog_.normalize(name.front()));
  if (!database) return std::nullopt;
  const char* const noComment = database->name == kDefaultDatabase ? "default database" : "";
  return textRow({name.front(), kSessionCatalogName, database->comment.value_or(noComment),
                  locationUri(database->location)});
}

PlanPtr CatalogApi::listDatabases(const std::string& pattern) const {
  NamePattern names(pattern);
  std::vector<ResultRow> rows;
  const TableCatalogPtr current = manager().currentNamespace().catalog;
  for (NameParts name : current->listNamespaces({})) {
    if (!names.matches(fmt::to_string(fmt::join(name, ".")))) continue;
    name.insert(name.begin(), current->name());
    if (auto row = describeDatabase(name)) rows.push_back(*std::move(row));
  }
  return relationOfRows(databaseFields(), rows);
}

PlanPtr CatalogApi::getDatabase(const NameParts& name) const {
  const std::optional<ResultRow> row = describeDatabase(name);
  if (!row) throw errors::databaseNotFound(quoteNameParts(name));
  return relationOfRows(databaseFields(), {*row});
}

bool CatalogApi::databaseExists(const NameParts& name) const {
  return describeDatabase(name).has_value();
}

CatalogApi::ResultRow CatalogApi::describeTable(const NameParts& name,
                                                const CatalogTable& table) const {
  const bool isTemporary = table.isView() && table.identifier.isTemporary();
  NameParts parent{name.size() > 1 ? name[name.size() - 2] : table.identifier.database};
  Value owner = textOrNull({});
  if (!isTemporary) {
    const CatalogAndIdentifier resolved = manager().resolveIdentifier(name);
    owner = textOrNull(resolved.catalog->name());
    if (!isSessionCatalog(*resolved.catalog)) parent = resolved.identifier.namespaceParts;
  }
  return {textOrNull(name.back()),
          owner,
          namespaceOf(parent),
          textOrNull(table.comment),
          textOrNull(tableTypeOf(table)),
          Value::ofBoolean(isTemporary)};
}

PlanPtr CatalogApi::listTables(const NameParts& database, const std::string& pattern) const {
  const CatalogAndNamespace parent = manager().resolveNamespace(database);
  std::vector<ResultRow> rows;
  for (const ResultRow& shown :
       show(make<ShowTables>(make<UnresolvedNamespace>(database), pattern))) {
    const std::string tableName(shown[1].asBytes());
    const NameParts name =
        isSessionCatalog(*parent.catalog)
            ? TableIdentifier{std::string(shown[0].asBytes()), tableName}.nameParts()
            : fullNameOf(*parent.catalog, {parent.parts, tableName});
    // Another session may have dropped it meanwhile.
    if (const CatalogTablePtr table = findListedTable(name))
      rows.push_back(describeTable(name, *table));
  }
  return relationOfRows(objectFields("tableType"), rows);
}

PlanPtr CatalogApi::getTable(const NameParts& name) const {
  return relationOfRows(objectFields("tableType"), {describeTable(name, *requireTable(name))});
}

PlanPtr CatalogApi::listColumns(const NameParts& name) const {
  const CatalogTablePtr table = requireTable(name);
  const BucketSpec buckets = table->bucketSpec.value_or(BucketSpec());
  const std::vector<NameParts> clustering = clusteringColumnsOf(*table);
  const auto partitioning =
      table->isView() ? std::vector<std::string>() : table->partitionColumnNames;
  const auto isAmong = [](const auto& names, const auto& column) {
    return Value::ofBoolean(std::ranges::contains(names, column));
  };
  std::vector<ResultRow> rows;
  for (const CatalogColumn& column : table->columns) {
    rows.push_back({textOrNull(column.name), textOrNull(column.comment),
                    textOrNull(column.type.dataType.simpleString()),
                    Value::ofBoolean(column.nullable), isAmong(partitioning, column.name),
                    isAmong(buckets.bucketColumnNames, column.name),
                    isAmong(clustering, NameParts{column.name})});
  }
  return relationOfRows(
      {textField("name"), textField("description"), textField("dataType"), flagField("nullable"),
       flagField("isPartition"), flagField("isBucket"), flagField("isCluster")},
      rows);
}

/// A built-in function counts as temporary, and has no class.
std::optional<CatalogApi::ResultRow> CatalogApi::describeFunction(const NameParts& name,
                                                                  const Directory& builtIn) const {
  const auto found =
      name.size() == 1 ? builtIn.find(absl::AsciiStrToLower(name[0])) : builtIn.end();
  auto function = catalog_.findUserFunction(name, found != builtIn.end());
  if (!function && name.size() == 1 &&
      std::ranges::contains(catalog_.state().resources().functionNames(),
                            absl::AsciiStrToLower(name[0]))) {
    function = {.name = name[0], .className = "Python"};  // Table functions are kept apart.
  }
  if (!function && found == builtIn.end()) return std::nullopt;
  const bool isStored = function && !function->database.empty();
  return ResultRow{
      textOrNull(name.back()),
      isStored ? textOrNull(kSessionCatalogName) : textOrNull({}),
      isStored ? namespaceOf({function->database}) : Value::null(DataType::array(kStringType)),
      textOrNull(function ? "N/A." : functionUsage(found->first, found->second)),
      function ? textOrNull(function->className) : textOrNull({}),
      Value::ofBoolean(!isStored)};
}

/// The stored functions come last.
PlanPtr CatalogApi::listFunctions(const NameParts& database, const std::string& pattern) const {
  const Directory builtIn = functionDirectory(catalog_.functions());
  const PlanPtr command =
      make<ShowFunctions>(make<UnresolvedNamespace>(database), true, true, pattern);
  const std::string stored = database.empty() ? catalog_.currentDatabase() : database.back();
  const std::string prefix = qualifiedNameOf({.database = catalog_.normalize(stored)});
  std::vector<ResultRow> rows;
  for (const ResultRow& shown : show(command)) {
    const std::string text(shown.front().asBytes());
    const NameParts name =
        text.starts_with(prefix) ? nameOf(text.substr(prefix.size()), stored) : NameParts{text};
    if (auto row = describeFunction(name, builtIn)) rows.push_back(*std::move(row));
  }
  std::ranges::stable_partition(rows, [](const ResultRow& row) { return row.back().asBoolean(); });
  return relationOfRows(objectFields("className"), rows);
}

PlanPtr CatalogApi::getFunction(const NameParts& name) const {
  const Directory builtIn = functionDirectory(catalog_.functions());
  const std::optional<ResultRow> row = describeFunction(name, builtIn);
  if (!row) throw errors::unresolvedRoutine(name, {std::from_range, std::views::keys(builtIn)});
  return relationOfRows(objectFields("className"), {*row});
}

bool CatalogApi::functionExists(const NameParts& name) const {
  return describeFunction(name, functionDirectory(catalog_.functions())).has_value();
}

}  // namespace cerium::connect
