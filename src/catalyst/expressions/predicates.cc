#include "catalyst/expressions/predicates.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <array>

#include "catalyst/expressions/type_checks.h"

namespace cerium {
namespace {

std::string_view symbolOf(ComparisonOp op) {
  constexpr std::array kSymbols{"=", "<=>", "<", "<=", ">", ">="};
  return kSymbols[std::to_underlying(op)];
}

/// Reports what Spark would of the nested pairs, the innermost first.
std::optional<TypeMismatch> checkLogicalOperands(const Expressions& operands) {
  const DataType& first = operands.front()->dataType();
  for (const ExprPtr& operand : std::span(operands).subspan(1)) {
    if (auto mismatch = checkSameOperandTypes(first, operand->dataType())) return mismatch;
    if (!first.is(TypeKind::kBoolean)) return wrongOperandType(kBooleanType, first);
  }
  return std::nullopt;
}

/// `((a AND b) AND c)`
std::string formatPairs(const Expressions& operands, std::string_view word, Notation notation) {
  std::string text = std::string(operands.size() - 1, '(') + operands.front()->format(notation);
  for (const ExprPtr& operand : std::span(operands).subspan(1)) {
    text += fmt::format(" {} {})", word, operand->format(notation));
  }
  return text;
}

template <class Connective>
void appendOperands(const ExprPtr& condition, Expressions& operands) {
  if (const auto* connective = condition->as<Connective>()) {
    for (const ExprPtr& each : connective->operands) appendOperands<Connective>(each, operands);
  } else {
    operands.push_back(condition);
  }
}

template <class Connective>
Expressions split(const ExprPtr& condition) {
  Expressions operands;
  if (condition) appendOperands<Connective>(condition, operands);
  return operands;
}

template <class Connective>
ExprPtr connect(Expressions operands) {
  if (operands.empty()) return nullptr;
  if (operands.size() == 1) return operands.front();
  return make<Connective>(std::move(operands));
}

}  // namespace

std::optional<TypeMismatch> And::checkInputDataTypes() const {
  return checkLogicalOperands(operands);
}

std::string And::format(Notation notation) const { return formatPairs(operands, "AND", notation); }

std::optional<TypeMismatch> Or::checkInputDataTypes() const {
  return checkLogicalOperands(operands);
}

std::string Or::format(Notation notation) const { return formatPairs(operands, "OR", notation); }

std::optional<TypeMismatch> Not::checkInputDataTypes() const { return checkBoolean(0, *child); }

std::string Not::format(Notation notation) const {
  return notation == Notation::kPlan ? "NOT " + child->toString() : "(NOT " + child->sql() + ")";
}

std::optional<TypeMismatch> BinaryComparison::checkInputDataTypes() const {
  // Structs are compared field by field, whatever those are named.
  if (!equalsStructurally(left->dataType(), right->dataType())) {
    return checkSameOperandTypes(left->dataType(), right->dataType());
  }
  return checkOrderable(symbolOf(op), left->dataType());
}

std::string BinaryComparison::format(Notation notation) const {
  return fmt::format("({} {} {})", left->format(notation), symbolOf(op), right->format(notation));
}

bool BinaryComparison::inferNullable() const {
  return op != ComparisonOp::kEqualNullSafe && Expression::inferNullable();
}

std::string IsNull::format(Notation notation) const {
  return notation == Notation::kPlan ? fmt::format("isnull({})", child->toString())
                                     : fmt::format("({} IS NULL)", child->sql());
}

std::string IsNotNull::format(Notation notation) const {
  return notation == Notation::kPlan ? fmt::format("isnotnull({})", child->toString())
                                     : fmt::format("({} IS NOT NULL)", child->sql());
}

std::optional<TypeMismatch> In::checkInputDataTypes() const {
  const auto fits = [&](const ExprPtr& member) {
    return equalsStructurally(member->dataType(), value->dataType());
  };
  if (!std::ranges::all_of(list, fits)) {
    return checkSameTypes("in", {children().begin(), children().end()});
  }
  return checkOrderable("in", value->dataType());
}

std::string In::format(Notation notation) const {
  if (notation == Notation::kSql) {
    return fmt::format("({} IN ({}))", value->sql(), formatAll(list, notation));
  }
  const auto append = [](std::string* out, const ExprPtr& each) { *out += each->toString(); };
  return fmt::format("{} IN ({})", value->toString(), absl::StrJoin(list, ",", append));
}

ExprPtr equalTo(ExprPtr left, ExprPtr right) {
  return make<BinaryComparison>(ComparisonOp::kEqual, std::move(left), std::move(right));
}

ComparisonOp flip(ComparisonOp op) {
  using enum ComparisonOp;
  constexpr std::array kFlipped{kEqual,          kEqualNullSafe, kGreater,
                                kGreaterOrEqual, kLess,          kLessOrEqual};
  return kFlipped[std::to_underlying(op)];
}

Expressions splitConjunctivePredicates(const ExprPtr& condition) { return split<And>(condition); }
Expressions splitDisjunctivePredicates(const ExprPtr& condition) { return split<Or>(condition); }

ExprPtr conjunction(Expressions operands) { return connect<And>(std::move(operands)); }
ExprPtr disjunction(Expressions operands) { return connect<Or>(std::move(operands)); }

}  // namespace cerium
