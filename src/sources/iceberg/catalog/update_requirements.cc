#include "sources/iceberg/catalog/update_requirements.h"

#include <algorithm>

namespace cerium::iceberg {

Json requirementsFor(const TableMetadata* base, const Json& updates) {
  if (!base) return Json::array({{{"type", "assert-create"}}});
  Json requirements = Json::array();
  const auto expect = [&](const std::string& member, Json value) {
    requirements.push_back({{"type", "assert-" + member}, {member, std::move(value)}});
  };
  if (!base->uuid.empty()) {
    requirements.push_back({{"type", "assert-table-uuid"}, {"uuid", base->uuid}});
  }
  // Whatever the updates are, they were checked against these two.
  expect("current-schema-id", base->currentSchemaId);
  expect("default-spec-id", base->defaultSpecId);

  const auto has = [&](const char* action) {
    return std::ranges::any_of(updates,
                               [&](const Json& update) { return update.at("action") == action; });
  };
  if (has("add-schema")) expect("last-assigned-field-id", base->lastColumnId);
  if (has("add-spec")) expect("last-assigned-partition-id", base->lastPartitionId);
  if (has("set-default-sort-order")) expect("default-sort-order-id", base->defaultSortOrderId);

  std::map<std::string, Json> refs;
  for (const Json& update : updates) {
    if (!update.contains("ref-name")) continue;
    const std::string name = update.at("ref-name");
    const auto ref = base->refs.find(name);
    refs[name] = ref == base->refs.end() ? Json() : Json(ref->second.snapshotId);
  }
  for (const auto& [name, snapshotId] : refs) {
    requirements.push_back(
        {{"type", "assert-ref-snapshot-id"}, {"ref", name}, {"snapshot-id", snapshotId}});
  }
  return requirements;
}

}  // namespace cerium::iceberg
