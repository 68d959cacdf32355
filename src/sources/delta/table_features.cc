#include "sources/delta/table_features.h"

#include <absl/strings/match.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <set>

#include "sources/delta/column_mapping.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/schema_errors.h"

namespace cerium::delta {
namespace {

/// From these versions on, a protocol lists its features.
constexpr int kReaderVersionWithFeatures = 3;
constexpr int kWriterVersionWithFeatures = 7;

enum class Binds : uint8_t { kWriters, kReadersAndWriters };

/// Cerium reads with every feature that it knows.
enum class Writing : uint8_t { kSupported, kUnlessUsed, kUnsupported };

using FeatureUse = bool (*)(const Properties& configuration, const Schema& schema);

struct TableFeature {
  std::string_view name;
  Binds binds = Binds::kWriters;
  /// The writer version that implies it, or 0.
  int legacyVersion = 0;
  /// A property that turns it on, or else a test of whether the metadata uses it.
  std::string_view property;
  FeatureUse use = nullptr;
  std::string_view dependency;
  Writing writing = Writing::kSupported;

  bool isUsedBy(const Properties& configuration, const Schema& schema) const {
    if (!property.empty()) return DeltaConfig<bool>{property}.from(configuration);
    return use != nullptr && use(configuration, schema);
  }
};

template <const std::string_view& kKey>
bool notesInAField(const Properties& /*configuration*/, const Schema& schema) {
  return anyField(schema, [](const StructField& field) { return hasMetadata(field, kKey); });
}

template <TypeKind kKind>
bool hasTypeKind(const Properties& /*configuration*/, const Schema& schema) {
  return DataType::structOf(schema).contains(kKind);
}

bool hasInvariants(const Properties& /*configuration*/, const Schema& schema) {
  return anyField(schema, [](const StructField& field) {
    return !field.nullable || hasMetadata(field, keys::kInvariants);
  });
}

bool hasConstraints(const Properties& configuration, const Schema& /*schema*/) {
  return std::ranges::any_of(
      configuration, [](const auto& entry) { return entry.first.starts_with(kConstraintPrefix); });
}

bool mapsColumns(const Properties& configuration, const Schema& /*schema*/) {
  return columnMappingModeOf(configuration) != ColumnMappingMode::kNone;
}

bool asksForV2Checkpoints(const Properties& configuration, const Schema& /*schema*/) {
  return absl::EqualsIgnoreCase(
      DeltaConfig<std::string>{"delta.checkpointPolicy"}.from(configuration), "v2");
}

constexpr Binds kBoth = Binds::kReadersAndWriters;

constexpr auto kTableFeatures = std::to_array<TableFeature>({
    {.name = "appendOnly", .legacyVersion = 2, .property = configs::kAppendOnly.key},
    {.name = "invariants", .legacyVersion = 2, .use = hasInvariants},
    {.name = "checkConstraints", .legacyVersion = 3, .use = hasConstraints},
    {.name = "changeDataFeed", .legacyVersion = 4, .property = configs::kChangeDataFeed.key},
    {.name = "generatedColumns",
     .legacyVersion = 4,
     .use = notesInAField<keys::kGenerationExpression>},
    {.name = "columnMapping", .binds = kBoth, .legacyVersion = 5, .use = mapsColumns},
    {.name = "identityColumns",
     .legacyVersion = 6,
     .use = notesInAField<keys::kIdentityStart>,
     .writing = Writing::kUnlessUsed},
    {.name = "allowColumnDefaults"},
    {.name = "checkpointProtection"},
    {.name = "clustering", .dependency = "domainMetadata"},
    {.name = "deletionVectors", .binds = kBoth, .property = configs::kDeletionVectors.key},
    {.name = "domainMetadata"},
    {.name = "icebergCompatV1",
     .property = "delta.enableIcebergCompatV1",
     .writing = Writing::kUnlessUsed},
    {.name = "icebergCompatV2",
     .property = "delta.enableIcebergCompatV2",
     .writing = Writing::kUnlessUsed},
    {.name = "icebergCompatV3",
     .property = "delta.enableIcebergCompatV3",
     .writing = Writing::kUnlessUsed},
    {.name = "inCommitTimestamp", .property = configs::kInCommitTimestamps.key},
    {.name = "materializePartitionColumns",
     .property = "delta.enableMaterializePartitionColumnsFeature"},
    {.name = "rowTracking",
     .property = "delta.enableRowTracking",
     .writing = Writing::kUnsupported},
    {.name = "timestampNtz", .binds = kBoth, .use = hasTypeKind<TypeKind::kTimestampNtz>},
    {.name = "typeWidening", .binds = kBoth, .property = configs::kTypeWidening.key},
    {.name = "typeWidening-preview", .binds = kBoth},
    {.name = "v2Checkpoint", .binds = kBoth, .use = asksForV2Checkpoints},
    {.name = "vacuumProtocolCheck", .binds = kBoth},
    {.name = "variantShredding",
     .binds = kBoth,
     .property = "delta.enableVariantShredding",
     .dependency = "variantType"},
    {.name = "variantShredding-preview", .binds = kBoth},
    {.name = "variantType", .binds = kBoth, .use = hasTypeKind<TypeKind::kVariant>},
    {.name = "variantType-preview", .binds = kBoth},
});

using FeatureSet = std::set<std::string>;

const TableFeature* findFeature(std::string_view name) {
  const auto* found = std::ranges::find_if(kTableFeatures, [&](const TableFeature& feature) {
    return absl::EqualsIgnoreCase(feature.name, name);
  });
  return found == kTableFeatures.end() ? nullptr : found;
}

FeatureSet impliedFeatures(int64_t readerVersion, int64_t writerVersion) {
  FeatureSet features;
  for (const TableFeature& feature : kTableFeatures) {
    if (feature.legacyVersion != 0 && feature.legacyVersion <= writerVersion &&
        writerVersion < kWriterVersionWithFeatures &&
        (feature.binds == Binds::kWriters || readerVersion > 1)) {
      features.emplace(feature.name);
    }
  }
  return features;
}

FeatureSet featuresOf(const Protocol& protocol) {
  FeatureSet features = impliedFeatures(protocol.minReaderVersion, protocol.minWriterVersion);
  for (const auto& listed : {protocol.readerFeatures, protocol.writerFeatures}) {
    if (listed) features.insert_range(*listed);
  }
  return features;
}

/// The protocol with more features. It has plain versions for as long as some imply exactly those.
Protocol withFeatures(const Protocol& protocol, const FeatureSet& added) {
  const FeatureSet before = featuresOf(protocol);
  FeatureSet features = before;
  FeatureSet forReaders;
  if (protocol.readerFeatures) forReaders.insert_range(*protocol.readerFeatures);
  features.insert_range(added);
  if (features == before) return protocol;
  Protocol result{protocol.minReaderVersion, kWriterVersionWithFeatures};
  for (const std::string& name : FeatureSet(features)) {
    const TableFeature* feature = findFeature(name);
    if (feature != nullptr && !feature->dependency.empty()) features.emplace(feature->dependency);
  }
  for (const std::string& name : features) {
    const TableFeature* feature = findFeature(name);
    if (feature == nullptr || feature->binds == Binds::kWriters) continue;
    forReaders.insert(name);
    result.minReaderVersion =
        std::max(result.minReaderVersion, feature->legacyVersion ? 2 : kReaderVersionWithFeatures);
  }
  for (int version = protocol.minWriterVersion; version < kWriterVersionWithFeatures; ++version) {
    if (impliedFeatures(result.minReaderVersion, version) == features) {
      return {result.minReaderVersion, version};
    }
  }
  if (result.minReaderVersion >= kReaderVersionWithFeatures) {
    result.readerFeatures.emplace(std::from_range, forReaders);
  }
  result.writerFeatures.emplace(std::from_range, features);
  return result;
}

/// Takes the properties that stand for a protocol out of a configuration.
FeatureSet takeRequestedFeatures(const std::optional<Protocol>& current,
                                 Properties& configuration) {
  FeatureSet features;
  if (!current || configs::kMinWriterVersion.isSetIn(configuration)) {
    const int64_t reader = std::max<int64_t>(configs::kMinReaderVersion.from(configuration),
                                             current ? current->minReaderVersion : 1);
    features = impliedFeatures(reader, configs::kMinWriterVersion.from(configuration));
  }
  std::erase_if(configuration, [&](const auto& entry) {
    const auto& [key, status] = entry;
    if (!key.starts_with(kFeaturePrefix)) {
      return key == configs::kMinReaderVersion.key || key == configs::kMinWriterVersion.key;
    }
    const std::string name = key.substr(kFeaturePrefix.size());
    const TableFeature* feature = findFeature(name);
    if (feature == nullptr) throw errors::unsupportedFeatureInConfig(name);
    if (!absl::EqualsIgnoreCase(status, "supported") &&
        !absl::EqualsIgnoreCase(status, "enabled")) {
      throw errors::unsupportedFeatureStatus(name, status);
    }
    features.emplace(feature->name);
    return true;
  });
  return features;
}

}  // namespace

bool isFeatureSupported(const Protocol& protocol, std::string_view feature) {
  return std::ranges::any_of(featuresOf(protocol), [&](std::string_view name) {
    return absl::EqualsIgnoreCase(absl::StripSuffix(name, "-preview"), feature);
  });
}

std::vector<std::string> supportedFeatures(const Protocol& protocol) {
  return {std::from_range, featuresOf(protocol)};
}

bool isFeatureEnabled(const TableDefinition& table, std::string_view feature) {
  return isFeatureSupported(table.protocol, feature) &&
         findFeature(feature)->isUsedBy(table.configuration(), table.schema);
}

void checkReadable(const Protocol& protocol, const std::string& table) {
  if (protocol.minReaderVersion > kReaderVersionWithFeatures) {
    throw errors::invalidProtocolVersion(table, protocol.minReaderVersion,
                                         protocol.minWriterVersion);
  }
  std::vector<std::string> lacking = protocol.readerFeatures.value_or(std::vector<std::string>());
  std::erase_if(lacking, findFeature);
  if (!lacking.empty()) throw errors::unsupportedFeaturesForRead(table, lacking);
}

void checkWritable(const TableDefinition& definition, const std::string& table) {
  const Protocol& protocol = definition.protocol;
  if (protocol.minWriterVersion > kWriterVersionWithFeatures) {
    throw errors::invalidProtocolVersion(table, protocol.minReaderVersion,
                                         protocol.minWriterVersion);
  }
  const Properties& configuration = definition.configuration();
  std::vector<std::string> lacking = supportedFeatures(protocol);
  std::erase_if(lacking, [&](const std::string& name) {
    const TableFeature* feature = findFeature(name);
    if (feature == nullptr || feature->writing == Writing::kUnsupported) return false;
    return feature->writing == Writing::kSupported ||
           !feature->isUsedBy(configuration, definition.schema);
  });
  // Other readers would go on seeing the old files, by metadata that each commit should renew.
  if (!configs::kUniversalFormats.from(configuration).empty()) {
    lacking.emplace_back(configs::kUniversalFormats.key);
  }
  if (configs::kSymlinkManifest.from(configuration)) {
    lacking.emplace_back(configs::kSymlinkManifest.key);
  }
  if (!lacking.empty()) throw errors::unsupportedFeaturesForWrite(table, lacking);
}

Protocol mergeProtocols(const Protocol& left, const Protocol& right) {
  return withFeatures(left, featuresOf(right));
}

Protocol withFeature(const Protocol& protocol, std::string_view feature) {
  return withFeatures(protocol, {std::string(feature)});
}

Protocol upgradeProtocol(const std::optional<Protocol>& current, TableMetadata& metadata,
                         const Schema& schema) {
  const FeatureSet requested = takeRequestedFeatures(current, metadata.configuration);
  const Protocol start = current.value_or(Protocol{1, 1});
  const Protocol asked = withFeatures(start, requested);
  FeatureSet features = requested;
  for (const TableFeature& feature : kTableFeatures) {
    if (isFeatureSupported(asked, feature.name) ||
        !feature.isUsedBy(metadata.configuration, schema)) {
      continue;
    }
    // A column alone does not shut out the readers that a table has had so far.
    if (current && feature.name == "timestampNtz") throw errors::featureNeedsEnabling(feature.name);
    features.emplace(feature.name);
  }
  return withFeatures(start, features);
}

Properties protocolProperties(const Protocol& protocol) {
  Properties properties = {
      {std::string(configs::kMinReaderVersion.key), std::to_string(protocol.minReaderVersion)},
      {std::string(configs::kMinWriterVersion.key), std::to_string(protocol.minWriterVersion)}};
  if (protocol.minWriterVersion < kWriterVersionWithFeatures) return properties;
  for (const std::string& feature : featuresOf(protocol)) {
    properties[fmt::format("{}{}", kFeaturePrefix, feature)] = "supported";
  }
  return properties;
}

}  // namespace cerium::delta
