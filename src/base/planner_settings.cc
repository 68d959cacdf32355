#include <absl/strings/strip.h>

#include <cstdlib>
#include <filesystem>

#include "base/setting_tables.h"

namespace cerium {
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

}  // namespace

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

}  // namespace cerium
