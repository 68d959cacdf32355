#include "sources/delta/delta_configs.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "sources/delta/schema_errors.h"
#include "types/interval_text.h"

namespace cerium::delta {
namespace {

enum class ConfigType : uint8_t { kBoolean, kNumber, kInterval, kChoice, kText };

struct KnownConfig {
  /// After `delta.`.
  std::string_view name;
  ConfigType type;
  std::string_view defaultValue;
  /// Of a number.
  int64_t minimum = 0;
  int64_t maximum = INT32_MAX;
  /// Of a choice, with `|` between them.
  std::string_view choices;
};

constexpr KnownConfig booleanConfig(std::string_view name, bool byDefault = false) {
  return {name, ConfigType::kBoolean, byDefault ? "true" : "false"};
}

constexpr KnownConfig choiceConfig(std::string_view name, std::string_view choices) {
  return {name, ConfigType::kChoice, choices.substr(0, choices.find('|')), 0, 0, choices};
}

constexpr std::string_view kDeltaPrefix = "delta.";

constexpr std::array kKnownConfigs = {
    booleanConfig("appendOnly"),
    booleanConfig("autoOptimize"),
    choiceConfig("autoOptimize.autoCompact", "false|true"),
    booleanConfig("autoOptimize.optimizeWrite"),
    booleanConfig("checkpoint.writeStatsAsJson", true),
    booleanConfig("checkpoint.writeStatsAsStruct"),
    KnownConfig{"checkpointInterval", ConfigType::kNumber, "10", 1},
    choiceConfig("checkpointPolicy", "classic|v2"),
    KnownConfig{"checkpointRetentionDuration", ConfigType::kInterval, "2 days"},
    KnownConfig{"columnMapping.maxColumnId", ConfigType::kNumber, "0"},
    choiceConfig("columnMapping.mode", "none|name|id"),
    booleanConfig("compatibility.symlinkFormatManifest.enabled"),
    KnownConfig{"dataSkippingNumIndexedCols", ConfigType::kNumber, "32", -1},
    KnownConfig{"dataSkippingStatsColumns", ConfigType::kText},
    KnownConfig{"dataSkippingStringPrefixLength", ConfigType::kNumber, "32"},
    KnownConfig{"deletedFileRetentionDuration", ConfigType::kInterval, "1 week"},
    KnownConfig{"dropFeatureTruncateHistory.retentionDuration", ConfigType::kInterval, "1 day"},
    booleanConfig("enableChangeDataFeed"),
    booleanConfig("enableDeletionVectors"),
    booleanConfig("enableExpiredLogCleanup", true),
    booleanConfig("enableFullRetentionRollback", true),
    booleanConfig("enableIcebergCompatV1"),
    booleanConfig("enableIcebergCompatV2"),
    booleanConfig("enableIcebergCompatV3"),
    booleanConfig("enableInCommitTimestamps"),
    booleanConfig("enableMaterializePartitionColumnsFeature"),
    booleanConfig("enableRowTracking"),
    booleanConfig("enableTypeWidening"),
    booleanConfig("enableVariantShredding"),
    KnownConfig{"inCommitTimestampEnablementTimestamp", ConfigType::kNumber, "0", 0, INT64_MAX},
    KnownConfig{"inCommitTimestampEnablementVersion", ConfigType::kNumber, "0", 0, INT64_MAX},
    choiceConfig("isolationLevel", "Serializable"),
    KnownConfig{"logRetentionDuration", ConfigType::kInterval, "30 days"},
    KnownConfig{"minReaderVersion", ConfigType::kNumber, "1", 1, 3},
    KnownConfig{"minWriterVersion", ConfigType::kNumber, "2", 1, 7},
    KnownConfig{"parquet.compression.codec", ConfigType::kText},
    choiceConfig("parquet.format.version", "1.0.0|2.12.0"),
    booleanConfig("randomizeFilePrefixes"),
    KnownConfig{"randomPrefixLength", ConfigType::kNumber, "2", 1, 255},
    KnownConfig{"sampleRetentionDuration", ConfigType::kInterval, "7 days"},
    KnownConfig{"setTransactionRetentionDuration", ConfigType::kInterval},
    KnownConfig{"universalFormat.enabledFormats", ConfigType::kText},
    booleanConfig("writePartitionColumnsToParquet"),
};

const KnownConfig* findConfig(std::string_view key) {
  if (!absl::StartsWithIgnoreCase(key, kDeltaPrefix)) return nullptr;
  const auto* found = std::ranges::find_if(kKnownConfigs, [&](const KnownConfig& config) {
    return absl::EqualsIgnoreCase(config.name, key.substr(kDeltaPrefix.size()));
  });
  return found == kKnownConfigs.end() ? nullptr : found;
}

std::optional<int64_t> parseIntervalMillis(std::string_view text) {
  constexpr int64_t kMillisPerDay = 86'400'000;
  const auto parsed = parseMultiUnitInterval(text);
  if (!parsed || parsed->value.months != 0) return std::nullopt;
  const int64_t millis = (parsed->value.days * kMillisPerDay) + (parsed->value.micros / 1000);
  return millis >= 0 ? std::optional(millis) : std::nullopt;
}

ConfValue parseConfig(const KnownConfig& config, std::string_view text) {
  const auto expected = [&](std::string_view what) {
    return errors::invalidPropertyValue(fmt::format("{}{}", kDeltaPrefix, config.name), text, what);
  };
  const auto is = [&](std::string_view word) { return absl::EqualsIgnoreCase(text, word); };
  int64_t number = 0;
  switch (config.type) {
    case ConfigType::kBoolean:
      if (is("true") || is("false")) return is("true");
      throw expected("true or false");
    case ConfigType::kNumber:
      if (absl::SimpleAtoi(text, &number) && number >= config.minimum && number <= config.maximum) {
        return number;
      }
      throw expected(fmt::format("a number from {} to {}", config.minimum, config.maximum));
    case ConfigType::kInterval:
      if (const std::optional<int64_t> millis = parseIntervalMillis(text)) return *millis;
      throw expected("an interval without months or years, such as '2 weeks'");
    case ConfigType::kChoice:
      for (const std::string_view choice : absl::StrSplit(config.choices, '|')) {
        if (is(choice)) return std::string(text);
      }
      throw expected(fmt::format("one of {}", config.choices));
    case ConfigType::kText:
      break;
  }
  return std::string(text);
}

}  // namespace

template <class T>
T DeltaConfig<T>::from(const Properties& configuration) const {
  const KnownConfig* config = findConfig(key);
  require(config != nullptr, "A Delta property is not in the table of them");
  const auto set = configuration.find(std::string(key));
  return std::get<T>(
      parseConfig(*config, set == configuration.end() ? config->defaultValue : set->second));
}

template struct DeltaConfig<bool>;
template struct DeltaConfig<int64_t>;
template struct DeltaConfig<std::string>;

std::string normalizeConfigKey(std::string_view key) {
  if (const KnownConfig* config = findConfig(key)) {
    return fmt::format("{}{}", kDeltaPrefix, config->name);
  }
  if (absl::StartsWithIgnoreCase(key, kFeaturePrefix)) {
    return fmt::format("{}{}", kFeaturePrefix, key.substr(kFeaturePrefix.size()));
  }
  const bool isConstraint = absl::StartsWithIgnoreCase(key, kConstraintPrefix);
  return isConstraint ? absl::AsciiStrToLower(key) : std::string(key);
}

Properties validateConfigurations(const Properties& properties, const SqlConf& conf) {
  Properties validated;
  for (const auto& [spelling, value] : properties) {
    const std::string key = normalizeConfigKey(spelling);
    if (key == configs::kMaxColumnId.key) throw errors::cannotModifyTableProperty(key);
    if (const KnownConfig* config = findConfig(key)) {
      parseConfig(*config, value);
    } else if (absl::StartsWithIgnoreCase(key, kDeltaPrefix) && !key.starts_with(kFeaturePrefix) &&
               !key.starts_with(kConstraintPrefix) &&
               !deltaFlag(conf, "allowArbitraryProperties.enabled", false)) {
      throw errors::unknownConfiguration(key);
    }
    validated[key] = value;
  }
  return validated;
}

Properties mergeGlobalConfigs(Properties properties, const SqlConf& conf) {
  constexpr std::string_view kPrefix = "spark.databricks.delta.properties.defaults.";
  Properties defaults;
  for (const auto& [setting, value] : conf.all()) {
    if (!setting.starts_with(kPrefix)) continue;
    const std::string key = fmt::format("{}{}", kDeltaPrefix, setting.substr(kPrefix.size()));
    if (findConfig(key) != nullptr || key.starts_with(kFeaturePrefix)) defaults[key] = value;
  }
  properties.merge(validateConfigurations(defaults, conf));
  return properties;
}

bool hasExpired(const SetTransaction& transaction, const Properties& configuration) {
  if (!configs::kTransactionRetention.isSetIn(configuration)) return false;
  return transaction.lastUpdated.value_or(0) <=
         currentTimeMillis() - configs::kTransactionRetention.from(configuration);
}

std::optional<std::string> deltaSetting(const SqlConf& conf, std::string_view name) {
  const auto found = conf.all().find(fmt::format("spark.databricks.delta.{}", name));
  return found == conf.all().end() ? std::nullopt : std::optional(found->second);
}

bool deltaFlag(const SqlConf& conf, std::string_view name, bool byDefault) {
  const std::optional<std::string> text = deltaSetting(conf, name);
  return text ? absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(*text), "true") : byDefault;
}

}  // namespace cerium::delta
