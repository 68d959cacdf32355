#include "functions/function.h"

#include <absl/strings/match.h>

#include "base/hash.h"
#include "base/sql_conf.h"

namespace cerium {

EvalContext EvalContext::from(const SqlConf& conf) {
  return {.mode = conf.get(conf::kAnsiEnabled) ? EvalMode::kAnsi : EvalMode::kLegacy,
          .timeZone = conf.get(conf::kSessionTimeZone),
          .lastMapKeyWins = absl::EqualsIgnoreCase(conf.get(conf::kMapKeyDedupPolicy), "LAST_WIN")};
}

uint64_t EvalContext::hash() const {
  return combineHashes(hashBytes(timeZone), std::to_underlying(mode));
}

void Accumulator::mergeGroups(std::span<const GroupId> from, std::span<const GroupId> into) {
  for (size_t i = 0; i < from.size(); ++i) merge(state(from[i], 1), Selection::all(1), &into[i]);
}

}  // namespace cerium
