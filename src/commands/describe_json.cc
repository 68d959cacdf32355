// DESCRIBE EXTENDED ... AS JSON.

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "catalyst/plans/show_commands.h"
#include "commands/describe_details.h"

namespace cerium {
namespace {

/// Of two members with one key, it keeps the first.
class JsonObjectText {
 public:
  JsonObjectText& add(const std::string& key, std::string_view json) {
    if (keys_.insert(key).second) members_.push_back(fmt::format("{}:{}", jsonOfText(key), json));
    return *this;
  }
  JsonObjectText& addText(const std::string& key, std::string_view text) {
    return add(key, jsonOfText(text));
  }
  JsonObjectText& addBoolean(const std::string& key, bool value) {
    return add(key, value ? "true" : "false");
  }
  /// `Created Time` becomes `created_time`, and `InputFormat` becomes `input_format`.
  void addDetails(const TableDetails& details) {
    for (const TableDetail& detail : details) {
      if (detail.label == "Catalog" || detail.label == "Database" || detail.label == "Table")
        continue;
      add(absl::AsciiStrToLower(
              absl::StrReplaceAll(detail.label, {{" ", "_"}, {"Format", "_Format"}})),
          detail.json);
    }
  }

  std::string text() const { return fmt::format("{{{}}}", fmt::join(members_, ",")); }

 private:
  std::set<std::string> keys_;
  std::vector<std::string> members_;
};

std::string jsonOfColumns(const CatalogColumns& columns);

std::string jsonOfDeclaredType(const DeclaredType& declared) {
  constexpr auto kUnits =
      std::to_array<std::string_view>({"year", "month", "day", "hour", "minute", "second"});
  const DataType& type = declared.dataType;
  JsonObjectText json;
  if (type.is(TypeKind::kStruct)) {
    CatalogColumns fields;
    for (const auto& [field, fieldType] : std::views::zip(type.fields(), declared.fields)) {
      fields.push_back({field.name, fieldType, field.nullable, fieldType.comment});
    }
    json.addText("name", "struct").add("fields", jsonOfColumns(fields));
  } else if (type.is(TypeKind::kArray)) {
    json.addText("name", "array")
        .add("element_type", jsonOfDeclaredType(declared.fields[0]))
        .addBoolean("element_nullable", type.containsNull());
  } else if (type.is(TypeKind::kMap)) {
    json.addText("name", "map")
        .add("key_type", jsonOfDeclaredType(declared.fields[0]))
        .add("value_type", jsonOfDeclaredType(declared.fields[1]))
        .addBoolean("value_nullable", type.containsNull());
  } else if (type.isDecimal()) {
    json.addText("name", "decimal")
        .add("precision", std::to_string(type.precision()))
        .add("scale", std::to_string(type.scale()));
  } else if (type.isAnsiInterval()) {
    json.addText("name", "interval")
        .addText("start_unit", kUnits[std::to_underlying(type.startField())])
        .addText("end_unit", kUnits[std::to_underlying(type.endField())]);
  } else {
    json.addText("name", type.is(TypeKind::kTimestamp) ? "timestamp_ltz" : type.simpleString());
    if (type.isString()) json.addText("collation", "UTF8_BINARY");
  }
  return json.text();
}

std::string jsonOfColumns(const CatalogColumns& columns) {
  std::vector<std::string> elements;
  for (const CatalogColumn& column : columns) {
    JsonObjectText json;
    json.addText("name", column.name)
        .add("type", jsonOfDeclaredType(column.type))
        .addBoolean("nullable", column.nullable);
    if (column.comment) json.addText("comment", *column.comment);
    if (column.defaultValue) json.addText("default", *column.defaultValue);
    elements.push_back(json.text());
  }
  return fmt::format("[{}]", fmt::join(elements, ","));
}

CommandRows describeAsJson(const DescribeRelationJson& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  const CatalogTable& table = *target.table;
  const SqlConf& conf = context.conf();
  const bool isTemporary = table.identifier.isTemporary();
  const std::string schema = isTemporary ? "session" : table.identifier.database;
  JsonObjectText json;
  json.addText("table_name", table.identifier.table)
      .addText("catalog_name", isTemporary ? "system" : kSessionCatalogName)
      .add("namespace", jsonOfTexts({&schema, 1}))
      .addText("schema_name", schema)
      .add("columns", jsonOfColumns(table.columns));
  const std::vector<std::string> clustering(
      std::from_range, clusteringColumnsOf(table) | std::views::transform(dottedName));
  if (!clustering.empty()) json.add("clustering_columns", jsonOfTexts(clustering));
  json.addDetails(target.partitionKeys.empty() ? storageDetails(table, conf)
                                               : partitionDetails(target, conf));
  json.addDetails(tableDetails(table, conf));
  Properties settings = table.view.settings;
  std::erase_if(settings, [](const auto& entry) { return !entry.first.starts_with("spark."); });
  if (!settings.empty()) json.add("view_creation_spark_configuration", jsonOfProperties(settings));
  return {textRow({json.addText("collation", "UTF8_BINARY").text()})};
}

}  // namespace

std::vector<RunnableCommand> describeJsonCommands() { return {RunnableCommand(describeAsJson)}; }

}  // namespace cerium
