#include "catalyst/expressions/runtime_replaceable.h"

#include <fmt/format.h>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/fresh_ids.h"

namespace cerium {
namespace {

/// Nested calls double an argument at each level, so the size of what is copied has a bound.
constexpr int kMaxCopiedNodes = 20'000;

/// A second copy of an expression. Its subqueries may become joins, so they need ids of their own.
ExprPtr anotherCopyOf(const ExprPtr& expression) {
  if (!expression->deterministic()) {
    throw errors::notImplemented("a nondeterministic argument that a function reads twice");
  }
  int numNodes = 0;
  if (expression->exists([&](const Expression&) { return ++numNodes > kMaxCopiedNodes; })) {
    throw errors::notImplemented(fmt::format(
        "an argument of more than {} operations that a function reads twice", kMaxCopiedNodes));
  }
  if (!mayContainSubquery(*expression)) return expression;
  const auto renew = []<class Subquery>(const Subquery& subquery) -> Rewrite {
    return subquery.with([](Subquery& copy) {
      copy.plan = withFreshIds(copy.plan);
      copy.exprId = newExprId();
    });
  };
  return expression->transformUp([&](const ScalarSubquery& each) { return renew(each); },
                                 [&](const Exists& each) { return renew(each); },
                                 [&](const InSubquery& each) { return renew(each); });
}

}  // namespace

ExprPtr RuntimeReplaceable::replacement() const {
  std::vector<bool> used(arguments.size());
  return definition->transformUp([&](const ArgumentRef& reference) -> Rewrite {
    const ExprPtr& argument = arguments[reference.index];
    if (used[reference.index]) return anotherCopyOf(argument);
    used[reference.index] = true;
    return argument;
  });
}

std::string RuntimeReplaceable::format(Notation notation) const {
  if (!isInfix) return fmt::format("{}({})", name, formatAll(arguments, notation));
  return fmt::format("{} {} {}", arguments[0]->format(notation), name,
                     arguments[1]->format(notation));
}

bool RuntimeReplaceable::inferFoldable() const {
  return std::ranges::all_of(arguments, [](const ExprPtr& each) { return each->foldable(); });
}

std::string ArgumentRef::format(Notation /*notation*/) const {
  return fmt::format("argument({})", index);
}

Expressions argumentRefs(const Expressions& arguments) {
  Expressions references;
  for (const ExprPtr& argument : arguments) {
    references.push_back(
        argument->is<Literal>()
            ? argument
            : make<ArgumentRef>(references.size(), argument->dataType(), argument->nullable()));
  }
  return references;
}

}  // namespace cerium
