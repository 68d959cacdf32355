#include "sources/iceberg/schema.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "types/data_type.h"

namespace cerium::iceberg {
namespace {

/// In the order of TypeId.
constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"boolean", "int",       "long",        "float",  "double", "decimal", "date",
     "time",    "timestamp", "timestamptz", "string", "uuid",   "fixed",   "binary",
     "variant", "unknown",   "unsupported", "struct", "list",   "map"});

bool extendPath(const std::vector<NestedField>& fields, int32_t id, FieldPath& path) {
  for (const NestedField& field : fields) {
    path.push_back(&field);
    if (field.id == id || extendPath(field.type.fields, id, path)) return true;
    path.pop_back();
  }
  return false;
}

}  // namespace

Type Type::parsePrimitive(std::string_view text) {
  static const RE2 kDecimal(R"(decimal\(\s*(\d+)\s*,\s*(\d+)\s*\))");
  static const RE2 kFixed(R"(fixed\[\s*(\d+)\s*\])");
  const std::string lower = absl::AsciiStrToLower(text);
  const auto id = static_cast<TypeId>(std::ranges::find(kTypeNames, lower) - kTypeNames.begin());
  if (id < TypeId::kUnsupported && id != TypeId::kDecimal && id != TypeId::kFixed) return {id};

  Type decimal{TypeId::kDecimal};
  if (RE2::FullMatch(lower, kDecimal, &decimal.precision, &decimal.scale) &&
      std::max(1, decimal.scale) <= decimal.precision &&
      decimal.precision <= kMaxDecimalPrecision) {
    return decimal;
  }
  if (Type fixed{TypeId::kFixed}; RE2::FullMatch(lower, kFixed, &fixed.length)) return fixed;
  return {.id = TypeId::kUnsupported, .name = std::string(text)};
}

std::string Type::toString() const {
  if (is(TypeId::kDecimal)) return fmt::format("decimal({}, {})", precision, scale);
  if (is(TypeId::kFixed)) return fmt::format("fixed[{}]", length);
  return is(TypeId::kUnsupported) ? name : std::string(kTypeNames[std::to_underlying(id)]);
}

bool Type::operator==(const Type& other) const = default;

const NestedField* Schema::findField(int32_t id) const {
  const FieldPath path = pathTo(id);
  return path.empty() ? nullptr : path.back();
}

FieldPath Schema::pathTo(int32_t id) const {
  FieldPath path;
  extendPath(columns, id, path);
  return path;
}

std::string Schema::findColumnName(int32_t id) const {
  std::string name;
  for (const NestedField* field : pathTo(id)) name += (name.empty() ? "" : ".") + field->name;
  return name;
}

int32_t Schema::highestFieldId() const {
  int32_t highest = 0;
  forEachField(columns, [&](const NestedField& field) { highest = std::max(highest, field.id); });
  return highest;
}

const NestedField* findByName(const std::vector<NestedField>& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &NestedField::name);
  return found == fields.end() ? nullptr : &*found;
}

void forEachField(const std::vector<NestedField>& fields,
                  absl::FunctionRef<void(const NestedField&)> visit) {
  for (const NestedField& field : fields) {
    visit(field);
    forEachField(field.type.fields, visit);
  }
}

}  // namespace cerium::iceberg
