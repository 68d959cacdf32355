#include "commands/describe_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/analysis/name_scope.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/catalog/description_errors.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

/// The field at that path within a column, as a column of its own.
std::optional<CatalogColumn> fieldAt(CatalogColumn column, std::span<const std::string> path) {
  for (const std::string& name : path) {
    const Schema fields = column.type.dataType.fields();
    const auto field = std::ranges::find(fields, name, &StructField::name);
    if (field == fields.end()) return std::nullopt;
    const DeclaredType type = column.type.fields[field - fields.begin()];
    column = {.type = type, .comment = type.comment};
  }
  return column;
}

/// As `printSchema` names a type, without what lies within it.
std::string schemaTreeName(const DataType& type) {
  if (type.isIntegral()) {
    constexpr std::array kNames = {"byte", "short", "integer", "long"};
    return kNames[std::to_underlying(type.kind()) - std::to_underlying(TypeKind::kByte)];
  }
  const std::string name = type.simpleString();
  return name.substr(0, name.find('<'));
}

void appendSchemaTree(std::string& text, const DataType& parent, const std::string& prefix) {
  for (const StructField& field : parent.fields()) {
    text += fmt::format("{}-- {}: {}", prefix, field.name, schemaTreeName(field.type));
    if (parent.is(TypeKind::kStruct)) {
      text += fmt::format(" (nullable = {})", field.nullable);
    } else if (field.name != "key") {
      text += fmt::format(" ({} = {})",
                          parent.is(TypeKind::kMap) ? "valueContainsNull" : "containsNull",
                          parent.containsNull());
    }
    text += '\n';
    appendSchemaTree(text, field.type, prefix + "    |");
  }
}

}  // namespace

CommandRows columnRows(std::span<const CatalogColumn> columns) {
  CommandRows rows;
  for (const CatalogColumn& column : columns) {
    rows.push_back(textRow({column.name, column.type.simpleString()}));
    rows.back().push_back(column.comment ? Value::ofString(*column.comment)
                                         : Value::null(kStringType));
  }
  return rows;
}

CommandRows columnSection(std::string_view heading, std::span<const CatalogColumn> columns) {
  if (columns.empty()) return {};
  CommandRows rows{textRow({heading, "", ""}), textRow({"# col_name", "data_type", "comment"})};
  rows.append_range(columnRows(columns));
  return rows;
}

CommandRows detailSection(std::string_view heading, const TableDetails& details) {
  CommandRows rows{textRow({"", "", ""}), textRow({heading, "", ""})};
  for (const TableDetail& detail : details) {
    if (detail.label == "Partition Columns") continue;
    rows.push_back(textRow({detail.label, detail.text, ""}));
  }
  return rows;
}

CommandRows defaultValueRows(const CatalogColumns& columns) {
  CommandRows rows;
  for (const CatalogColumn& column : columns) {
    if (!column.defaultValue) continue;
    if (rows.empty()) rows = detailSection("# Column Default Values", {});
    rows.push_back(textRow({column.name, column.type.simpleString(), *column.defaultValue}));
  }
  return rows;
}

CatalogColumns fieldsNamed(const std::vector<NameParts>& paths, const CatalogColumns& columns,
                           const SqlConf& conf) {
  CatalogColumns fields;
  for (const NameParts& name : paths) {
    const CatalogColumn* column =
        findColumn(columns, name.front(), {conf.get(conf::kCaseSensitive)});
    if (column == nullptr) continue;
    if (const auto field = fieldAt(*column, std::span(name).subspan(1))) {
      fields.emplace_back(*field).name = dottedName(name);
    }
  }
  return fields;
}

const CatalogColumn* describedColumn(const NameParts& name, const NameParts& table,
                                     const CatalogColumns& columns, const SqlConf& conf) {
  const NameResolver resolver{conf.get(conf::kCaseSensitive)};
  const PlanPtr relation =
      make<SubqueryAlias>(table, make<LocalRelation>(toAttributes(toSchema(columns))));
  const ExprPtr named = NameScope({&relation, 1}, resolver).resolve(name);
  if (!named) return nullptr;
  if (!named->is<AttributeReference>()) throw errors::cannotDescribeField(quoteNameParts(name));
  return findColumn(columns, name.back(), resolver);
}

TableDetail schemaDetail(const Schema& columns) {
  TableDetail detail{"Schema", "root\n"};
  appendSchemaTree(detail.text, DataType::structOf(columns), " |");
  return detail;
}

std::string informationText(const TableDetails& details) {
  std::string text;
  for (const TableDetail& detail : details) {
    text += fmt::format("{}{}{}\n", detail.label, detail.text.empty() ? "" : ": ", detail.text);
  }
  return text;
}

CommandRows propertyRows(const Properties& properties, const std::optional<std::string>& wanted,
                         const NameParts& table, const SqlConf& conf) {
  CommandRows rows;
  for (const auto& [key, value] : Redactor(conf)(properties)) {
    if (!wanted || wanted == key) rows.push_back(textRow({key, value}));
  }
  if (wanted && rows.empty() && !table.empty()) {
    // Scripts compare this row with Spark's, word for word.
    rows.push_back(textRow({*wanted, fmt::format("Table {} does not have property: {}",
                                                 quoteNameParts(table), *wanted)}));
  }
  return rows;
}

std::string describeDatabaseProperties(const Properties& properties, const SqlConf& conf) {
  std::vector<std::string> pairs;
  for (const auto& [key, value] : Redactor(conf)(properties)) {
    pairs.push_back(fmt::format("({},{})", key, value));
  }
  return pairs.empty() ? "" : fmt::format("({})", fmt::join(pairs, ", "));
}

}  // namespace cerium
