#include "base/sql_conf.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "base/older_defaults.h"
#include "base/settings.h"

namespace cerium {
namespace {

std::string conditionOfSetting(std::string_view key, std::string_view value) {
  try {
    SqlConf().set(key, value);
    return "";
  } catch (const Error& error) {
    return error.condition();
  }
}

TEST(SqlConf, GivesWhatWasSetAndElseTheDefault) {
  SqlConf conf;
  conf.set(conf::kAutoBroadcastJoinThreshold.key, "2KB");
  EXPECT_EQ(conf.get(conf::kAutoBroadcastJoinThreshold), 2048);
  EXPECT_EQ(conf.getString(conf::kAutoBroadcastJoinThreshold.key), "2KB");
  conf.unset(conf::kAutoBroadcastJoinThreshold.key);
  EXPECT_EQ(conf.get(conf::kAutoBroadcastJoinThreshold), 10 << 20);
  EXPECT_EQ(conf.getString("my.key"), std::nullopt);
}

TEST(SqlConf, GivesOlderDefaultsToWhatIsNotSet) {
  SqlConf conf;
  conf.set(conf::kTimeParserPolicy.key, "LEGACY");
  conf.set(kSparkDefaults.key, "3.5");
  EXPECT_FALSE(conf.get(conf::kAnsiEnabled));
  EXPECT_EQ(conf.getString(conf::kAnsiEnabled.key), "false");
  EXPECT_EQ(conf.get(conf::kTimeParserPolicy), "LEGACY");
  conf.unset(conf::kTimeParserPolicy.key);
  EXPECT_EQ(conf.keptByCalls().get(conf::kTimeParserPolicy), "EXCEPTION");
  conf.unset(kSparkDefaults.key);
  EXPECT_TRUE(conf.get(conf::kAnsiEnabled));
}

TEST(SqlConf, HonoursEachOlderDefault) {
  for (const auto& [key, value] : defaultsOfSpark35()) {
    const Setting* setting = findSetting(key);
    ASSERT_NE(setting, nullptr) << key;
    EXPECT_NE(setting->parse(value), setting->parse(setting->defaultValue)) << key;
    EXPECT_EQ(conditionOfSetting(key, value), "") << key;
  }
}

TEST(SqlConf, RefusesOnlyWhatWouldChangeAnswers) {
  const std::string refused = "UNSUPPORTED_FEATURE.NOT_IMPLEMENTED";
  EXPECT_EQ(conditionOfSetting("spark.sql.storeAssignmentPolicy", "legacy"), "");
  EXPECT_EQ(conditionOfSetting("spark.sql.legacy.decimal.retainFractionDigitsOnTruncate", "true"),
            refused);
  EXPECT_EQ(conditionOfSetting("spark.sql.legacy.interval.enabled", "false"), "");
  EXPECT_EQ(conditionOfSetting("spark.sql.adaptive.enabled", "false"), "");
  EXPECT_EQ(conditionOfSetting("spark.sql.allowNamedFunctionArguments", "false"), "");
  EXPECT_EQ(conditionOfSetting("my.key", "anything"), "");
}

TEST(SqlConf, TakesWhatTheTypeOfASettingHolds) {
  EXPECT_EQ(conditionOfSetting(conf::kMaxRecordsPerFile.key, "5000000000"), "");
  EXPECT_EQ(conditionOfSetting(conf::kShufflePartitions.key, "5000000000"),
            "INVALID_CONF_VALUE.TYPE_MISMATCH");
  EXPECT_EQ(conditionOfSetting("hive.cli.print.header", "1"), "");
}

TEST(SqlConf, ReadsByteSizes) {
  EXPECT_EQ(parseByteSize("512"), 512);
  EXPECT_EQ(parseByteSize("-1"), -1);
  EXPECT_EQ(parseByteSize("1.5g"), int64_t{3} << 29);
  for (const char* text : {"", "b", "mb", "1x", "1.5", "nanm", "99999999p"}) {
    EXPECT_EQ(parseByteSize(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace cerium
