#include "sources/delta/statistics.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "sources/delta/json_text.h"
#include "sources/delta/partition_values.h"
#include "types/datetime_text.h"
#include "types/decimal.h"
#include "types/number_text.h"

namespace cerium::delta {
namespace {

constexpr JsonDialect kStatsDialect{.allowNonNumericNumbers = true};

/// The same structs, with the leaves that `leafType` gives a type.
Schema mapLeaves(const Schema& fields,
                 absl::FunctionRef<std::optional<DataType>(const DataType&)> leafType) {
  Schema mapped;
  for (const StructField& field : fields) {
    if (!field.type.is(TypeKind::kStruct)) {
      if (const auto type = leafType(field.type)) mapped.push_back({field.name, *type});
    } else if (Schema inner = mapLeaves(field.type.fields(), leafType); !inner.empty()) {
      mapped.push_back({field.name, DataType::structOf(std::move(inner))});
    }
  }
  return mapped;
}

StructField withPhysicalNames(const TableDefinition& table, const StructField& field) {
  if (!field.type.is(TypeKind::kStruct)) return {table.physicalName(field), field.type};
  Schema fields;
  for (const StructField& inner : field.type.fields()) {
    fields.push_back(withPhysicalNames(table, inner));
  }
  return {table.physicalName(field), DataType::structOf(std::move(fields))};
}

bool fitsIntegral(int64_t number, const DataType& type) {
  const int spareBits = 64 - (8 * type.defaultSize());
  return number >= (INT64_MIN >> spareBits) && number <= (INT64_MAX >> spareBits);
}

/// For a type that is stored as an integer.
std::optional<Int128> parseStoredInteger(std::string_view text, const DataType& type) {
  if (int64_t number = 0; type.isIntegral()) {
    if (absl::SimpleAtoi(text, &number) && fitsIntegral(number, type)) return number;
  } else if (type.isDecimal()) {
    if (const auto decimal = DecimalText::parse(text)) return decimal->toUnscaled(type);
  } else if (type == kBooleanType) {
    if (text == "true" || text == "false") return text == "true";
  } else if (type == kDateType) {
    if (const auto date = parseDate(text)) return date->days;
  } else if (type == kTimestampNtzType) {
    if (const auto time = parseTimestampNtz(text)) return time->micros;
  } else if (type == kTimestampType && namesTimeZone(text)) {
    if (const auto time = parseTimestamp(text, TimeZone::ofOffset(0))) return time->micros;
  }
  return std::nullopt;
}

Value parseStatLeaf(std::string_view text, const DataType& type) {
  if (type.isString()) return Value::ofString(std::string(text));
  if (type.isFloatingPoint()) {
    const std::optional<double> number =
        type == kFloatType ? std::optional<double>(parseFloat(text)) : parseDouble(text);
    return number ? Value::ofFloating(type, *number) : Value::null(type);
  }
  const std::optional<Int128> number = parseStoredInteger(text, type);
  return number ? Value::ofInteger(type, *number) : Value::null(type);
}

/// `value` is a NULL of the wanted type at first. Returns whether the text is sound.
bool readStat(JsonTokenizer& tokens, Value& value) {
  const DataType type = value.type();
  const JsonToken token = tokens.current();
  if (type.is(TypeKind::kStruct) && token == JsonToken::kStartObject) {
    const Schema& fields = type.fields();
    std::vector<Value> members;
    for (const StructField& field : fields) members.push_back(Value::null(field.type));
    const bool isSound = readMembers(tokens, [&](std::string_view name) {
      const auto field = std::ranges::find(fields, name, &StructField::name);
      return field == fields.end() ? tokens.skipChildren()
                                   : readStat(tokens, members[field - fields.begin()]);
    });
    if (isSound) value = Value::ofNested(type, std::move(members));
    return isSound;
  }
  if (type.isNested() || token < JsonToken::kString || token == JsonToken::kNull ||
      (type.isString() && token != JsonToken::kString)) {
    return tokens.skipChildren();
  }
  const std::optional<std::string_view> text = tokens.text();
  if (text) value = parseStatLeaf(*text, type);
  return text.has_value();
}

}  // namespace

bool isSkippingEligible(const DataType& type) {
  return type.isNumeric() || type.isDatetime() || type.isString();
}

DataType statsSchemaFor(const Schema& columns) {
  const DataType bounds = DataType::structOf(mapLeaves(columns, [](const DataType& type) {
    return isSkippingEligible(type) ? std::optional(type) : std::nullopt;
  }));
  const DataType counts =
      DataType::structOf(mapLeaves(columns, [](const DataType&) { return kLongType; }));
  return DataType::structOf({{"numRecords", kLongType},
                             {"minValues", bounds},
                             {"maxValues", bounds},
                             {"nullCount", counts},
                             {"tightBounds", kBooleanType}});
}

DataType statsSchemaOf(const TableDefinition& table) {
  Schema columns;
  for (size_t i = 0; i < table.schema.size(); ++i) {
    if (std::ranges::contains(table.partitionColumns, i)) continue;
    columns.push_back(withPhysicalNames(table, table.schema[i]));
  }
  return DataType::structOf(
      mapLeaves(statsSchemaFor(columns).fields(), [](const DataType& type) { return type; }));
}

Value parseStats(std::string_view json, const DataType& schema) {
  JsonTokenizer tokens(kStatsDialect);
  tokens.reset(json);
  Value stats = Value::null(schema);
  if (tokens.next() == JsonToken::kStartObject) readStat(tokens, stats);
  return stats;
}

std::string formatStats(const Value& stats) {
  const DataType& type = stats.type();
  if (type.is(TypeKind::kStruct)) {
    JsonObject object;
    for (const auto& [field, member] : std::views::zip(type.fields(), stats.asNested())) {
      if (!member.isNull()) object.set(field.name, formatStats(member));
    }
    return object.toString();
  }
  if (type == kTimestampType || type == kTimestampNtzType) {
    return quoteJson(formatIsoTimestamp(stats, /*fractionDigits=*/3));
  }
  const std::string text = formatScalar(stats);
  const bool isWord = type.isFloatingPoint() && !std::isfinite(stats.asDouble());
  return isWord || type.isString() || type == kDateType ? quoteJson(text) : text;
}

std::optional<int64_t> numRecordsIn(std::string_view json) {
  JsonTokenizer tokens(kStatsDialect);
  tokens.reset(json);
  tokens.next();
  std::optional<int64_t> count;
  readMembers(tokens, [&](std::string_view name) {
    if (name != "numRecords") return tokens.skipChildren();
    if (tokens.current() == JsonToken::kInteger) count = tokens.integer();
    return false;
  });
  return count >= 0 ? count : std::nullopt;
}

std::string withWideBounds(std::string_view json) {
  std::optional<JsonObject> stats = JsonObject::parse(json);
  if (!stats) stats.emplace().set("numRecords", std::to_string(numRecordsIn(json).value()));
  return stats->set("tightBounds", "false").toString();
}

}  // namespace cerium::delta
