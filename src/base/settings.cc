#include "base/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <utility>
#include <vector>

#include "base/client_settings.h"
#include "base/error.h"
#include "base/python_settings.h"

namespace cerium {
namespace errors {
namespace {

Error invalidConfValue(std::string_view subclass, std::string_view key, std::string_view value,
                       std::string_view expected) {
  return {ErrorKind::kIllegalArgument,
          fmt::format("INVALID_CONF_VALUE.{}", subclass),
          fmt::format("The setting \"{}\" cannot be '{}'. It takes {}.", key, value, expected),
          {{"confName", std::string(key)}, {"confValue", std::string(value)}}};
}

}  // namespace
}  // namespace errors

namespace {

/// The zone that TZ names, or else the one that /etc/localtime links to.
std::string machineTimeZone() {
  const char* variable = std::getenv("TZ");  // NOLINT(concurrency-mt-unsafe)
  std::error_code ignored;
  const std::string name = variable != nullptr
                               ? std::string(absl::StripPrefix(variable, ":"))
                               : std::filesystem::read_symlink("/etc/localtime", ignored).string();
  constexpr std::string_view kFolder = "zoneinfo/";
  if (const size_t folder = name.rfind(kFolder); folder != std::string::npos) {
    return name.substr(folder + kFolder.size());
  }
  return name.empty() || name.starts_with('/') ? "UTC" : name;
}

constexpr std::string_view kPolicies = "EXCEPTION|LEGACY|CORRECTED";

/// Those that the planner and the engine read, with their close kin.
std::vector<Setting> mainSettings() {
  using enum SettingType;
  using enum Support;
  static const std::string kMachineTimeZone = machineTimeZone();
  // clang-format off
  return {
      {conf::kAnsiEnabled.key, kBoolean, "true", kHonoured},
      {"cerium.sparkDefaults", kChoice, "4.1", kHonoured, "3.5|4.1"},
      {conf::kCaseSensitive.key, kBoolean, "false", kHonoured},
      {conf::kSessionTimeZone.key, kString, kMachineTimeZone, kHonoured},
      {conf::kDoubleQuotedIdentifiers.key, kBoolean, "false", kHonoured},
      {conf::kEscapedStringLiterals.key, kBoolean, "false", kHonoured},
      {conf::kOrderByOrdinal.key, kBoolean, "true", kHonoured},
      {conf::kGroupByOrdinal.key, kBoolean, "true", kHonoured},
      {"spark.sql.legacy.setopsPrecedence.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.parser.havingWithoutGroupByAsWhere", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.ctePrecedencePolicy", kChoice, "CORRECTED", kHonoured, kPolicies},
      {"spark.sql.legacy.allowStarWithSingleTableIdentifierInCount", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.bangEqualsNot", kBoolean, "false", kHonoured},
      {"spark.sql.legacy.consecutiveStringLiterals.enabled", kBoolean, "false", kHonoured},
      {"spark.sql.charAsVarchar", kBoolean, "false", kHonoured},
      {conf::kAnalyzerMaxIterations.key, kInteger, "100", kHonoured, {}, 1},
      {conf::kOptimizerMaxIterations.key, kInteger, "100", kHonoured, {}, 1},
      {conf::kExcludedRules.key, kString, "", kHonoured},
      {conf::kJoinReorderEnabled.key, kBoolean, "true", kHonoured},
      {conf::kPlanValidation.key, kBoolean, "false", kHonoured},
      {conf::kAutoBroadcastJoinThreshold.key, kBytes, "10485760b", kHonoured},
      {conf::kShufflePartitions.key, kInteger, "200", kHonoured, {}, 1},
      // 0 stands for the number of threads.
      {"spark.sql.leafNodeDefaultParallelism", kInteger, "0", kHonoured, {}, 0},
      {conf::kRuntimeFilters.key, kBoolean, "true", kHonoured},
      {conf::kQuotedRegexColumnNames.key, kBoolean, "false", kHonoured},
      {conf::kGroupByAliases.key, kBoolean, "true", kHonoured},
      {conf::kLateralColumnAliases.key, kBoolean, "true", kHonoured},
      {"spark.sql.retainGroupColumns", kBoolean, "true", kHonoured},
      {"spark.sql.pivotMaxValues", kInteger, "10000", kHonoured},
      {"spark.sql.transposeMaxValues", kInteger, "500", kHonoured},
      {"spark.sql.selfJoinAutoResolveAmbiguity", kBoolean, "true", kHonoured},
      {"spark.sql.analyzer.failAmbiguousSelfJoin", kBoolean, "true", kHonoured},
      {conf::kCrossJoinEnabled.key, kBoolean, "true", kHonoured},
      {conf::kDisableHints.key, kBoolean, "false", kHonoured},
      {conf::kRecursionLevelLimit.key, kInteger, "100", kHonoured},
      {conf::kRecursionRowLimit.key, kInteger, "1000000", kHonoured},
      {conf::kConstraintPropagation.key, kBoolean, "true", kHonoured},
      {conf::kNestedSchemaPruning.key, kBoolean, "true", kHonoured},
      {conf::kWindowGroupLimitThreshold.key, kInteger, "1000", kHonoured, {}, -1},
      {conf::kPartitionPruning.key, kBoolean, "true", kHonoured},
      {conf::kPruneWithBroadcastOnly.key, kBoolean, "true", kHonoured},
      {conf::kBloomFilter.key, kBoolean, "true", kHonoured},
      {conf::kBloomFilterCreationSideThreshold.key, kBytes, "10MB", kHonoured},
      {conf::kBloomFilterApplicationSideThreshold.key, kBytes, "10GB", kHonoured},
      {conf::kMaxRuntimeFilters.key, kInteger, "10", kHonoured, {}, 0},
      {conf::kExchangeReuse.key, kBoolean, "true", kHonoured},
      {conf::kSubqueryReuse.key, kBoolean, "true", kHonoured},
      {conf::kRemoveRedundantProjects.key, kBoolean, "true", kHonoured},
      {conf::kRemoveRedundantSorts.key, kBoolean, "true", kHonoured},
      {conf::kMaterializeExchanges.key, kBoolean, "false", kHonoured},
      {conf::kForcedJoin.key, kChoice, "NONE", kHonoured, "NONE|BROADCAST|SHUFFLE_HASH|MERGE|SHUFFLE_REPLICATE_NL|NESTED_LOOP"},
      {conf::kPreferSortAggregate.key, kBoolean, "false", kHonoured},
      {conf::kMaxBatchRows.key, kInteger, "2048", kHonoured, {}, 1},
      {conf::kWarehousePath.key, kString, "spark-warehouse", kHonoured},
      {conf::kStoreAssignmentPolicy.key, kChoice, "ANSI", kHonoured, "ANSI|LEGACY|STRICT"},
      {conf::kPartitionOverwriteMode.key, kChoice, "STATIC", kHonoured, "STATIC|DYNAMIC"},
      {conf::kPartitionTypeInference.key, kBoolean, "true", kHonoured},
      {conf::kParquetCompression.key, kChoice, "snappy", kHonoured, "NONE|UNCOMPRESSED|SNAPPY|GZIP|LZO|BROTLI|LZ4|LZ4_RAW|ZSTD"},
      {conf::kMaxRecordsPerFile.key, kLong, "0", kHonoured},

      {"spark.sql.optimizer.pullOutNestedDataOuterRefExpressions.enabled", kBoolean, "true", kHonoured},
      {"spark.sql.optimizer.scalarSubqueryUseSingleJoin", kBoolean, "true", kHonoured},
      {"spark.sql.optimizer.decorrelateJoinPredicate.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.decorrelateInnerQuery.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.decorrelateLimit.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.decorrelateOffset.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.decorrelatePredicateSubqueriesInJoinPredicate.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.decorrelateSubqueryLegacyIncorrectCountHandling.enabled", kBoolean, "false", kDefaultOnly},
      {"spark.sql.optimizer.decorrelateExistsSubqueryLegacyIncorrectCountHandling.enabled", kBoolean, "false", kDefaultOnly},
      {"spark.sql.optimizer.decorrelateSetOps.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.optimizeUncorrelatedInSubqueriesInJoinCondition.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.optimizer.optimizeOneRowRelationSubquery", kBoolean, "true", kNoEffect},
      {"spark.sql.optimizer.optimizeOneRowRelationSubquery.alwaysInline", kBoolean, "true", kNoEffect},
  };
  // clang-format on
}

/// Those that change the types of values, or what functions make of them.
std::vector<Setting> expressionSettings() {
  using enum SettingType;
  using enum Support;
  // clang-format off
  return {
      {conf::kTimestampType.key, kChoice, "TIMESTAMP_LTZ", kKeptByCalls, "TIMESTAMP_LTZ|TIMESTAMP_NTZ"},
      {conf::kTimeTypeEnabled.key, kBoolean, "false", kKeptByCalls},
      {conf::kTimeParserPolicy.key, kChoice, "CORRECTED", kKeptByCalls, kPolicies},
      {conf::kAllowPrecisionLoss.key, kBoolean, "true", kKeptByCalls},
      {conf::kMapKeyDedupPolicy.key, kChoice, "EXCEPTION", kKeptByCalls, "EXCEPTION|LAST_WIN"},
      {"spark.sql.legacy.sizeOfNull", kBoolean, "true", kKeptByCalls},
      {"spark.sql.legacy.interval.enabled", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.allowHashOnMapType", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.truncateForEmptyRegexSplit", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.negativeIndexInArrayInsert", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.createEmptyCollectionUsingStringType", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.followThreeValuedLogicInArrayExists", kBoolean, "true", kDefaultOnly},
      {"spark.sql.legacy.allowNullComparisonResultInArraySort", kBoolean, "false", kDefaultOnly},
      {"spark.sql.legacy.disableMapKeyNormalization", kBoolean, "false", kDefaultOnly},
      {"spark.sql.function.concatBinaryAsString", kBoolean, "false", kKeptByCalls},
      {"spark.sql.function.eltOutputAsString", kBoolean, "false", kKeptByCalls},
      {"spark.sql.chunkBase64String.enabled", kBoolean, "true", kKeptByCalls},
      {"spark.sql.legacy.javaCharsets", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.codingErrorAction", kBoolean, "false", kKeptByCalls},
      {"spark.sql.icu.caseMappings.enabled", kBoolean, "true", kDefaultOnly},
      {"spark.sql.columnNameOfCorruptRecord", kString, "_corrupt_record", kKeptByCalls},
      {"spark.sql.jsonGenerator.ignoreNullFields", kBoolean, "true", kKeptByCalls},
      {"spark.sql.files.supportSecondOffsetFormat", kBoolean, "true", kDefaultOnly},
      // Results are printed as UTF-8 unless this has been set.
      {"spark.sql.binaryOutputStyle", kChoice, "HEX_DISCRETE", kKeptByCalls, "UTF-8|BASIC|BASE64|HEX|HEX_DISCRETE"},
      {"spark.sql.variant.allowDuplicateKeys", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.allowParameterlessCount", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.percentileDiscCalculation", kBoolean, "false", kKeptByCalls},
      {"spark.sql.legacy.statisticalAggregate", kBoolean, "false", kKeptByCalls},
  };
  // clang-format on
}

/// Those of files and their formats.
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

/// Those of tables and commands.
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

/// Those that are refused at another value, and those that have no effect.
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

/// Those that the jobs of a cluster set, and that nothing here reads.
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

std::vector<Setting> makeTable() {
  std::vector<Setting> table = mainSettings();
  table.append_range(expressionSettings());
  table.append_range(sourceSettings());
  table.append_range(commandSettings());
  table.append_range(otherSettings());
  table.append_range(clientSettings());
  table.append_range(pythonSettings());
  table.append_range(productionSettings());
  return table;
}

/// A time such as `500`, `2S` or `5MIN`, in milliseconds. Nothing if the text is not one.
std::optional<int64_t> parseDuration(std::string_view word) {
  static const std::map<std::string_view, int64_t> kUnits = {
      {"", 1},         {"MS", 1},        {"S", 1000},      {"M", 60'000},
      {"MIN", 60'000}, {"H", 3'600'000}, {"D", 86'400'000}};
  // Clocks count nanoseconds, and would overflow on a longer time.
  constexpr int64_t kCentury = int64_t{36'500} * 86'400'000;
  const size_t numDigits = word.find_last_of("0123456789") + 1;
  const auto unit = kUnits.find(word.substr(numDigits));
  int64_t count = 0;
  if (unit == kUnits.end() || !absl::SimpleAtoi(word.substr(0, numDigits), &count)) return {};
  return std::clamp(count, -kCentury / unit->second, kCentury / unit->second) * unit->second;
}

}  // namespace

ConfValue Setting::parse(std::string_view text) const {
  const auto invalid = [&](std::string_view subclass, std::string_view expected) {
    return errors::invalidConfValue(subclass, key, text, expected);
  };
  std::string word = absl::AsciiStrToUpper(absl::StripAsciiWhitespace(text));
  switch (type) {
    case SettingType::kBoolean:
      if (key.starts_with("hive.")) return word == "TRUE";  // Hive takes any other word for false.
      if (word != "TRUE" && word != "FALSE") throw invalid("TYPE_MISMATCH", "true or false");
      return word == "TRUE";
    case SettingType::kInteger:
    case SettingType::kLong: {
      int64_t number = 0;
      if (!absl::SimpleAtoi(word, &number) ||
          (type == SettingType::kInteger && !std::in_range<int32_t>(number))) {
        throw invalid("TYPE_MISMATCH", "an integer");
      }
      if (number < minimum) throw invalid("REQUIREMENT", fmt::format("{} or more", *minimum));
      return number;
    }
    case SettingType::kBytes:
      if (const std::optional<int64_t> size = parseByteSize(word)) return *size;
      throw invalid("TYPE_MISMATCH", "a size, such as 512k or 2g");
    case SettingType::kDuration: {
      const std::optional<int64_t> time = parseDuration(word);
      if (!time) throw invalid("TYPE_MISMATCH", "a time, such as 500ms or 2s");
      if (time < minimum) throw invalid("REQUIREMENT", fmt::format("{}ms or more", *minimum));
      return *time;
    }
    case SettingType::kDouble: {
      double number = 0;
      if (!absl::SimpleAtod(word, &number)) throw invalid("TYPE_MISMATCH", "a number");
      return number;
    }
    case SettingType::kChoice:
      for (const std::string_view choice : absl::StrSplit(choices, '|')) {
        if (choice == word) return word;
      }
      throw invalid("OUT_OF_RANGE_OF_OPTIONS",
                    "one of " + absl::StrReplaceAll(choices, {{"|", ", "}}));
    case SettingType::kString:
      return std::string(text);
  }
  std::unreachable();
}

std::span<const Setting> allSettings() {
  static const std::vector<Setting> kTable = makeTable();
  return kTable;
}

bool isLegacySwitch(std::string_view key) { return key.starts_with("spark.sql.legacy."); }

std::optional<int64_t> parseByteSize(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  std::string_view digits = absl::StripSuffix(lower, "b");
  int shift = 0;
  constexpr std::string_view kUnits = "kmgtp";
  if (!digits.empty() && kUnits.contains(digits.back())) {
    shift = 10 * (static_cast<int>(kUnits.find(digits.back())) + 1);
    digits.remove_suffix(1);
  }
  if (int64_t whole = 0; shift == 0) {
    return absl::SimpleAtoi(digits, &whole) ? std::optional(whole) : std::nullopt;
  }
  double number = 0;
  if (!absl::SimpleAtod(digits, &number)) return std::nullopt;
  const double bytes = std::ldexp(number, shift);
  return std::abs(bytes) < 0x1p63 ? std::optional(static_cast<int64_t>(bytes)) : std::nullopt;
}

}  // namespace cerium
