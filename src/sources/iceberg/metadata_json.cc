#include "sources/iceberg/metadata_json.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/json_members.h"
#include "sources/lines/text_codec.h"
#include "sources/lru_cache.h"

namespace cerium::iceberg {
namespace {

constexpr std::string_view kMetadataFile = "metadata file";
constexpr int64_t kNoSnapshotId = -1;

/// Format version 3 gives a list in place of `source-id`, for a transform of several arguments.
std::pair<int32_t, Transform> parseSourceAndTransform(const Json& field) {
  const auto text = getRequired<std::string>(field, "transform");
  const std::span<const Json> sources = elementsOf(field, "source-ids");
  if (sources.empty()) return {getRequired<int32_t>(field, "source-id"), Transform::parse(text)};
  return {valueAs<int32_t>(sources.front(), "source-ids"),
          sources.size() == 1 ? Transform::parse(text)
                              : Transform{.kind = Transform::Kind::kUnknown, .name = text}};
}

std::vector<PartitionField> parsePartitionFields(std::span<const Json> list) {
  std::vector<PartitionField> fields;
  for (const Json& field : list) {
    const auto [sourceId, transform] = parseSourceAndTransform(field);
    const auto idByPlace = static_cast<int32_t>(kFirstPartitionFieldId + fields.size());
    fields.push_back({sourceId, getOptional<int32_t>(field, "field-id").value_or(idByPlace),
                      getRequired<std::string>(field, "name"), transform,
                      otherMembersOf(field, {"name", "transform", "source-id", "field-id"})});
  }
  return fields;
}

SortOrder parseSortOrder(const Json& json) {
  SortOrder order{getRequired<int32_t>(json, "order-id")};
  for (const Json& field : elementsOf(json, "fields")) {
    const auto [sourceId, transform] = parseSourceAndTransform(field);
    order.fields.push_back({sourceId, transform,
                            getRequired<std::string>(field, "direction") == "asc",
                            getRequired<std::string>(field, "null-order") == "nulls-first"});
  }
  return order;
}

SnapshotPtr parseSnapshot(const Json& json) {
  Snapshot snapshot{.snapshotId = getRequired<int64_t>(json, "snapshot-id"),
                    .parentId = getOptional<int64_t>(json, "parent-snapshot-id"),
                    .sequenceNumber = getOptional<int64_t>(json, "sequence-number").value_or(0),
                    .timestampMillis = getRequired<int64_t>(json, "timestamp-ms"),
                    .schemaId = getOptional<int32_t>(json, "schema-id"),
                    .firstRowId = getOptional<int64_t>(json, "first-row-id"),
                    .addedRows = getOptional<int64_t>(json, "added-rows"),
                    .keyId = getOptional<std::string>(json, "key-id")};
  for (const auto& [key, value] : membersOf(json, "summary")) {
    if (key == "operation") {
      snapshot.operation = valueAs<std::string>(value, key);
    } else {
      snapshot.summary.emplace_back(key, valueAs<std::string>(value, key));
    }
  }
  if (findMember(json, "manifest-list") || !findMember(json, "manifests")) {
    snapshot.manifestList = getRequired<std::string>(json, "manifest-list");
    checkSound(!snapshot.manifestList.empty(), R"("manifest-list" is empty)");
  }
  for (const Json& path : elementsOf(json, "manifests")) {
    snapshot.manifests.push_back(valueAs<std::string>(path, "manifests"));
  }
  return std::make_shared<Snapshot>(std::move(snapshot));
}

SnapshotRef parseRef(const Json& json) {
  const auto type = getRequired<std::string>(json, "type");
  checkSound(type == "branch" || type == "tag", "a reference is neither a branch nor a tag");
  return {getRequired<int64_t>(json, "snapshot-id"), type == "branch",
          getOptional<int32_t>(json, "min-snapshots-to-keep"),
          getOptional<int64_t>(json, "max-snapshot-age-ms"),
          getOptional<int64_t>(json, "max-ref-age-ms")};
}

void parseSchemas(const Json& json, TableMetadata& table) {
  if (table.formatVersion == 1 && !findMember(json, "schemas")) {
    table.schemas = {parseSchema(requiredMember(json, "schema"))};
    table.currentSchemaId = table.schemas.front().schemaId;
    return;
  }
  for (const Json& each : elementsOf(json, "schemas")) table.schemas.push_back(parseSchema(each));
  table.currentSchemaId = getRequired<int32_t>(json, "current-schema-id");
  checkSound(table.findSchema(table.currentSchemaId), "it lacks its current schema");
}

void parseSpecs(const Json& json, TableMetadata& table) {
  if (table.formatVersion == 1 && !findMember(json, "partition-specs")) {
    requiredMember(json, "partition-spec");
    table.specs = {{.fields = parsePartitionFields(elementsOf(json, "partition-spec"))}};
  } else {
    for (const Json& spec : elementsOf(json, "partition-specs")) {
      requiredMember(spec, "fields");
      table.specs.push_back({getRequired<int32_t>(spec, "spec-id"),
                             parsePartitionFields(elementsOf(spec, "fields")),
                             otherMembersOf(spec, {"spec-id", "fields"})});
    }
    table.defaultSpecId = getRequired<int32_t>(json, "default-spec-id");
    checkSound(table.findSpec(table.defaultSpecId), "it lacks its default partition spec");
  }
  table.lastPartitionId =
      getOptional<int32_t>(json, "last-partition-id").value_or(table.lastPartitionId);
  for (const PartitionSpec& spec : table.specs) {
    for (const PartitionField& field : spec.fields) {
      table.lastPartitionId = std::max(table.lastPartitionId, field.fieldId);
    }
  }
}

void parseSortOrders(const Json& json, TableMetadata& table) {
  for (const Json& order : elementsOf(json, "sort-orders")) {
    table.sortOrders.push_back(parseSortOrder(order));
  }
  if (table.sortOrders.empty()) table.sortOrders.emplace_back();
  table.defaultSortOrderId = getOptional<int32_t>(json, "default-sort-order-id").value_or(0);
}

void parseSnapshots(const Json& json, TableMetadata& table) {
  for (const Json& each : elementsOf(json, "snapshots")) {
    table.snapshots.push_back(parseSnapshot(each));
  }
  for (const auto& [name, ref] : membersOf(json, "refs")) table.refs[name] = parseRef(ref);
  const auto current = getOptional<int64_t>(json, "current-snapshot-id").value_or(kNoSnapshotId);
  if (current != kNoSnapshotId) table.refs.try_emplace(kMainBranch, SnapshotRef{current});
  for (const auto& [name, ref] : table.refs) {
    if (!table.findSnapshot(ref.snapshotId)) {
      throw Damage(fmt::format("it lacks the snapshot {}, of `{}`", ref.snapshotId, name));
    }
    checkSound(name != kMainBranch || ref.snapshotId == current,
               "its main branch is not at its current snapshot");
  }
}

void parseLogs(const Json& json, TableMetadata& table) {
  for (const Json& entry : elementsOf(json, "snapshot-log")) {
    table.snapshotLog.push_back(
        {getRequired<int64_t>(entry, "timestamp-ms"), getRequired<int64_t>(entry, "snapshot-id")});
  }
  for (const Json& entry : elementsOf(json, "metadata-log")) {
    table.metadataLog.push_back({getRequired<int64_t>(entry, "timestamp-ms"),
                                 getRequired<std::string>(entry, "metadata-file")});
  }
}

TableMetadata parseTable(const Json& json, const std::string& path) {
  const auto version = getRequired<int32_t>(json, "format-version");
  if (version < 1 || version > kMaxFormatVersion) {
    throw errors::unsupportedIcebergVersion(version, path);
  }
  TableMetadata table{
      .metadataFileLocation = path,
      .formatVersion = version,
      .uuid = getOptional<std::string>(json, "table-uuid").value_or(""),
      .location = getRequired<std::string>(json, "location"),
      .lastSequenceNumber = version == 1 ? 0 : getRequired<int64_t>(json, "last-sequence-number"),
      .lastUpdatedMillis = getRequired<int64_t>(json, "last-updated-ms"),
      .lastColumnId = getRequired<int32_t>(json, "last-column-id"),
      .nextRowId = getOptional<int64_t>(json, "next-row-id")};
  for (const auto& [key, value] : membersOf(json, "properties")) {
    table.properties[key] = valueAs<std::string>(value, key);
  }
  parseSchemas(json, table);
  parseSpecs(json, table);
  parseSortOrders(json, table);
  parseSnapshots(json, table);
  parseLogs(json, table);
  return table;
}

std::string gunzip(std::string_view bytes, const std::string& path) {
  struct Bytes final : ByteSource {
    explicit Bytes(std::string_view bytes) : left(bytes) {}
    size_t read(std::span<char> out) override {
      const size_t count = left.copy(out.data(), out.size());
      left.remove_prefix(count);
      return count;
    }
    std::string_view left;
  };
  const ByteSourcePtr source = decompressed(std::make_unique<Bytes>(bytes), TextCodec::kGzip, path);
  std::string text;
  std::vector<char> buffer(64 << 10);
  while (const size_t count = source->read(buffer)) text.append(buffer.data(), count);
  return text;
}

}  // namespace

TableMetadataPtr parseTableMetadata(Json json, const std::string& path) {
  try {
    auto table = std::make_shared<TableMetadata>(parseTable(json, path));
    table->json = std::make_shared<Json>(std::move(json));
    return table;
  } catch (const Damage& damage) {
    throw errors::damagedIcebergFile(kMetadataFile, path, damage.what());
  }
}

TableMetadataPtr readTableMetadata(const FileIO& io, const std::string& path) {
  constexpr size_t kParsedBytesPerByte = 8;
  static LruCache<const TableMetadata> parsed(64 << 20);

  std::optional<std::string> text = io.fileSystem(path)->read(path);
  if (!text) throw errors::missingIcebergFile(kMetadataFile, path);
  // A table that is made again uses the same names, so the content is part of the key.
  std::string key = fmt::format("{} {} {}", hashBytes(*text), text->size(), path);
  if (TableMetadataPtr known = parsed.find(key)) return known;

  if (text->starts_with("\x1F\x8B")) text = gunzip(*text, path);
  try {
    TableMetadataPtr table = parseTableMetadata(parseJson(*text), path);
    parsed.insert(std::move(key), table, kParsedBytesPerByte * text->size());
    return table;
  } catch (const Json::exception& problem) {
    throw errors::damagedIcebergFile(kMetadataFile, path, problem.what());
  }
}

Json toJson(const PartitionSpec& spec) {
  Json json;
  json["spec-id"] = spec.specId;
  json["fields"] = Json::array();
  for (const PartitionField& field : spec.fields) {
    Json& each = json["fields"].emplace_back();
    each["name"] = field.name;
    each["transform"] = field.transform.toString();
    addMembers(each, field.otherMembers);
    if (elementsOf(each, "source-ids").size() < 2) each["source-id"] = field.sourceId;
    each["field-id"] = field.fieldId;
  }
  addMembers(json, spec.otherMembers);
  return json;
}

Json toJson(const Snapshot& snapshot) {
  Json json;
  if (snapshot.sequenceNumber > 0) json["sequence-number"] = snapshot.sequenceNumber;
  json["snapshot-id"] = snapshot.snapshotId;
  if (snapshot.parentId) json["parent-snapshot-id"] = *snapshot.parentId;
  json["timestamp-ms"] = snapshot.timestampMillis;
  if (snapshot.operation) json["summary"]["operation"] = *snapshot.operation;
  for (const auto& [key, value] : snapshot.summary) json["summary"][key] = value;
  if (snapshot.manifestList.empty()) {
    json["manifests"] = snapshot.manifests;
  } else {
    json["manifest-list"] = snapshot.manifestList;
  }
  if (snapshot.schemaId) json["schema-id"] = *snapshot.schemaId;
  if (snapshot.firstRowId) json["first-row-id"] = *snapshot.firstRowId;
  if (snapshot.addedRows) json["added-rows"] = *snapshot.addedRows;
  if (snapshot.keyId) json["key-id"] = *snapshot.keyId;
  return json;
}

}  // namespace cerium::iceberg
