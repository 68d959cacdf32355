#include "sources/parquet/spark_schema.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "sources/parquet/parquet_errors.h"
#include "text/json/data_type_json.h"
#include "text/json/json_quoting.h"
#include "text/json/metadata_json.h"

namespace cerium::parquet {
namespace {

constexpr std::string_view kFieldIdKey = "parquet.field.id";

std::string jsonString(std::string_view text) {
  std::string quoted;
  appendJsonString(quoted, text);
  return quoted;
}

std::optional<DataType> sparkOnlyType(std::string_view name) {
  if (name == "void") return kNullType;
  if (name == "variant") return kVariantType;
  for (int precision = 0; name.starts_with("time(") && precision <= kMaxTimePrecision;
       ++precision) {
    if (DataType::time(precision).simpleString() == name) return DataType::time(precision);
  }
  if (!name.starts_with("interval ")) return std::nullopt;
  constexpr int kDay = std::to_underlying(IntervalField::kDay);
  for (int end = 0; end <= std::to_underlying(IntervalField::kSecond); ++end) {
    const auto make = end < kDay ? DataType::yearMonthInterval : DataType::dayTimeInterval;
    for (int start = end < kDay ? 0 : kDay; start <= end; ++start) {
      DataType type = make(static_cast<IntervalField>(start), static_cast<IntervalField>(end));
      if (type.simpleString() == name) return type;
    }
  }
  return std::nullopt;
}

std::vector<FieldMapping> mappingsByIds(const Schema& fields) {
  std::vector<FieldMapping> mappings;
  for (const StructField& field : fields) {
    mappings.push_back({.id = fieldIdOf(field), .children = mappingsByIds(field.type.fields())});
    if (!mappings.back().id) mappings.back().names = {field.name};
  }
  return mappings;
}

}  // namespace

std::string toSparkJson(const DataType& type) {
  switch (type.kind()) {
    case TypeKind::kByte:
      return R"("byte")";
    case TypeKind::kShort:
      return R"("short")";
    case TypeKind::kInteger:
      return R"("integer")";
    case TypeKind::kLong:
      return R"("long")";
    case TypeKind::kArray:
      return fmt::format(R"({{"type":"array","elementType":{},"containsNull":true}})",
                         toSparkJson(type.elementType()));
    case TypeKind::kMap:
      return fmt::format(R"({{"type":"map","keyType":{},"valueType":{},"valueContainsNull":true}})",
                         toSparkJson(type.keyType()), toSparkJson(type.valueType()));
    case TypeKind::kStruct:
      break;
    default:
      return jsonString(type.simpleString());
  }
  std::vector<std::string> fields;
  for (const StructField& field : type.fields()) {
    fields.push_back(fmt::format(R"({{"name":{},"type":{},"nullable":true,"metadata":{}}})",
                                 jsonString(field.name), toSparkJson(field.type),
                                 field.metadata.json()));
  }
  return fmt::format(R"({{"type":"struct","fields":[{}]}})", fmt::join(fields, ","));
}

Schema fieldsWithMetadata(std::string_view json) {
  if (!json.contains(R"("metadata":{")") && !json.contains(kFieldIdKey)) return {};
  try {
    const std::optional<DataType> type = dataTypeFromJson(json);
    return type ? type->fields() : Schema();
  } catch (const Error&) {
    // It has a type that Cerium lacks, whose values are read as Parquet's own types say.
    return {};
  }
}

std::optional<int32_t> fieldIdOf(const StructField& field) {
  const std::optional<std::string> text = metadataMember(field.metadata, kFieldIdKey);
  if (!text) return std::nullopt;
  int32_t id = 0;
  if (!absl::SimpleAtoi(*text, &id)) throw errors::invalidFieldId(field.name, *text);
  return id;
}

FileSchema withFieldIds(Schema schema) {
  std::vector<FieldMapping> mappings = mappingsByIds(schema);
  return {std::move(schema), std::move(mappings)};
}

std::vector<std::optional<DataType>> sparkOnlyTypes(std::string_view json) {
  constexpr std::array kMarks = {"\"interval ", "\"void\"", "\"variant\"", "\"time("};
  if (std::ranges::none_of(kMarks, [&](const char* mark) { return json.contains(mark); }))
    return {};
  // Each string in turn, with the one that it is the key of.
  static const RE2 kMember(R"re("((?:[^"\\]|\\.)*)"(?:\s*:\s*"((?:[^"\\]|\\.)*)")?)re");
  constexpr std::array kTypeKeys = {"type", "elementType", "keyType", "valueType", "sqlType"};
  constexpr std::array kNotLeaves = {"", "struct", "array", "map", "udt"};
  std::vector<std::optional<DataType>> types;
  for (std::string key, value; RE2::FindAndConsume(&json, kMember, &key, &value);) {
    if (std::ranges::contains(kTypeKeys, key) && !std::ranges::contains(kNotLeaves, value)) {
      types.push_back(sparkOnlyType(value));
    }
  }
  return types;
}

}  // namespace cerium::parquet
