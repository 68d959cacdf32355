// SET and RESET.

#include "base/settings.h"

#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "base/log.h"
#include "base/static_settings.h"
#include "commands/listing.h"

namespace cerium {
namespace {

/// Hadoop's number of reducers is the number of partitions of a shuffle. Hive's scripts set one
/// below 1 to leave the choice to the engine, and that is only stored.
std::string_view sparkKeyFor(std::string_view key, const std::optional<std::string>& value) {
  if (int count = 0; value && (!absl::SimpleAtoi(*value, &count) || count < 1)) return key;
  const bool countsReducers =
      key == "mapred.reduce.tasks" || (value && key == "mapreduce.job.reduces");
  return countsReducers ? conf::kShufflePartitions.key : key;
}

std::string_view describe(Support support) {
  switch (support) {
    case Support::kHonoured:
    case Support::kKeptByCalls:
      return "Honoured.";
    case Support::kNoEffect:
      return "Accepted, without effect.";
    case Support::kDefaultOnly:
      return "Only the default is supported.";
  }
  std::unreachable();
}

CommandRows listKnownSettings(const SqlConf& conf) {
  std::vector<Setting> settings(allSettings().begin(), allSettings().end());
  std::ranges::sort(settings, {}, &Setting::key);
  Redactor redact(conf);
  CommandRows rows;
  for (const Setting& each : settings) {
    rows.push_back(textRow(
        {each.key, redact(each.key, *conf.getString(each.key)), describe(each.support), ""}));
  }
  return rows;
}

CommandRows listSettings(const SqlConf& conf) {
  Redactor redact(conf);
  CommandRows rows;
  for (const auto& [key, value] : conf.all()) rows.push_back(textRow({key, redact(key, value)}));
  return rows;
}

CommandRows set(const SetCommand& command, CommandContext& context) {
  const SqlConf& conf = context.conf();
  if (command.verbose()) return listKnownSettings(conf);
  if (!command.key) return listSettings(conf);
  const std::string_view key = sparkKeyFor(*command.key, command.value);
  if (!command.value) {
    return {textRow({key, Redactor(conf)(key, conf.getString(key).value_or("<undefined>"))})};
  }
  // `SET hivevar:x` defines the variable x.
  const std::string_view name = absl::StripPrefix(key, "hivevar:");
  context.setConf(name, *command.value);
  if (const auto warning = staticSettingWarning(name, *command.value)) logWarning(*warning);
  return {textRow({key, *command.value})};
}

CommandRows reset(const ResetCommand& command, CommandContext& context) {
  context.resetConf(command.key);
  return {};
}

}  // namespace

std::vector<RunnableCommand> settingCommands() {
  return {RunnableCommand(set), RunnableCommand(reset)};
}

}  // namespace cerium
