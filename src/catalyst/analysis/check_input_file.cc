#include "catalyst/analysis/check_input_file.h"

#include <fmt/format.h>

#include "catalyst/expressions/function_call.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

/// How many files have a share in one row of the plan.
size_t countSources(const LogicalPlan& plan) {
  size_t count = plan.is<SourceRelation>() ? 1 : 0;
  for (const PlanPtr& child : plan.children()) {
    count = plan.is<Union>() ? std::max(count, countSources(*child)) : count + countSources(*child);
  }
  return count;
}

}  // namespace

void checkInputFileCalls(const LogicalPlan& plan) {
  for (const ExprPtr& expression : plan.expressions()) {
    if (expression->deterministic()) continue;
    expression->forEach<ScalarFunctionCall>([&](const ScalarFunctionCall& call) {
      if (!std::ranges::contains(kInputFileFunctions, call.function->name()) ||
          countSources(plan) < 2) {
        return;
      }
      throw Error(ErrorKind::kAnalysis, "MULTI_SOURCES_UNSUPPORTED_FOR_EXPRESSION",
                  fmt::format("{} cannot tell which table's file it is asked for. Call it below "
                              "the join, or use a table's _metadata.",
                              call.sql()),
                  {{"expr", fmt::format("\"{}\"", call.sql())}})
          .at(call.origin());
    });
  }
}

}  // namespace cerium
