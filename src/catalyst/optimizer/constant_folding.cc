#include "base/ambient_memory.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// Adds the column and its value, if `conjunct` is the first to fix one.
bool addConstant(const Expression& conjunct, Substitution& constants) {
  const BinaryComparison* equality = asEquality(conjunct);
  if (equality == nullptr) return false;
  const bool literalFirst = equality->left->is<Literal>();
  const auto* column = (literalFirst ? equality->right : equality->left)->as<AttributeReference>();
  const ExprPtr& value = literalFirst ? equality->left : equality->right;
  if (column == nullptr || !value->is<Literal>()) return false;
  // 0.0 equals -0.0, and yet they can be told apart.
  if (column->type.isFloatingPoint() || column->type.isNested()) return false;
  return constants.emplace(column->exprId, value).second;
}

Rewrite simplifyCoalesce(const Coalesce& coalesce) {
  Expressions operands;
  for (const ExprPtr& operand : coalesce.operands) {
    if (!isNullLiteral(*operand)) operands.push_back(operand);
    if (!operand->nullable()) break;
  }
  if (operands.empty()) return nullLiteral(coalesce.dataType());
  if (operands.size() == 1) return operands.front();
  if (operands.size() == coalesce.operands.size()) return kNoChange;
  return make<Coalesce>(std::move(operands));
}

/// `count(a)` need not read a column that is never NULL.
Rewrite simplifyCount(const AggregateExpression& call) {
  const auto isNeverNull = [](const ExprPtr& argument) {
    return argument->is<AttributeReference>() && !argument->nullable();
  };
  if (call.function->name() != "count" || call.isDistinct ||
      !std::ranges::all_of(call.arguments, isNeverNull)) {
    return kNoChange;
  }
  return call.with([](AggregateExpression& copy) { copy.arguments = {literal(Value::ofInt(1))}; });
}

}  // namespace

/// Computes what depends on no row. What fails stays as it is, to fail if a row ever reaches it.
Rule constantFolding() {
  return Rule::expressionsDown("ConstantFolding", [](const Expression& expression) -> Rewrite {
    if (!expression.foldable() || expression.is<Literal>()) return kNoChange;
    // A long array is better left in vectors than boxed in a plan.
    constexpr size_t kMaxBytes = 256 << 10;
    const AmbientMemory budget(std::make_shared<MemoryTracker>("folding", nullptr, kMaxBytes));
    try {
      return literal(evaluateConstant(expression));
    } catch (const Error&) {
      return kNoChange;
    }
  });
}

/// `a = 5 AND b > a + 3` becomes `a = 5 AND b > 5 + 3`. Keys of joins stay as they are.
Rule constantPropagation() {
  return Rule::bottomUp("ConstantPropagation", [](const Filter& filter) -> Rewrite {
    Expressions conjuncts = splitConjunctivePredicates(filter.condition);
    Substitution constants;
    std::vector<ExprPtr*> targets;
    for (ExprPtr& conjunct : conjuncts) {
      if (addConstant(*conjunct, constants)) continue;
      if (!conjunct->is<BinaryComparison>() || mayBeJoinKey(conjunct)) continue;
      // Only the conjuncts before one that can throw are known to hold for the rows that it sees.
      if (conjunct->canThrow()) {
        conjunct = substitute(conjunct, constants);
      } else {
        targets.push_back(&conjunct);
      }
    }
    if (constants.empty()) return kNoChange;
    for (ExprPtr* target : targets) *target = substitute(*target, constants);
    return make<Filter>(conjunction(std::move(conjuncts)), filter.child);
  });
}

/// Simplifies with what is known to be NULL, and what is known not to be.
Rule nullPropagation() {
  return Rule::expressionsUp(
      "NullPropagation",
      [](const IsNull& test) -> Rewrite {
        return test.child->nullable() ? kNoChange : booleanLiteral(false);
      },
      [](const IsNotNull& test) -> Rewrite {
        return test.child->nullable() ? kNoChange : booleanLiteral(true);
      },
      [](const BinaryComparison& comparison) -> Rewrite {
        if (comparison.op != ComparisonOp::kEqualNullSafe) return kNoChange;
        if (isNullLiteral(*comparison.left)) return make<IsNull>(comparison.right);
        if (isNullLiteral(*comparison.right)) return make<IsNull>(comparison.left);
        return kNoChange;
      },
      [](const In& in) -> Rewrite {
        if (in.list.empty() || !isNullLiteral(*in.value)) return kNoChange;
        return nullLiteral(kBooleanType);
      },
      [](const Coalesce& coalesce) { return simplifyCoalesce(coalesce); },
      [](const AggregateExpression& call) { return simplifyCount(call); },
      [](const Expression& expression) -> Rewrite {
        const auto isNull = [](const ExprPtr& child) { return isNullLiteral(*child); };
        if (std::ranges::none_of(expression.children(), isNull)) return kNoChange;
        if (!expression.nullIntolerant() || expression.is<Alias>()) return kNoChange;
        return nullLiteral(expression.dataType());
      });
}

}  // namespace cerium
