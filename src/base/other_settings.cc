#include "base/setting_tables.h"

namespace cerium {

std::vector<Setting> otherSettings() {
  using enum SettingType;
  using enum Support;
  // clang-format off
  return {
      {"spark.sql.ansi.enforceReservedKeywords", kBoolean, "false", kDefaultOnly},
      {"spark.sql.ansi.relationPrecedence", kBoolean, "false", kDefaultOnly},

      // The legacy switches that are not off by default, or are not booleans.
      {"spark.sql.legacy.avro.datetimeRebaseModeInRead", kChoice, "CORRECTED", kDefaultOnly, kPolicies},
      {"spark.sql.legacy.avro.datetimeRebaseModeInWrite", kChoice, "CORRECTED", kDefaultOnly, kPolicies},
      {"spark.sql.legacy.parquet.datetimeRebaseModeInRead", kChoice, "CORRECTED", kDefaultOnly, kPolicies},
      {"spark.sql.legacy.parquet.datetimeRebaseModeInWrite", kChoice, "CORRECTED", kDefaultOnly, kPolicies},
      {"spark.sql.legacy.parquet.int96RebaseModeInRead", kChoice, "CORRECTED", kDefaultOnly, kPolicies},
      {"spark.sql.legacy.parquet.int96RebaseModeInWrite", kChoice, "CORRECTED", kDefaultOnly, kPolicies},
      {"spark.sql.legacy.histogramNumericPropagateInputType", kBoolean, "true", kDefaultOnly},
      {"spark.sql.legacy.literal.pickMinimumPrecision", kBoolean, "true", kDefaultOnly},

      {"spark.sql.adaptive.advisoryPartitionSizeInBytes", kBytes, "64MB", kNoEffect},
      {"spark.sql.adaptive.coalescePartitions.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.adaptive.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.adaptive.localShuffleReader.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.adaptive.skewJoin.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.adaptive.skewJoin.skewedPartitionFactor", kDouble, "5.0", kNoEffect},
      {"spark.sql.broadcastTimeout", kString, "300", kNoEffect},
      {"spark.sql.cbo.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.codegen.wholeStage", kBoolean, "true", kNoEffect},
      {"spark.sql.datetime.java8API.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.debug.maxToStringFields", kInteger, "25", kNoEffect},
      {"spark.sql.execution.arrow.maxRecordsPerBatch", kInteger, "10000", kHonoured},
      {"spark.sql.files.maxPartitionBytes", kBytes, "128MB", kNoEffect},
      {"spark.sql.files.openCostInBytes", kBytes, "4MB", kNoEffect},
      {"spark.sql.inMemoryColumnarStorage.batchSize", kInteger, "10000", kNoEffect},
      {"spark.sql.join.preferSortMergeJoin", kBoolean, "true", kNoEffect},
  };
  // clang-format on
}

std::vector<Setting> productionSettings() {
  using enum SettingType;
  using enum Support;
  // clang-format off
  return {
      {"spark.sql.defaultCatalog", kString, "spark_catalog", kHonoured},
      {"spark.sql.preserveCharVarcharTypeInfo", kBoolean, "false", kDefaultOnly},
      {"spark.sql.stableDerivedColumnAlias.enabled", kBoolean, "false", kDefaultOnly},

      {"hive.exec.default.partition.name", kString, "__HIVE_DEFAULT_PARTITION__", kNoEffect},
      {"spark.sql.allowNamedFunctionArguments", kBoolean, "true", kNoEffect},
      {"spark.sql.defaultColumn.useNullsForMissingDefaultValues", kBoolean, "true", kNoEffect},
      {"spark.sql.globalTempDatabase", kString, "global_temp", kNoEffect},
      {"spark.sql.adaptive.coalescePartitions.minPartitionSize", kBytes, "1048576b", kNoEffect},
      {"spark.sql.adaptive.coalescePartitions.parallelismFirst", kBoolean, "true", kNoEffect},
      {"spark.sql.adaptive.forceOptimizeSkewedJoin", kBoolean, "false", kNoEffect},
      {"spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold", kBytes, "0b", kNoEffect},
      {"spark.sql.adaptive.optimizeSkewsInRebalancePartitions.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", kBytes, "268435456b", kNoEffect},
      {"spark.sql.execution.topKSortFallbackThreshold", kInteger, "2147483632", kNoEffect},
      {"spark.sql.hive.filesourcePartitionFileCacheSize", kLong, "262144000", kNoEffect},
      {"spark.sql.maxBroadcastTableSize", kBytes, "8589934592b", kNoEffect},
      {"spark.sql.maxMetadataStringLength", kInteger, "100", kNoEffect},
      {"spark.sql.maxSinglePartitionBytes", kBytes, "134217728b", kNoEffect},
      {"spark.sql.optimizer.collapseProjectAlwaysInline", kBoolean, "false", kNoEffect},
      {"spark.sql.optimizer.runtime.bloomFilter.expectedNumItems", kLong, "1000000", kNoEffect},
      {"spark.sql.optimizer.runtime.bloomFilter.maxNumBits", kLong, "67108864", kNoEffect},
      {"spark.sql.optimizer.runtime.bloomFilter.maxNumItems", kLong, "4000000", kNoEffect},
      {"spark.sql.optimizer.runtime.bloomFilter.numBits", kLong, "8388608", kNoEffect},
      {"spark.sql.shuffledHashJoinFactor", kInteger, "3", kNoEffect},
      {"spark.sql.sources.parallelPartitionDiscovery.threshold", kInteger, "32", kNoEffect},
      {"spark.sql.legacy.addSingleFileInAddFile", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.allowUntypedScalaUDF", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.db2.booleanMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.db2.numericMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.mssqlserver.datetimeoffsetMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.mssqlserver.numericMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.mysql.bitArrayMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.mysql.timestampNTZMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.oracle.timestampMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.postgres.datetimeMapping.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.sessionInitWithConfigDefaults", kBoolean, "false", kNoEffect},
  };
  // clang-format on
}

}  // namespace cerium
