#include "base/setting_tables.h"

namespace cerium {

std::vector<Setting> sourceSettings() {
  using enum SettingType;
  using enum Support;
  // clang-format off
  return {
      {"cerium.catalog.store", kChoice, "WAREHOUSE", kHonoured, "WAREHOUSE|MEMORY"},
      {"cerium.classic", kBoolean, "false", kHonoured},
      {"cerium.paths.map", kString, "", kHonoured},
      {"cerium.read.onDataLoss", kChoice, "WARN", kHonoured, "WARN|FAIL|IGNORE"},
      {"spark.sql.files.ignoreCorruptFiles", kBoolean, "false", kHonoured},
      {"spark.sql.files.ignoreMissingFiles", kBoolean, "false", kHonoured},
      {"spark.sql.sources.bucketing.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.sources.bucketing.autoBucketedScan.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.bucketing.coalesceBucketsInJoin.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.bucketing.coalesceBucketsInJoin.maxBucketRatio", kInteger, "4", kHonoured, {}, 1},

      // Parquet
      {"spark.sql.parquet.binaryAsString", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.datetimeRebaseModeInRead", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.parquet.datetimeRebaseModeInWrite", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.parquet.fieldId.read.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.inferTimestampNTZ.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.parquet.int96AsTimestamp", kBoolean, "true", kHonoured},
      {"spark.sql.parquet.int96RebaseModeInRead", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.parquet.int96RebaseModeInWrite", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.parquet.int96TimestampConversion", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.mergeSchema", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.outputTimestampType", kChoice, "TIMESTAMP_MICROS", kHonoured, "INT96|TIMESTAMP_MICROS|TIMESTAMP_MILLIS"},
      {"spark.sql.parquet.reader.respectUnknownTypeAnnotation.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.variant.annotateLogicalType.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.parquet.writeLegacyFormat", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.parquet.nanosAsLong", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.ignoreVariantAnnotation", kBoolean, "false", kDefaultOnly},
      {"spark.sql.parquet.respectSummaryFiles", kBoolean, "false", kNoEffect},
      {"spark.sql.parquet.aggregatePushdown", kBoolean, "false", kNoEffect},
      {"spark.sql.parquet.columnarReaderBatchSize", kInteger, "4096", kNoEffect},
      {"spark.sql.parquet.enableNestedColumnVectorizedReader", kBoolean, "true", kNoEffect},
      {"spark.sql.parquet.enableVectorizedReader", kBoolean, "true", kNoEffect},
      {"spark.sql.parquet.fieldId.read.ignoreMissing", kBoolean, "false", kHonoured},
      {"spark.sql.parquet.fieldId.write.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.parquet.filterPushdown", kBoolean, "true", kNoEffect},
      {"spark.sql.parquet.recordLevelFilter.enabled", kBoolean, "false", kNoEffect},

      // CSV
      {"spark.sql.csv.filterPushdown.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.csv.parser.columnPruning.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.legacy.csv.enableDateTimeParsingFallback", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.nullValueWrittenAsQuotedEmptyStringCsv", kBoolean, "false", kDefaultOnly},
      {"spark.sql.optimizer.enableCsvExpressionOptimization", kBoolean, "true", kNoEffect},

      // JSON and text
      {"cerium.hive.honourIgnoredProperties", kBoolean, "false", kHonoured},
      {"spark.sql.json.enableExactStringParsing", kBoolean, "true", kHonoured},
      {"spark.sql.json.enablePartialResults", kBoolean, "true", kDefaultOnly},
      {"spark.sql.json.filterPushdown.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.json.useUnsafeRow", kBoolean, "false", kNoEffect},
      {"spark.sql.legacy.json.allowEmptyString.enabled", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.json.enableDateTimeParsingFallback", kChoice, "", kKeptByCalls, "|TRUE|FALSE"},
      {"spark.sql.sources.binaryFile.maxLength", kInteger, "2147483647", kHonoured},

      // ORC and Avro
      {"spark.sql.avro.compression.codec", kString, "snappy", kHonoured},
      {"spark.sql.avro.datetimeRebaseModeInRead", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.avro.datetimeRebaseModeInWrite", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.avro.deflate.level", kInteger, "-1", kHonoured, "", -1},
      {"spark.sql.avro.filterPushdown.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.avro.xz.level", kInteger, "6", kHonoured, "", 1},
      {"spark.sql.avro.zstandard.bufferPool.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.avro.zstandard.level", kInteger, "3", kHonoured},
      {"spark.sql.hive.convertMetastoreOrc", kBoolean, "true", kHonoured},
      {"spark.sql.legacy.avro.allowIncompatibleSchema", kBoolean, "false", kDefaultOnly},
      {"spark.sql.legacy.replaceDatabricksSparkAvro.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.orc.aggregatePushdown", kBoolean, "false", kNoEffect},
      {"spark.sql.orc.columnarReaderBatchSize", kInteger, "4096", kNoEffect},
      {"spark.sql.orc.columnarWriterBatchSize", kInteger, "1024", kNoEffect},
      {"spark.sql.orc.compression.codec", kString, "zstd", kHonoured},
      {"spark.sql.orc.enableNestedColumnVectorizedReader", kBoolean, "true", kNoEffect},
      {"spark.sql.orc.enableVectorizedReader", kBoolean, "true", kNoEffect},
      {"spark.sql.orc.filterPushdown", kBoolean, "true", kHonoured},
      {"spark.sql.orc.impl", kChoice, "native", kNoEffect, "NATIVE|HIVE"},
      {"spark.sql.orc.mergeSchema", kBoolean, "false", kHonoured},
  };
  // clang-format on
}

std::vector<Setting> commandSettings() {
  using enum SettingType;
  using enum Support;
  // clang-format off
  return {
      // Tables
      {"spark.sql.catalog.spark_catalog.defaultDatabase", kString, "default", kHonoured},
      {"spark.sql.catalogImplementation", kString, "in-memory", kHonoured},
      {"spark.sql.sources.default", kString, "parquet", kHonoured},
      {"spark.sql.timeTravelVersionKey", kString, "versionAsOf", kHonoured},
      {"spark.sql.timeTravelTimestampKey", kString, "timestampAsOf", kHonoured},
      {"spark.sql.sources.bucketing.maxBuckets", kInteger, "100000", kHonoured, {}, 1},
      {"spark.sql.legacy.createHiveTableByDefault", kBoolean, "false", kHonoured},
      {"spark.databricks.delta.schema.autoMerge.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.iceberg.merge-schema", kBoolean, "false", kHonoured},
      {"spark.sql.defaultColumn.enabled", kBoolean, "true", kNoEffect},
      {"spark.sql.hive.manageFilesourcePartitions", kBoolean, "true", kNoEffect},
      {"spark.sql.hive.convertInsertingPartitionedTable", kBoolean, "true", kHonoured},
      {"spark.sql.hive.convertInsertingUnpartitionedTable", kBoolean, "true", kHonoured},
      {"spark.sql.hive.convertMetastoreCtas", kBoolean, "true", kNoEffect},
      {"spark.sql.hive.convertMetastoreInsertDir", kBoolean, "true", kNoEffect},
      {"spark.sql.hive.convertMetastoreParquet", kBoolean, "true", kHonoured},
      {"spark.sql.hive.gatherFastStats", kBoolean, "true", kNoEffect},
      {"spark.sql.hive.metastorePartitionPruning", kBoolean, "true", kNoEffect},

      // Views and descriptions
      {"spark.sql.runSQLOnFiles", kBoolean, "true", kHonoured},
      {"spark.sql.prioritizeOrdinalResolutionInSort.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.readSideCharPadding", kBoolean, "true", kHonoured},
      {"spark.sql.view.maxNestedViewDepth", kInteger, "100", kHonoured, {}, 1},
      {"spark.sql.legacy.viewSchemaBindingMode", kBoolean, "true", kHonoured},
      {"spark.sql.legacy.viewSchemaCompensation", kBoolean, "true", kHonoured},
      {"spark.sql.legacy.useCurrentConfigsForView", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.allowAutoGeneratedAliasForView", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.setCommandRejectsSparkCoreConfs", kBoolean, "true", kNoEffect},
      {"spark.sql.redaction.options.regex", kString, "(?i)url", kHonoured},
      {"spark.redaction.regex", kString, "(?i)secret|password|token|access[.]?key", kHonoured},

      // The cache and statistics
      {"spark.sql.defaultCacheStorageLevel", kChoice, "MEMORY_AND_DISK", kHonoured,
       "NONE|DISK_ONLY|DISK_ONLY_2|DISK_ONLY_3|MEMORY_ONLY|MEMORY_ONLY_2|MEMORY_ONLY_SER|"
       "MEMORY_ONLY_SER_2|MEMORY_AND_DISK|MEMORY_AND_DISK_2|MEMORY_AND_DISK_SER|"
       "MEMORY_AND_DISK_SER_2|OFF_HEAP"},
      {"spark.sql.inMemoryColumnarStorage.compressed", kBoolean, "true", kHonoured},
      {"spark.sql.inMemoryColumnarStorage.enableVectorizedReader", kBoolean, "true", kNoEffect},
      {"spark.sql.inMemoryColumnarStorage.partitionPruning", kBoolean, "true", kHonoured},
      {"spark.sql.optimizer.canChangeCachedPlanOutputPartitioning", kBoolean, "false", kNoEffect},
      {"spark.sql.cbo.planStats.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.statistics.fallBackToHdfs", kBoolean, "false", kNoEffect},
      {"spark.sql.statistics.histogram.enabled", kBoolean, "false", kNoEffect},
      {"spark.sql.statistics.histogram.numBins", kInteger, "254", kNoEffect},
      {"spark.sql.statistics.ndv.maxError", kDouble, "0.05", kHonoured},
      {"spark.sql.statistics.size.autoUpdate.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.statistics.updatePartitionStatsInAnalyzeTable.enabled", kBoolean, "false", kHonoured},

      // Scripts
      {"spark.sql.variable.substitute", kBoolean, "true", kHonoured},
      {"spark.sql.cli.print.header", kBoolean, "false", kHonoured},
      {"spark.ui.showConsoleProgress", kBoolean, "true", kHonoured},
      {"hive.cli.print.header", kBoolean, "false", kHonoured},
      {"hive.cli.errors.ignore", kBoolean, "false", kHonoured},
      {"cerium.write.overwriteAnyFile", kBoolean, "false", kHonoured},
  };
  // clang-format on
}

}  // namespace cerium
