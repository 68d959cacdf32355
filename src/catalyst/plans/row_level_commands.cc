#include "catalyst/plans/row_level_commands.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace cerium {
namespace {

std::string formatCondition(const ExprPtr& condition, Notation notation = Notation::kPlan) {
  return condition ? condition->format(notation) : "true";
}

}  // namespace

std::string Assignment::format(Notation notation) const {
  return fmt::format("{} = {}", key->format(notation), value->format(notation));
}

bool MergeAction::updates() const { return is<UpdateAction, UpdateStarAction>(); }

bool MergeAction::inserts() const { return is<InsertAction, InsertStarAction>(); }

std::string MergeAction::format(Notation notation) const {
  return fmt::format("{}({}{}{})", absl::AsciiStrToLower(nodeName()),
                     formatCondition(condition, notation), assignments.empty() ? "" : ", ",
                     formatAll(assignments, notation));
}

std::string DeleteFromTable::argString() const { return formatCondition(condition); }

std::string UpdateTable::argString() const {
  return fmt::format("{}, {}", formatList(assignments), formatCondition(condition));
}

std::string MergeIntoTable::argString() const {
  return fmt::format("{}, {}, {}, {}, {}", mergeCondition->toString(), formatList(matchedActions),
                     formatList(notMatchedActions), formatList(notMatchedBySourceActions),
                     withSchemaEvolution);
}

}  // namespace cerium
