#include "catalyst/expressions/conditional_expressions.h"

#include <fmt/format.h>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/type_checks.h"

namespace cerium {
namespace {

/// The type of values that differ at most in whether what they hold may be NULL.
DataType mergedType(const Expressions& values) {
  DataType type = values.front()->dataType();
  for (const ExprPtr& value : values) {
    if (value->dataType() == type) continue;
    type = findTightestCommonType(type, value->dataType(), false).value_or(type.asNullable());
  }
  return type;
}

Expressions valuesOf(const CaseWhen& caseWhen) {
  Expressions values;
  for (const CaseWhen::Branch& branch : caseWhen.branches) values.push_back(branch.value);
  if (caseWhen.elseValue) values.push_back(caseWhen.elseValue);
  return values;
}

}  // namespace

std::optional<TypeMismatch> If::checkInputDataTypes() const {
  if (auto mismatch = checkBoolean(0, *predicate)) return mismatch;
  return checkSameTypes("if", {trueValue, falseValue});
}

std::string If::format(Notation notation) const {
  if (notation == Notation::kSql) {
    return fmt::format("(IF({}, {}, {}))", predicate->sql(), trueValue->sql(), falseValue->sql());
  }
  return fmt::format("if ({}) {} else {}", predicate->toString(), trueValue->toString(),
                     falseValue->toString());
}

DataType If::inferType() const { return mergedType({trueValue, falseValue}); }

bool If::inferNullable() const { return trueValue->nullable() || falseValue->nullable(); }

std::optional<TypeMismatch> CaseWhen::checkInputDataTypes() const {
  if (auto mismatch = checkSameTypes("casewhen", valuesOf(*this))) return mismatch;
  for (size_t i = 0; i < branches.size(); ++i) {
    if (auto mismatch = checkBoolean(i, *branches[i].condition)) return mismatch;
  }
  return std::nullopt;
}

std::string CaseWhen::format(Notation notation) const {
  std::string text = "CASE";
  for (const auto& [condition, value] : branches) {
    text += fmt::format(" WHEN {} THEN {}", condition->format(notation), value->format(notation));
  }
  if (elseValue) text += " ELSE " + elseValue->format(notation);
  return text + " END";
}

DataType CaseWhen::inferType() const { return mergedType(valuesOf(*this)); }

bool CaseWhen::inferNullable() const {
  for (const auto& [condition, value] : branches) {
    if (value->nullable()) return true;
    if (isTrueLiteral(*condition)) return false;
  }
  return !elseValue || elseValue->nullable();
}

std::optional<TypeMismatch> Coalesce::checkInputDataTypes() const {
  return checkSameTypes("coalesce", operands);
}

std::string Coalesce::format(Notation notation) const {
  return fmt::format("coalesce({})", formatAll(operands, notation));
}

DataType Coalesce::inferType() const { return mergedType(operands); }

bool Coalesce::inferNullable() const {
  return std::ranges::all_of(operands, [](const ExprPtr& each) { return each->nullable(); });
}

}  // namespace cerium
