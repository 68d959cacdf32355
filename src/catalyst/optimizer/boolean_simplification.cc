#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// Flattens an AND, whose `neutral` operand is TRUE, or an OR, whose neutral one is FALSE. Drops
/// neutral operands and repeats.
ExprPtr simplifyOperands(const Expressions& operands, bool neutral) {
  ExpressionSet kept;
  for (const ExprPtr& operand : operands) {
    if (!isTrueLiteral(*operand) && !isFalseLiteral(*operand)) {
      kept.insert(operand);
    } else if (isTrueLiteral(*operand) != neutral) {
      return operand;
    }
  }
  if (kept.size() == 0) return booleanLiteral(neutral);
  return neutral ? conjunction(kept.toVector()) : disjunction(kept.toVector());
}

/// `(a AND b) OR (a AND c)` is `a AND (b OR c)`. A factor that can throw stays behind its guards.
ExprPtr extractCommonFactors(const Or& disjuncts) {
  Expressions common = splitConjunctivePredicates(disjuncts.operands.front());
  std::erase_if(common, std::not_fn(isFreeToMove));
  for (const ExprPtr& disjunct : std::span(disjuncts.operands).subspan(1)) {
    const ExpressionSet factors(splitConjunctivePredicates(disjunct));
    std::erase_if(common, [&](const ExprPtr& factor) { return !factors.contains(factor); });
    if (common.empty()) return &disjuncts;
  }

  const ExpressionSet commonSet(common);
  Expressions remainders;
  for (const ExprPtr& disjunct : disjuncts.operands) {
    Expressions factors = splitConjunctivePredicates(disjunct);
    std::erase_if(factors, [&](const ExprPtr& factor) { return commonSet.contains(factor); });
    if (factors.empty()) return conjunction(std::move(common));
    remainders.push_back(conjunction(std::move(factors)));
  }
  return conjunction(concat(std::move(common), {disjunction(std::move(remainders))}));
}

std::optional<ComparisonOp> opposite(ComparisonOp op) {
  using enum ComparisonOp;
  switch (op) {
    case kLess:
      return kGreaterOrEqual;
    case kLessOrEqual:
      return kGreater;
    case kGreater:
      return kLessOrEqual;
    case kGreaterOrEqual:
      return kLess;
    default:
      return std::nullopt;
  }
}

/// NOT of the predicate, pushed as far in as it goes.
ExprPtr negate(const ExprPtr& predicate) {
  if (isTrueLiteral(*predicate) || isFalseLiteral(*predicate)) {
    return booleanLiteral(isFalseLiteral(*predicate));
  }
  if (const auto* negation = predicate->as<Not>()) return negation->child;
  if (const auto* test = predicate->as<IsNull>()) return make<IsNotNull>(test->child);
  if (const auto* test = predicate->as<IsNotNull>()) return make<IsNull>(test->child);
  if (const auto* comparison = predicate->as<BinaryComparison>()) {
    if (const std::optional<ComparisonOp> op = opposite(comparison->op)) {
      return make<BinaryComparison>(*op, comparison->left, comparison->right);
    }
  }
  if (!predicate->is<And, Or>()) return make<Not>(predicate);
  Expressions negated;
  for (const ExprPtr& operand : predicate->children()) negated.push_back(negate(operand));
  return predicate->is<And>() ? disjunction(std::move(negated)) : conjunction(std::move(negated));
}

}  // namespace

/// Applies the laws of logic that hold with NULL too. Pulling a common factor out of an OR can
/// uncover the key of a join.
Rule booleanSimplification() {
  return Rule::expressionsUp(
      "BooleanSimplification",
      [](const And& all) -> Rewrite {
        return simplifyOperands(splitConjunctivePredicates(&all), /*neutral=*/true);
      },
      [](const Or& any) -> Rewrite {
        const ExprPtr flat = simplifyOperands(splitDisjunctivePredicates(&any), /*neutral=*/false);
        return flat->is<Or>() ? extractCommonFactors(flat->to<Or>()) : flat;
      },
      [](const Not& negation) -> Rewrite { return negate(negation.child); });
}

}  // namespace cerium
