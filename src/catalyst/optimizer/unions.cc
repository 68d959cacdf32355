#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// The select list for an input of a union after the first. Its columns are new ones.
Expressions forLaterInput(const Expressions& selectList, const Substitution& columns) {
  Expressions result;
  for (const ExprPtr& entry : selectList) {
    const ExprPtr value = substitute(stripAlias(entry), columns);
    const auto* alias = entry->as<Alias>();
    result.push_back(alias ? ExprPtr(make<Alias>(value, alias->name)) : value);
  }
  return result;
}

}  // namespace

Rule combineUnions() {
  return Rule::bottomUp("CombineUnions", [](const Union& all) -> Rewrite {
    Plans inputs;
    for (const PlanPtr& input : all.inputs) {
      const auto* nested = input->as<Union>();
      inputs = concat(std::move(inputs), nested ? nested->inputs : Plans{input});
    }
    if (inputs.size() == all.inputs.size()) return kNoChange;
    return make<Union>(std::move(inputs));
  });
}

/// Computes a projection in each input of a union, where it can merge with the input's own.
Rule pushProjectionThroughUnion() {
  return Rule::topDown(
      "PushProjectionThroughUnion", [](const Project& project, const Union& all) -> Rewrite {
        for (const ExprPtr& entry : project.projectList) {
          if (!entry->deterministic() || entry->contains<ScalarSubquery>()) return kNoChange;
        }
        Plans inputs;
        for (const PlanPtr& input : all.inputs) {
          const Substitution columns = byPosition(all.output(), toExpressions(input->output()));
          inputs.emplace_back(
              make<Project>(inputs.empty() ? substituteInSelectList(project.projectList, columns)
                                           : forLaterInput(project.projectList, columns),
                            input));
        }
        return make<Union>(std::move(inputs));
      });
}

}  // namespace cerium
