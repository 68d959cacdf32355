#include "sources/table/file_schema.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"

namespace cerium {
namespace {

std::vector<FieldMapping> mappingsByName(const Schema& fields) {
  std::vector<FieldMapping> mappings;
  for (const StructField& field : fields) {
    mappings.push_back({.names = {field.name}, .children = mappingsByName(field.type.fields())});
  }
  return mappings;
}

uint64_t hashOf(const std::vector<FieldMapping>& mappings) {
  uint64_t hash = 0;
  for (const FieldMapping& field : mappings) {
    hash = combineHashes(hash, field.id.value_or(-1));
    for (const std::string& name : field.names) hash = combineHashes(hash, hashBytes(name));
    if (field.initialDefault) hash = combineHashes(hash, field.initialDefault->hash());
    hash = combineHashes(hash, hashOf(field.children));
  }
  return hash;
}

size_t placeOf(const StructField& field, const Schema& fields) {
  const size_t place = std::ranges::find(fields, field.name, &StructField::name) - fields.begin();
  require(place < fields.size(), "A scan asks for a field that its table lacks");
  return place;
}

}  // namespace

FileSchema FileSchema::byName(Schema schema) {
  std::vector<FieldMapping> mappings = mappingsByName(schema);
  return {std::move(schema), std::move(mappings)};
}

uint64_t FileSchema::hash() const {
  return combineHashes(DataType::structOf(schema).hash(), hashOf(mappings));
}

Value pruneValue(const Value& value, const DataType& pruned) {
  if (value.isNull()) return Value::null(pruned);
  if (!pruned.isNested() || value.type() == pruned) return value;
  const Schema& fields = pruned.fields();
  std::vector<Value> parts;
  if (pruned.is(TypeKind::kStruct)) {
    for (const StructField& field : fields) {
      parts.push_back(
          pruneValue(value.asNested()[placeOf(field, value.type().fields())], field.type));
    }
  } else {
    for (const Value& part : value.asNested()) {
      parts.push_back(pruneValue(part, fields[parts.size() % fields.size()].type));
    }
  }
  return Value::ofNested(pruned, std::move(parts));
}

}  // namespace cerium
