#include "sources/iceberg/write/mapping_update.h"

#include <algorithm>

namespace cerium::iceberg {
namespace {

void update(NameMapping& mapping, const std::vector<NestedField>& fields, const Schema& before) {
  for (const NestedField& field : fields) {
    const NestedField* old = before.findField(field.id);
    auto mapped = std::ranges::find(mapping, field.id, &MappedField::fieldId);
    if (mapped == mapping.end()) {
      if (old) continue;
      mapped = mapping.insert(mapping.end(), {.fieldId = field.id});
    }
    if (!old || old->name != field.name) {
      for (MappedField& other : mapping) std::erase(other.names, field.name);
      mapped->names.push_back(field.name);
    }
    update(mapped->fields, field.type.fields, before);
  }
}

}  // namespace

NameMapping updateMapping(NameMapping mapping, const Schema& before, const Schema& after) {
  update(mapping, after.columns, before);
  return mapping;
}

}  // namespace cerium::iceberg
