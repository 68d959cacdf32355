#include "sources/delta/partition_values.h"

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <simdutf.h>

#include "sources/delta/log_errors.h"
#include "sources/partition_paths.h"
#include "types/datetime_text.h"
#include "types/decimal.h"
#include "types/number_text.h"

namespace cerium::delta {

PartitionValues::PartitionValues(const TableDefinition& table, const SqlConf& conf)
    : columns_(table.partitionSchema()), timeZone_(conf.get(conf::kSessionTimeZone)) {
  for (const size_t column : table.partitionColumns) {
    physicalNames_.push_back(table.physicalName(table.schema[column]));
  }
}

std::vector<Value> PartitionValues::parse(const StringMap& texts) const {
  std::vector<Value> values;
  for (size_t i = 0; i < columns_.size(); ++i) {
    std::optional<std::string> text;
    for (const auto& [name, value] : texts) {
      if (absl::EqualsIgnoreCase(name, physicalNames_[i]) && value != "") text = value;
    }
    values.push_back(parsePartitionValues(columns_[i], {&text, 1}, timeZone_).front());
  }
  return values;
}

const PartitionValues::Constants& PartitionValues::constantsOf(const StringMap& texts) {
  Constants& constants = known_[texts];
  if (constants == nullptr) {
    std::map<std::string, Value> byName;
    auto column = columns_.begin();
    for (Value& value : parse(texts)) byName[(column++)->name] = std::move(value);
    constants = std::make_shared<const std::map<std::string, Value>>(std::move(byName));
  }
  return constants;
}

StringMap PartitionValues::format(std::span<const Value> values) const {
  StringMap texts;
  for (size_t i = 0; i < values.size(); ++i) {
    std::optional<std::string>& entry = texts[physicalNames_[i]];
    if (values[i].isNull()) continue;
    std::string text = values[i].type() == kTimestampType
                           ? formatIsoTimestamp(values[i], /*fractionDigits=*/6)
                           : formatScalar(values[i]);
    if (!simdutf::validate_utf8(text.data(), text.size())) {
      throw errors::partitionValueNotText(columns_[i].name);
    }
    if (!text.empty()) entry = std::move(text);
  }
  return texts;
}

std::string formatScalar(const Value& value) {
  switch (value.type().kind()) {
    case TypeKind::kBoolean:
      return value.asBoolean() ? "true" : "false";
    case TypeKind::kFloat:
      return formatFloat(static_cast<float>(value.asDouble()));
    case TypeKind::kDouble:
      return formatDouble(value.asDouble());
    case TypeKind::kDecimal:
      return formatDecimal({value.asInt128(), value.type().scale()});
    case TypeKind::kString:
    case TypeKind::kBinary:
      return value.asBytes();
    case TypeKind::kDate:
      return formatDate({static_cast<int32_t>(value.asInt64())});
    case TypeKind::kTimestampNtz:
      return formatTimestamp(TimestampNtz{value.asInt64()});
    default:
      return std::to_string(value.asInt64());
  }
}

std::string formatIsoTimestamp(const Value& value, int fractionDigits) {
  constexpr size_t kMicrosDigits = 6;
  std::string text = formatTimestamp(TimestampNtz{value.asInt64()});
  text[text.find(' ')] = 'T';
  if (!text.contains('.')) text += '.';
  text.append(kMicrosDigits, '0');
  text.resize(text.find('.') + 1 + fractionDigits);
  return value.type() == kTimestampType ? text + 'Z' : text;
}

}  // namespace cerium::delta
