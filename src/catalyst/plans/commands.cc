#include "catalyst/plans/commands.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium {

Schema textColumns(std::initializer_list<const char*> names) {
  Schema schema;
  for (const char* name : names) schema.push_back({name, kStringType, false});
  return schema;
}

std::string Command::simpleString() const {
  return analyzesItself() ? QueryPlan::simpleString() : LogicalPlan::simpleString();
}

Schema ExplainCommand::resultSchema() const { return {{"plan", kStringType}}; }

std::string ExplainCommand::argString() const {
  return mode == ExplainMode::kExtended ? "ExtendedMode" : "SimpleMode";
}

Schema SetCommand::resultSchema() const {
  return verbose() ? textColumns({"key", "value", "meaning", "Since version"})
                   : textColumns({"key", "value"});
}

std::string SetCommand::argString() const {
  if (!key) return {};
  return fmt::format("({},{})", *key, value ? fmt::format("Some({})", *value) : "None");
}

std::string CreateViewCommand::argString() const {
  return fmt::format("{}, {}, LocalTempView", quoteIdentifier(name), replace);
}

std::string CreateTempViewUsing::argString() const {
  return fmt::format("{}, {}, {}", quoteIdentifier(name), replace, provider);
}

std::string DropView::argString() const {
  return fmt::format("{}, {}", quoteNameParts(name), ifExists);
}

}  // namespace cerium
