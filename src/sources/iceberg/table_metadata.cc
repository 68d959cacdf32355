#include "sources/iceberg/table_metadata.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/numbers.h>

#include <ranges>

namespace cerium::iceberg {
namespace {

NestedField partitionColumn(const PartitionField& field, const NestedField* source) {
  return {field.fieldId, field.name, field.transform.resultType(source ? source->type : Type{})};
}

}  // namespace

std::optional<int64_t> Snapshot::summaryCount(std::string_view key) const {
  for (const auto& [name, text] : summary) {
    if (int64_t count = 0; name == key && absl::SimpleAtoi(text, &count)) return count;
  }
  return std::nullopt;
}

const Schema* TableMetadata::findSchema(int32_t id) const {
  const auto found = std::ranges::find(schemas, id, &Schema::schemaId);
  return found == schemas.end() ? nullptr : &*found;
}

const PartitionSpec* TableMetadata::findSpec(int32_t id) const {
  const auto found = std::ranges::find(specs, id, &PartitionSpec::specId);
  return found == specs.end() ? nullptr : &*found;
}

SnapshotPtr TableMetadata::findSnapshot(int64_t id) const {
  // Those that are asked for are mostly the newest.
  for (const SnapshotPtr& snapshot : snapshots | std::views::reverse) {
    if (snapshot->snapshotId == id) return snapshot;
  }
  return nullptr;
}

SnapshotPtr TableMetadata::snapshotOf(const std::string& ref) const {
  const auto found = refs.find(ref);
  return found == refs.end() ? nullptr : findSnapshot(found->second.snapshotId);
}

const NestedField* TableMetadata::findField(int32_t id) const {
  if (const NestedField* field = schema().findField(id)) return field;
  for (const Schema& older : schemas | std::views::reverse) {
    if (const NestedField* field = older.findField(id)) return field;
  }
  return nullptr;
}

std::optional<int64_t> TableMetadata::snapshotIdAsOf(int64_t timestampMillis) const {
  for (const SnapshotLogEntry& entry : snapshotLog | std::views::reverse) {
    if (entry.timestampMillis <= timestampMillis) return entry.snapshotId;
  }
  return std::nullopt;
}

std::vector<SnapshotPtr> TableMetadata::ancestorsOf(const SnapshotPtr& snapshot) const {
  if (!snapshot) return {};
  absl::flat_hash_map<int64_t, SnapshotPtr> unvisited;
  for (const SnapshotPtr& each : snapshots) unvisited[each->snapshotId] = each;
  unvisited.erase(snapshot->snapshotId);
  std::vector<SnapshotPtr> ancestors{snapshot};
  while (ancestors.back()->parentId) {
    const auto parent = unvisited.extract(*ancestors.back()->parentId);
    if (!parent) break;
    ancestors.push_back(parent.mapped());
  }
  return ancestors;
}

std::vector<NestedField> TableMetadata::partitionType(const PartitionSpec& spec) const {
  std::vector<NestedField> fields;
  for (const PartitionField& field : spec.fields) {
    fields.push_back(partitionColumn(field, findField(field.sourceId)));
  }
  return fields;
}

std::vector<NestedField> TableMetadata::unifiedPartitionType() const {
  std::map<int32_t, const PartitionSpec*> specsById;
  for (const PartitionSpec& each : specs) specsById[each.specId] = &each;
  // The newest spec names a field. Format version 1 drops one by making it void, which has no say
  // in its type.
  std::map<int32_t, NestedField> fieldsById;
  for (const PartitionSpec* each : specsById | std::views::values) {
    for (const PartitionField& field : each->fields) {
      const NestedField* source = schema().findField(field.sourceId);
      if (source == nullptr) continue;
      const auto known = fieldsById.emplace(field.fieldId, partitionColumn(field, source)).first;
      known->second.name = field.name;
      if (!field.transform.is(Transform::Kind::kVoid))
        known->second = partitionColumn(field, source);
    }
  }
  std::vector<NestedField> fields;
  for (NestedField& field : fieldsById | std::views::values) fields.push_back(std::move(field));
  return fields;
}

}  // namespace cerium::iceberg
