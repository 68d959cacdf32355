#include "sources/iceberg/catalog/metadata_builder.h"

#include <algorithm>
#include <chrono>

#include "base/error.h"

namespace cerium::iceberg {

/// A list in the metadata, of which one entry is in force.
struct MetadataBuilder::Versioned {
  const char* list;
  /// The member of an entry that holds its id, and that of the metadata that names the current one.
  const char* id;
  const char* currentId;
  /// The two actions. The first holds the entry as `payload`, and the second its id as `updateId`.
  const char* add;
  const char* payload;
  const char* setCurrent;
  const char* updateId;
  /// Where version 1 repeats the current entry, or null.
  const char* repeatedAs;
};

const MetadataBuilder::Versioned MetadataBuilder::kSchemas{
    "schemas", "schema-id",          "current-schema-id", "add-schema",
    "schema",  "set-current-schema", "schema-id",         "schema"};
const MetadataBuilder::Versioned MetadataBuilder::kSpecs{
    "partition-specs",  "spec-id", "default-spec-id", "add-spec", "spec",
    "set-default-spec", "spec-id", "partition-spec"};
const MetadataBuilder::Versioned MetadataBuilder::kSortOrders{
    "sort-orders",    "order-id",   "default-sort-order-id",
    "add-sort-order", "sort-order", "set-default-sort-order",
    "sort-order-id",  nullptr};

namespace {

constexpr int32_t kLastAdded = -1;
constexpr int32_t kNoPartitionId = 999;
constexpr int64_t kNoSnapshot = -1;

Json emptyMetadata() {
  return {{"format-version", 1},
          {"table-uuid", nullptr},
          {"location", ""},
          {"last-updated-ms", 0},
          {"last-column-id", 0},
          {"current-schema-id", -1},
          {"schemas", Json::array()},
          {"default-spec-id", -1},
          {"partition-specs", Json::array()},
          {"default-sort-order-id", -1},
          {"sort-orders", Json::array()}};
}

void setIfAbsent(Json& object, const char* key, Json value) {
  if (Json& member = object[key]; member.is_null()) member = std::move(value);
}

/// Version 1 may leave the ids of partition fields implied.
int32_t numberPartitionFields(Json& specs) {
  int32_t highest = kNoPartitionId;
  for (Json& spec : specs) {
    int32_t implied = kNoPartitionId;
    for (Json& field : spec.at("fields")) {
      setIfAbsent(field, "field-id", ++implied);
      highest = std::max(highest, field.at("field-id").get<int32_t>());
    }
  }
  return highest;
}

void addOptionalMembers(Json& metadata) {
  if (!metadata.contains("schemas")) {
    Json schema = metadata.at("schema");
    setIfAbsent(schema, "schema-id", 0);
    metadata["current-schema-id"] = schema.at("schema-id");
    metadata["schemas"] = Json::array({std::move(schema)});
  }
  if (!metadata.contains("partition-specs")) {
    Json spec = {{"spec-id", 0}, {"fields", metadata.at("partition-spec")}};
    metadata["default-spec-id"] = 0;
    metadata["partition-specs"] = Json::array({std::move(spec)});
  }
  setIfAbsent(metadata, "last-partition-id", numberPartitionFields(metadata["partition-specs"]));
  setIfAbsent(metadata, "default-sort-order-id", 0);
  setIfAbsent(metadata, "sort-orders", Json::array({{{"order-id", 0}, {"fields", Json::array()}}}));
  setIfAbsent(metadata, "properties", Json::object());
  setIfAbsent(metadata, "current-snapshot-id", kNoSnapshot);
  setIfAbsent(metadata, "refs", Json::object());
  if (const int64_t current = metadata["current-snapshot-id"]; current != kNoSnapshot) {
    setIfAbsent(metadata["refs"], "main", {{"snapshot-id", current}, {"type", "branch"}});
  }
  for (const char* list : {"snapshots", "snapshot-log", "metadata-log"}) {
    setIfAbsent(metadata, list, Json::array());
  }
}

int32_t highestFieldId(const Json& type) {
  int32_t highest = 0;
  if (!type.is_structured()) return highest;
  for (const auto& member : type.items()) {
    const std::string& key = member.key();
    const bool isId = key == "id" || key == "element-id" || key == "key-id" || key == "value-id";
    highest =
        std::max(highest, isId ? member.value().get<int32_t>() : highestFieldId(member.value()));
  }
  return highest;
}

/// Equality to which the order of an object's members is nothing.
bool isSame(const Json& left, const Json& right) {
  if (left.is_array() && right.is_array()) return std::ranges::equal(left, right, isSame);
  if (!left.is_object() || !right.is_object()) return left == right;
  if (left.size() != right.size()) return false;
  for (const auto& member : left.items()) {
    const auto other = right.find(member.key());
    if (other == right.end() || !isSame(member.value(), *other)) return false;
  }
  return true;
}

bool isSameEntry(const Json& left, const Json& right) {
  constexpr const char* kIdentifiers = "identifier-field-ids";
  return isSame(left.at("fields"), right.at("fields")) &&
         left.value(kIdentifiers, Json::array()) == right.value(kIdentifiers, Json::array());
}

}  // namespace

int64_t currentTimeMillis() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

MetadataBuilder::MetadataBuilder(Json base)
    : metadata_(base.is_null() ? emptyMetadata() : std::move(base)) {
  addOptionalMembers(metadata_);
  // Readers reject logs that are out of order, which a clock that lags another writer's would make.
  updatedMillis_ = std::max(currentTimeMillis(), metadata_.value("last-updated-ms", int64_t{0}));
}

void MetadataBuilder::apply(const Json& update) {
  const std::string action = update.at("action");
  const auto isAbout = [&](const Versioned* kind) {
    return action == kind->add || action == kind->setCurrent;
  };
  const std::array kinds{&kSchemas, &kSpecs, &kSortOrders};
  if (const auto kind = std::ranges::find_if(kinds, isAbout); kind != kinds.end()) {
    action == (*kind)->add ? applyAdd(**kind, update) : applySetCurrent(**kind, update);
  } else if (action == "assign-uuid") {
    metadata_["table-uuid"] = update.at("uuid");
  } else if (action == "upgrade-format-version") {
    applyUpgrade(update.at("format-version"));
  } else if (action == "set-location") {
    metadata_["location"] = update.at("location");
  } else if (action == "set-properties") {
    metadata_["properties"].update(update.at("updates"));
  } else if (action == "remove-properties") {
    for (const Json& key : update.at("removals")) {
      metadata_["properties"].erase(key.get<std::string>());
    }
  } else if (action == "add-snapshot") {
    applyAddSnapshot(update.at("snapshot"));
  } else if (action == "set-snapshot-ref") {
    applySetRef(update);
  } else if (action == "remove-snapshot-ref") {
    applyRemoveRef(update.at("ref-name"));
  } else {
    throw errors::internal("unknown update of Iceberg metadata: " + action);
  }
  // Only the first two versions spell the lack of a snapshot as an id.
  if (metadata_.at("format-version") > 2 && metadata_["current-snapshot-id"] == kNoSnapshot) {
    metadata_["current-snapshot-id"] = nullptr;
  }
  metadata_["last-updated-ms"] = updatedMillis_;
  changes_.push_back(update);
}

void MetadataBuilder::applyAdd(const Versioned& kind, const Json& update) {
  metadata_[kind.list].push_back(update.at(kind.payload));
  if (&kind == &kSchemas) {
    metadata_["last-column-id"] = update.at("last-column-id");
  } else if (&kind == &kSpecs) {
    const int32_t highest = numberPartitionFields(metadata_[kind.list]);
    metadata_["last-partition-id"] =
        std::max(metadata_.at("last-partition-id").get<int32_t>(), highest);
  }
}

void MetadataBuilder::applySetCurrent(const Versioned& kind, const Json& update) {
  const Json& list = metadata_.at(kind.list);
  const Json& wanted = update.at(kind.updateId);
  const auto found = wanted == kLastAdded ? std::prev(list.end())
                                          : std::ranges::find_if(list, [&](const Json& entry) {
                                              return entry.at(kind.id) == wanted;
                                            });
  require(found != list.end(), "an update names an entry that the metadata lacks");
  // A copy, since a new member may move the list.
  const Json current = auto(*found);
  metadata_[kind.currentId] = current.at(kind.id);
  if (kind.repeatedAs && metadata_.at("format-version") == 1) {
    metadata_[kind.repeatedAs] = &kind == &kSpecs ? current.at("fields") : current;
  }
}

void MetadataBuilder::applyUpgrade(int version) {
  metadata_["format-version"] = version;
  if (version == 1) return;
  metadata_.erase(kSchemas.repeatedAs);
  metadata_.erase(kSpecs.repeatedAs);
  setIfAbsent(metadata_, "last-sequence-number", 0);
  if (version > 2) setIfAbsent(metadata_, "next-row-id", 0);
}

void MetadataBuilder::applyAddSnapshot(const Json& snapshot) {
  metadata_["snapshots"].push_back(snapshot);
  if (metadata_.at("format-version") != 1) {
    metadata_["last-sequence-number"] = snapshot.at("sequence-number");
  }
  if (snapshot.contains("first-row-id")) {
    metadata_["next-row-id"] =
        snapshot.at("first-row-id").get<int64_t>() + snapshot.at("added-rows").get<int64_t>();
  }
  updatedMillis_ = snapshot.at("timestamp-ms");
}

void MetadataBuilder::applySetRef(Json update) {
  const std::string name = update.at("ref-name");
  update.erase("action");
  update.erase("ref-name");
  if (name == "main") {
    const int64_t id = update.at("snapshot-id");
    metadata_["current-snapshot-id"] = id;
    metadata_["snapshot-log"].push_back({{"timestamp-ms", updatedMillis_}, {"snapshot-id", id}});
  }
  metadata_["refs"][name] = std::move(update);
}

void MetadataBuilder::applyRemoveRef(const std::string& name) {
  metadata_["refs"].erase(name);
  if (name == "main") metadata_["current-snapshot-id"] = kNoSnapshot;
}

void MetadataBuilder::assignUuid(const std::string& uuid) {
  apply({{"action", "assign-uuid"}, {"uuid", uuid}});
}

void MetadataBuilder::upgradeFormatVersion(int version) {
  apply({{"action", "upgrade-format-version"}, {"format-version", version}});
}

void MetadataBuilder::makeCurrent(const Versioned& kind, Json entry, Json update) {
  // The order that sorts nothing has the id 0, and no other may.
  const bool isSortOrder = &kind == &kSortOrders;
  int32_t newId = isSortOrder ? 1 : 0;
  for (const Json& known : metadata_.at(kind.list)) {
    const int32_t id = known.at(kind.id);
    if (isSameEntry(known, entry)) {
      if (metadata_.at(kind.currentId) == id) return;
      return apply({{"action", kind.setCurrent}, {kind.updateId, id}});
    }
    newId = std::max(newId, id + 1);
  }
  entry[kind.id] = isSortOrder && entry.at("fields").empty() ? 0 : newId;
  update["action"] = kind.add;
  update[kind.payload] = std::move(entry);
  apply(update);
  apply({{"action", kind.setCurrent}, {kind.updateId, kLastAdded}});
}

void MetadataBuilder::setCurrentSchema(Json schema) {
  const int32_t lastColumnId =
      std::max(metadata_.at("last-column-id").get<int32_t>(), highestFieldId(schema));
  makeCurrent(kSchemas, std::move(schema), {{"last-column-id", lastColumnId}});
}

void MetadataBuilder::setDefaultSpec(Json spec) {
  makeCurrent(kSpecs, std::move(spec), Json::object());
}

void MetadataBuilder::setDefaultSortOrder(Json order) {
  makeCurrent(kSortOrders, std::move(order), Json::object());
}

void MetadataBuilder::setLocation(const std::string& location) {
  if (metadata_.at("location") == location) return;
  apply({{"action", "set-location"}, {"location", location}});
}

void MetadataBuilder::setProperties(const Properties& properties) {
  if (properties.empty()) return;
  apply({{"action", "set-properties"}, {"updates", properties}});
}

void MetadataBuilder::removeProperty(const std::string& key) {
  if (!metadata_.at("properties").contains(key)) return;
  apply({{"action", "remove-properties"}, {"removals", Json::array({key})}});
}

void MetadataBuilder::addSnapshot(Json snapshot) {
  apply({{"action", "add-snapshot"}, {"snapshot", std::move(snapshot)}});
}

void MetadataBuilder::setBranchSnapshot(const std::string& branch, int64_t snapshotId) {
  Json update = metadata_.at("refs").value(branch, Json{{"type", "branch"}});
  update["action"] = "set-snapshot-ref";
  update["ref-name"] = branch;
  update["snapshot-id"] = snapshotId;
  apply(update);
}

void MetadataBuilder::removeRef(const std::string& name) {
  if (!metadata_.at("refs").contains(name)) return;
  apply({{"action", "remove-snapshot-ref"}, {"ref-name", name}});
}

}  // namespace cerium::iceberg
