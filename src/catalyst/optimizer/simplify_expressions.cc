#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

bool isNeverTrue(const Expression& condition) {
  return isFalseLiteral(condition) || isNullLiteral(condition);
}

Rewrite dropDeadBranches(const CaseWhen& caseWhen) {
  std::vector<CaseWhen::Branch> branches;
  ExprPtr elseValue = caseWhen.elseValue;
  for (const CaseWhen::Branch& branch : caseWhen.branches) {
    if (isTrueLiteral(*branch.condition)) {
      elseValue = branch.value;
      break;
    }
    if (!isNeverTrue(*branch.condition)) branches.push_back(branch);
  }
  if (branches.size() == caseWhen.branches.size()) return kNoChange;
  if (branches.empty()) return elseValue ? elseValue : nullLiteral(caseWhen.dataType());
  return make<CaseWhen>(std::move(branches), elseValue);
}

Rewrite simplifySelfComparison(const BinaryComparison& comparison) {
  using enum ComparisonOp;
  if (comparison.op != kEqualNullSafe && comparison.nullable()) return kNoChange;
  if (!comparison.left->semanticEquals(*comparison.right)) return kNoChange;
  return booleanLiteral(comparison.op != kLess && comparison.op != kGreater);
}

Rewrite simplifyBooleanEquality(const ExprPtr& value, const Expression& other) {
  if (isTrueLiteral(other)) return value;
  if (isFalseLiteral(other)) return make<Not>(value);
  return kNoChange;
}

/// The text of a string literal, or nothing.
std::optional<std::string_view> textOf(const Expression& expression) {
  const auto* constant = expression.as<Literal>();
  if (constant == nullptr || constant->value.isNull()) return std::nullopt;
  return constant->value.asBytes();
}

Rewrite simplifyLike(const ScalarFunctionCall& like) {
  const std::optional<std::string_view> pattern = textOf(*like.arguments[1]);
  const std::optional<std::string_view> escape =
      like.arguments.size() > 2 ? textOf(*like.arguments[2]) : "\\";
  if (!pattern || !escape || pattern->contains(*escape)) return kNoChange;

  const size_t first = pattern->find_first_not_of('%');
  if (first == std::string_view::npos) return kNoChange;
  const std::string text(pattern->substr(first, pattern->find_last_not_of('%') + 1 - first));
  if (text.find_first_of("%_") != std::string::npos) return kNoChange;

  const Expressions arguments = {like.arguments[0], literal(Value::ofString(text))};
  const bool anyEnd = pattern->ends_with('%');
  if (first > 0) return call(anyEnd ? "contains" : "endswith", arguments, like.context);
  return anyEnd ? call("startswith", arguments, like.context) : equalTo(arguments[0], arguments[1]);
}

}  // namespace

/// Drops the branches of IF and CASE that no row can reach.
Rule simplifyConditionals() {
  return Rule::expressionsUp(
      "SimplifyConditionals",
      [](const If& choice) -> Rewrite {
        if (isTrueLiteral(*choice.predicate)) return choice.trueValue;
        if (isNeverTrue(*choice.predicate)) return choice.falseValue;
        if (choice.deterministic() && choice.trueValue->equals(*choice.falseValue)) {
          return choice.trueValue;
        }
        return kNoChange;
      },
      [](const CaseWhen& caseWhen) { return dropDeadBranches(caseWhen); });
}

/// Drops a cast to the type that its input already has.
Rule simplifyCasts() {
  return Rule::expressionsUp("SimplifyCasts", [](const Cast& cast) -> Rewrite {
    return cast.child->dataType() == cast.type ? cast.child : kNoChange;
  });
}

/// `a = a` is TRUE if `a` is never NULL, and `p = TRUE` is `p`.
Rule simplifyBinaryComparison() {
  return Rule::expressionsUp(
      "SimplifyBinaryComparison",
      [](const BinaryComparison& comparison) { return simplifySelfComparison(comparison); },
      [](const BinaryComparison& comparison) -> Rewrite {
        if (comparison.op != ComparisonOp::kEqual) return kNoChange;
        const Rewrite simpler = simplifyBooleanEquality(comparison.left, *comparison.right);
        return simpler ? simpler : simplifyBooleanEquality(comparison.right, *comparison.left);
      });
}

/// Drops repeats from the list of an IN. With one value left, it is an equality.
Rule optimizeIn() {
  return Rule::expressionsUp("OptimizeIn", [](const In& in) -> Rewrite {
    const ExpressionSet list(in.list);
    if (list.size() == 0) return booleanLiteral(false);
    if (list.size() == 1) return equalTo(in.value, in.list.front());
    if (list.size() == in.list.size()) return kNoChange;
    return make<In>(in.value, list.toVector());
  });
}

/// A LIKE with wildcards only at its ends is a test for a prefix, a suffix or a substring.
Rule likeSimplification() {
  return Rule::expressionsUp("LikeSimplification", [](const ScalarFunctionCall& like) -> Rewrite {
    return like.function->name() == "like" ? simplifyLike(like) : kNoChange;
  });
}

}  // namespace cerium
