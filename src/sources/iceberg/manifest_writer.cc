#include "sources/iceberg/manifest_writer.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/manifest_encoding.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/source_errors.h"

namespace cerium::iceberg {
namespace {

struct Compression {
  const avro::BlockCodec& codec;
  int level;
};

Compression compressionOf(const TableMetadata& table) {
  constexpr const char* kCodec = "write.avro.compression-codec";
  constexpr const char* kLevel = "write.avro.compression-level";
  static const std::map<std::string, std::string_view> kAvroNames = {
      {"gzip", "deflate"}, {"zstd", "zstandard"}, {"snappy", "snappy"}, {"uncompressed", "null"}};
  const auto property = [&](const char* key, const char* otherwise) -> std::string {
    return table.properties.contains(key) ? table.properties.at(key) : otherwise;
  };
  const std::string name = absl::AsciiStrToLower(property(kCodec, "gzip"));
  if (!kAvroNames.contains(name)) throw errors::invalidOptionValue(kCodec, name);
  const std::string levelText = property(kLevel, name == "zstd" ? "1" : "6");
  int level = 0;
  if (!absl::SimpleAtoi(levelText, &level) || (name == "gzip" && (level < -1 || level > 9))) {
    throw errors::invalidOptionValue(kLevel, levelText);
  }
  return {*avro::findBlockCodec(kAvroNames.at(name)), level};
}

std::vector<NestedField> partitionTypeToWrite(const TableMetadata& table,
                                              const PartitionSpec& spec) {
  std::vector<NestedField> type = table.partitionType(spec);
  for (size_t i = 0; i < type.size(); ++i) {
    if (valueType(type[i].type) != kNullType) continue;
    if (!spec.fields[i].transform.is(Transform::Kind::kVoid)) {
      throw errors::unsupportedIcebergFeature(fmt::format(
          "rewriting a manifest whose partition field `{}`, of the transform {}, has an "
          "unknown type",
          type[i].name, spec.fields[i].transform.toString()));
    }
    type[i].type = {TypeId::kInteger};
  }
  return type;
}

/// Unlike in SQL, -0.0 comes before 0.0.
bool isLessAsBound(const Value& left, const Value& right) {
  return left.type().isFloatingPoint() ? std::strong_order(left.asDouble(), right.asDouble()) < 0
                                       : compare(left, right) < 0;
}

PartitionFieldSummary summarizeField(std::span<const ManifestEntry> entries, size_t place,
                                     const Type& type) {
  PartitionFieldSummary summary{.containsNull = false, .containsNan = false};
  const Value* lower = nullptr;
  const Value* upper = nullptr;
  for (const ManifestEntry& entry : entries) {
    const Value& value = entry.file->partition[place];
    if (value.isNull()) {
      summary.containsNull = true;
    } else if (type.isFloatingPoint() && std::isnan(value.asDouble())) {
      summary.containsNan = true;
    } else {
      if (lower == nullptr || isLessAsBound(value, *lower)) lower = &value;
      if (upper == nullptr || isLessAsBound(*upper, value)) upper = &value;
    }
  }
  if (lower != nullptr) {
    summary.lowerBound = toBytes(*lower);
    summary.upperBound = toBytes(*upper);
  }
  return summary;
}

/// Java orders UUIDs by their two halves as signed numbers, and others by their bytes. Bounds in
/// one order would make the readers of the other skip the manifest.
bool haveOneOrder(std::span<const ManifestEntry> entries, size_t place) {
  std::set<std::pair<bool, bool>> signs;
  for (const ManifestEntry& entry : entries) {
    const Value& uuid = entry.file->partition[place];
    if (uuid.isNull()) continue;
    signs.emplace((uuid.asBytes()[0] & 0x80) != 0, (uuid.asBytes()[8] & 0x80) != 0);
  }
  return signs.size() <= 1;
}

/// A summary without bounds says that all are NULL, so where one can have none, there are none.
std::optional<std::vector<PartitionFieldSummary>> summarize(
    std::span<const ManifestEntry> entries, const std::vector<NestedField>& partitionType) {
  std::vector<PartitionFieldSummary> summaries;
  for (size_t i = 0; i < partitionType.size(); ++i) {
    const Type& type = partitionType[i].type;
    if (type.is(TypeId::kUuid) && !haveOneOrder(entries, i)) return std::nullopt;
    summaries.push_back(summarizeField(entries, i, type));
  }
  return summaries;
}

void countEntries(std::span<const ManifestEntry> entries, ManifestFile& manifest) {
  const auto count = [&](EntryStatus status, auto& numFiles, auto& numRows) {
    numFiles = 0;
    numRows = 0;
    for (const ManifestEntry& entry : entries) {
      if (entry.status != status) continue;
      ++*numFiles;
      *numRows += entry.file->recordCount;
    }
  };
  count(EntryStatus::kAdded, manifest.addedFilesCount, manifest.addedRowsCount);
  count(EntryStatus::kExisting, manifest.existingFilesCount, manifest.existingRowsCount);
  count(EntryStatus::kDeleted, manifest.deletedFilesCount, manifest.deletedRowsCount);
  for (const ManifestEntry& entry : entries) {
    int64_t& least = manifest.minSequenceNumber;
    if (!entry.isLive() || !entry.dataSequenceNumber) continue;
    if (least == kUnassignedSequenceNumber || *entry.dataSequenceNumber < least) {
      least = *entry.dataSequenceNumber;
    }
  }
}

/// Other readers bind the spec to it, so it must have the sources of an old spec too.
const Schema& schemaForSpec(const TableMetadata& table, const PartitionSpec& spec) {
  const auto hasSources = [&](const Schema& schema) {
    return std::ranges::all_of(
        spec.fields, [&](const PartitionField& field) { return schema.findField(field.sourceId); });
  };
  if (hasSources(table.schema())) return table.schema();
  const auto older = std::ranges::find_if(table.schemas.rbegin(), table.schemas.rend(), hasSources);
  return older == table.schemas.rend() ? table.schema() : *older;
}

avro::Metadata manifestHeader(const TableMetadata& table, const PartitionSpec& spec,
                              ManifestContent content) {
  const Schema& schema = schemaForSpec(table, spec);
  avro::Metadata header = {{"schema", toJsonText(toJson(schema))},
                           {"schema-id", std::to_string(schema.schemaId)},
                           {"partition-spec", toJsonText(toJson(spec)["fields"])},
                           {"partition-spec-id", std::to_string(spec.specId)},
                           {"format-version", std::to_string(table.formatVersion)}};
  if (table.formatVersion > 1) {
    header["content"] = content == ManifestContent::kData ? "data" : "deletes";
  }
  return header;
}

}  // namespace

ManifestFile writeManifest(const FileIO& io, const TableMetadata& table, const std::string& path,
                           int64_t snapshotId, std::span<const ManifestEntry> entries) {
  require(!entries.empty(), "A manifest needs an entry");
  const ContentFile& first = *entries.front().file;
  const PartitionSpec& spec = *table.findSpec(first.specId);
  const std::vector<NestedField> partitionType = partitionTypeToWrite(table, spec);
  ManifestFile manifest{.path = path,
                        .specId = spec.specId,
                        .content = first.content == FileContent::kData ? ManifestContent::kData
                                                                       : ManifestContent::kDeletes,
                        .addedSnapshotId = snapshotId,
                        .partitions = summarize(entries, partitionType)};
  countEntries(entries, manifest);

  const auto fields = [&](RecordWriter& out, std::optional<size_t> place) {
    encodeManifestEntry(out, table.formatVersion, partitionType, snapshotId,
                        entries[place.value_or(0)]);
  };
  const auto [codec, level] = compressionOf(table);
  const std::string bytes =
      encodeAvroFile("manifest_entry", entries.size(), fields,
                     manifestHeader(table, spec, manifest.content), codec, level);
  io.fileSystem(path)->write(path, bytes);
  manifest.length = std::ssize(bytes);
  return manifest;
}

void writeManifestList(const FileIO& io, const TableMetadata& table, const Snapshot& snapshot,
                       std::span<const ManifestFile> manifests) {
  const int version = table.formatVersion;
  require(version == 1 || std::ranges::all_of(manifests, &ManifestFile::hasCounts),
          "Only format version 1 allows a manifest without counts");
  avro::Metadata header = {
      {"snapshot-id", std::to_string(snapshot.snapshotId)},
      {"parent-snapshot-id", snapshot.parentId ? std::to_string(*snapshot.parentId) : "null"},
      {"format-version", std::to_string(version)}};
  if (version > 1) header["sequence-number"] = std::to_string(snapshot.sequenceNumber);
  if (snapshot.firstRowId) header["first-row-id"] = std::to_string(*snapshot.firstRowId);

  const auto fields = [&](RecordWriter& out, std::optional<size_t> place) {
    encodeManifestFile(out, version, snapshot.sequenceNumber,
                       place ? manifests[*place] : ManifestFile{});
  };
  const auto [codec, level] = compressionOf(table);
  io.fileSystem(snapshot.manifestList)
      ->write(snapshot.manifestList, encodeAvroFile("manifest_file", manifests.size(), fields,
                                                    std::move(header), codec, level));
}

}  // namespace cerium::iceberg
