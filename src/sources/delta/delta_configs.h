#pragma once

// The table properties that Delta defines.

#include "base/sql_conf.h"
#include "catalyst/catalog/catalog_table.h"
#include "sources/delta/actions.h"

namespace cerium::delta {

/// A property whose value is a bool, an int64_t (intervals are in milliseconds) or a std::string.
template <class T>
struct DeltaConfig {
  std::string_view key;

  /// Its value or its default. Raises for a value that it cannot have.
  T from(const Properties& configuration) const;
  bool isSetIn(const Properties& configuration) const {
    return configuration.contains(std::string(key));
  }
};

namespace configs {

inline constexpr DeltaConfig<bool> kAppendOnly{"delta.appendOnly"};
inline constexpr DeltaConfig<bool> kChangeDataFeed{"delta.enableChangeDataFeed"};
inline constexpr DeltaConfig<int64_t> kCheckpointInterval{"delta.checkpointInterval"};
inline constexpr DeltaConfig<std::string> kColumnMappingMode{"delta.columnMapping.mode"};
inline constexpr DeltaConfig<std::string> kCompressionCodec{"delta.parquet.compression.codec"};
inline constexpr DeltaConfig<bool> kDeletionVectors{"delta.enableDeletionVectors"};
inline constexpr DeltaConfig<bool> kInCommitTimestamps{"delta.enableInCommitTimestamps"};
inline constexpr DeltaConfig<int64_t> kInCommitTimestampsSince{
    "delta.inCommitTimestampEnablementTimestamp"};
inline constexpr DeltaConfig<int64_t> kInCommitTimestampsVersion{
    "delta.inCommitTimestampEnablementVersion"};
inline constexpr DeltaConfig<int64_t> kMaxColumnId{"delta.columnMapping.maxColumnId"};
inline constexpr DeltaConfig<int64_t> kMinReaderVersion{"delta.minReaderVersion"};
inline constexpr DeltaConfig<int64_t> kMinWriterVersion{"delta.minWriterVersion"};
inline constexpr DeltaConfig<int64_t> kNumIndexedColumns{"delta.dataSkippingNumIndexedCols"};
inline constexpr DeltaConfig<bool> kRandomizeFilePrefixes{"delta.randomizeFilePrefixes"};
inline constexpr DeltaConfig<int64_t> kRandomPrefixLength{"delta.randomPrefixLength"};
inline constexpr DeltaConfig<std::string> kStatsColumns{"delta.dataSkippingStatsColumns"};
inline constexpr DeltaConfig<int64_t> kStringPrefixLength{"delta.dataSkippingStringPrefixLength"};
inline constexpr DeltaConfig<bool> kSymlinkManifest{
    "delta.compatibility.symlinkFormatManifest.enabled"};
inline constexpr DeltaConfig<int64_t> kTombstoneRetention{"delta.deletedFileRetentionDuration"};
inline constexpr DeltaConfig<int64_t> kTransactionRetention{
    "delta.setTransactionRetentionDuration"};
inline constexpr DeltaConfig<bool> kTypeWidening{"delta.enableTypeWidening"};
inline constexpr DeltaConfig<std::string> kUniversalFormats{"delta.universalFormat.enabledFormats"};
inline constexpr DeltaConfig<bool> kWritePartitionColumns{"delta.writePartitionColumnsToParquet"};
inline constexpr DeltaConfig<bool> kWriteStatsAsJson{"delta.checkpoint.writeStatsAsJson"};
inline constexpr DeltaConfig<bool> kWriteStatsAsStruct{"delta.checkpoint.writeStatsAsStruct"};

}  // namespace configs

inline constexpr std::string_view kConstraintPrefix = "delta.constraints.";
inline constexpr std::string_view kFeaturePrefix = "delta.feature.";

/// A key that Delta knows as it spells it, and any other as it is.
std::string normalizeConfigKey(std::string_view key);
/// What a user sets, with such keys. Raises for a value or a `delta.` key that Delta refuses.
Properties validateConfigurations(const Properties& properties, const SqlConf& conf);
/// With `spark.databricks.delta.properties.defaults.*` for the keys that a new table lacks.
Properties mergeGlobalConfigs(Properties properties, const SqlConf& conf);

/// By `delta.setTransactionRetentionDuration`, without which none does.
bool hasExpired(const SetTransaction& transaction, const Properties& configuration);

/// The value of `spark.databricks.delta.NAME`, if it is set.
std::optional<std::string> deltaSetting(const SqlConf& conf, std::string_view name);
bool deltaFlag(const SqlConf& conf, std::string_view name, bool byDefault);

}  // namespace cerium::delta
