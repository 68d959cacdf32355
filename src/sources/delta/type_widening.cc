#include "sources/delta/type_widening.h"

#include <absl/strings/str_join.h>

#include "sources/delta/log_errors.h"
#include "sources/delta/table_features.h"
#include "text/json/data_type_json.h"

namespace cerium::delta {
namespace {

struct TypeChange {
  /// In JSON.
  std::string from;
  std::string to;
};

std::vector<TypeChange> typeChangesOf(const StructField& field) {
  if (!hasMetadata(field, keys::kTypeChanges)) return {};
  const JsonObject metadata = JsonObject::parse(field.metadata.json()).value();
  std::vector<TypeChange> changes;
  for (const std::string& text : jsonElements(*metadata.find(keys::kTypeChanges))) {
    const JsonObject change = JsonObject::parse(text).value_or(JsonObject());
    changes.push_back({quoteJson(change.findString("fromType").value_or("")),
                       quoteJson(change.findString("toType").value_or(""))});
  }
  return changes;
}

bool isTextType(std::string_view json) {
  return json == R"("string")" || json.starts_with(R"("char()") || json.starts_with(R"("varchar()");
}

bool isWideningSupported(const DataType& from, const DataType& to) {
  if (to.isIntegral()) return from.isIntegral() && from.kind() <= to.kind();
  if (to == kDoubleType) return from.isFloatingPoint() || (from.isIntegral() && from != kLongType);
  if (to == kTimestampNtzType) return from == kDateType;
  if (!to.isDecimal()) return false;
  const int wholeDigits = to.precision() - to.scale();
  if (from.isIntegral()) return wholeDigits >= (from == kLongType ? 20 : 10);
  return from.isDecimal() && to.scale() >= from.scale() &&
         wholeDigits >= from.precision() - from.scale();
}

}  // namespace

bool isWideningAllowed(const Protocol& protocol, const DataType& from, const DataType& to) {
  if (!isWideningSupported(from, to)) return false;
  if (!isFeatureSupported(protocol, "icebergCompatV1") &&
      !isFeatureSupported(protocol, "icebergCompatV2")) {
    return true;
  }
  return to.isIntegral() || from.isFloatingPoint() ||
         (from.isDecimal() && from.scale() == to.scale());
}

void recordTypeChange(FieldTree& field, std::span<const std::string> fieldPath,
                      const DataType& from, const DataType& to) {
  JsonObject change;
  change.set("fromType", typeToJson(from)).set("toType", typeToJson(to));
  if (!fieldPath.empty()) change.set("fieldPath", quoteJson(absl::StrJoin(fieldPath, ".")));
  const std::string* known = field.metadata.find(keys::kTypeChanges);
  std::vector<std::string> changes = jsonElements(known ? *known : "");
  changes.push_back(change.toString());
  field.metadata.set(keys::kTypeChanges, jsonArray(changes));
}

void checkTypeChanges(const Schema& schema) {
  anyField(schema, [](const StructField& field) {
    for (const auto& [fromJson, toJson] : typeChangesOf(field)) {
      if (isTextType(fromJson) && isTextType(toJson)) continue;
      const std::optional<DataType> from = dataTypeFromJson(fromJson);
      const std::optional<DataType> to = dataTypeFromJson(toJson);
      if (!from || !to || (*from != kNullType && !isWideningSupported(*from, *to))) {
        throw errors::unsupportedTypeChangeInSchema(field.name, fromJson, toJson);
      }
    }
    return false;
  });
}

bool wasWidenedFrom(const StructField& field, const DataType& type) {
  return std::ranges::contains(typeChangesOf(field), typeToJson(type), &TypeChange::from);
}

}  // namespace cerium::delta
