#include "catalyst/analysis/table_output_resolver.h"

#include <fmt/format.h>

#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/lambda_function.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "functions/table_columns.h"

namespace cerium {
namespace {

ExprPtr textLiteral(std::string_view text) { return literal(Value::ofString(std::string(text))); }

ExprPtr callByName(std::string name, Expressions arguments) {
  return make<UnresolvedFunction>(NameParts{std::move(name)}, std::move(arguments));
}

/// TRUE where `condition` is. Elsewhere it raises an error, whose message is the parts joined.
ExprPtr orElseRaise(const ExprPtr& condition, std::string_view error, Expressions message) {
  const ExprPtr raise = make<ScalarFunctionCall>(
      tableColumnFunction(kViolateInvariant),
      Expressions{textLiteral(error), callByName("concat", std::move(message))});
  return make<If>(condition, booleanLiteral(true), raise);
}

/// Delta stores the empty string of a partition as NULL, so that is what its rules must see.
ExprPtr overStoredValues(const ExprPtr& condition, const Table& table, NameResolver resolver) {
  if (!isDelta(table)) return condition;
  const Schema partitionColumns = table.partitionSchema();
  return condition->transformUp([&](const UnresolvedAttribute& name) -> Rewrite {
    for (const StructField& column : partitionColumns) {
      if (column.type.isString() && name.nameParts.size() == 1 &&
          resolver(name.nameParts.front(), column.name)) {
        return callByName("nullif", {&name, textLiteral("")});
      }
    }
    return kNoChange;
  });
}

}  // namespace

TableOutputResolver::TableOutputResolver(const Table& table, const AnalysisContext& context)
    : table_(table), context_(context) {}

/// Delta stores a CHAR as it is given, and cuts no spaces off a value that is too long.
ExprPtr TableOutputResolver::assign(const ExprPtr& value, const CatalogColumn& column,
                                    StoreAssignment::Options options) const {
  const CatalogColumn unlimited{column.name, DeclaredType::of(column.type.dataType.asNullable())};
  return StoreAssignment(table_.name(), options, context_.catalog.conf()).assign(value, unlimited);
}

ExprPtr TableOutputResolver::assign(const ExprPtr& value, const CatalogColumn& column,
                                    bool byName) const {
  return assign(value, column, {.byName = byName, .castsFreely = isDelta(table_)});
}

ExprPtr TableOutputResolver::defaultOf(const CatalogColumn& column) const {
  CatalogColumn nullable = column;
  nullable.type = column.type.asNullable();
  return context_.cast(analyzeDefault(nullable, context_.catalog), nullable.type.dataType);
}

ExprPtr TableOutputResolver::generatedValueOf(const CatalogColumn& column) const {
  return make<Cast>(parseExpression(*column.generationExpression, context_.conf),
                    column.type.dataType.asNullable(), context_.evalContext);
}

PlanPtr TableOutputResolver::checkRows(PlanPtr rows, const ExprPtr& exempt) const {
  const auto stored = [&](const ExprPtr& each) {
    return overStoredValues(each, table_, context_.resolver);
  };
  Expressions checks;
  for (const CatalogColumn& column : table_.columns()) {
    const ExprPtr value = make<UnresolvedAttribute>(NameParts{column.name});
    checks.append_range(checkValue(stored(value), column.type, column.nullable, {column.name}));
    if (!column.generationExpression) continue;
    checks.push_back(checkConstraint(
        "Generated Column",
        fmt::format("{} <=> {}", quoteNameParts({column.name}), *column.generationExpression),
        make<BinaryComparison>(ComparisonOp::kEqualNullSafe, value, generatedValueOf(column))));
  }
  for (const auto& [name, text] : table_.constraints()) {
    checks.push_back(checkConstraint(name, text, stored(parseExpression(text, context_.conf))));
  }
  if (checks.empty()) return rows;
  const ExprPtr all = conjunction(std::move(checks));
  return make<Filter>(exempt ? make<If>(exempt, booleanLiteral(true), all) : all, std::move(rows));
}

Expressions TableOutputResolver::checkValue(const ExprPtr& value, const DeclaredType& type,
                                            bool nullable, const NameParts& path) const {
  Expressions checks;
  if (!nullable) {
    checks.push_back(orElseRaise(
        make<IsNotNull>(value),
        isDelta(table_) ? "DELTA_NOT_NULL_CONSTRAINT_VIOLATED" : "NOT_NULL_ASSERT_VIOLATION",
        {textLiteral(
            fmt::format("NOT NULL constraint violated for column: {}.", quoteNameParts(path)))}));
  }
  Expressions whereNotNull;
  if (type.maxLength) {
    whereNotNull.push_back(orElseRaise(
        make<BinaryComparison>(ComparisonOp::kLessOrEqual, callByName("length", {value}),
                               literal(Value::ofInt(*type.maxLength))),
        isDelta(table_) ? "DELTA_EXCEED_CHAR_VARCHAR_LIMIT" : "EXCEED_LIMIT_LENGTH",
        {textLiteral(fmt::format("A value is too long for {}, which has type {}.",
                                 quoteNameParts(path), type.sql()))}));
  }
  for (size_t i = 0; i < type.fields.size(); ++i) {
    // To Delta, the fields of a NULL are NULLs, unless it is within a collection.
    const bool holdsForNull = isDelta(table_) && type.dataType.is(TypeKind::kStruct) &&
                              !value->contains<UnresolvedNamedLambdaVariable>();
    (holdsForNull ? checks : whereNotNull).append_range(checkPart(value, type, i, path));
  }
  if (!whereNotNull.empty()) {
    checks.push_back(
        make<If>(make<IsNull>(value), booleanLiteral(true), conjunction(whereNotNull)));
  }
  return checks;
}

Expressions TableOutputResolver::checkPart(const ExprPtr& value, const DeclaredType& type,
                                           size_t index, NameParts path) const {
  const StructField& part = type.dataType.fields()[index];
  path.push_back(part.name);
  if (type.dataType.is(TypeKind::kStruct)) {
    return checkValue(make<GetStructField>(value, index, part.name), type.fields[index],
                      part.nullable, path);
  }
  const bool isMap = type.dataType.is(TypeKind::kMap);
  const bool isKey = isMap && index == 0;
  const ExprPtr each = make<UnresolvedNamedLambdaVariable>(NameParts{part.name});
  // No map has a NULL for a key.
  Expressions checks = checkValue(each, type.fields[index], part.nullable || isKey, path);
  if (checks.empty()) return {};
  const ExprPtr parts = isMap ? callByName(isKey ? "map_keys" : "map_values", {value}) : value;
  return {callByName(
      "forall", {parts, make<LambdaFunction>(conjunction(std::move(checks)), Expressions{each})})};
}

/// The message shows the row's values in the columns that the condition names.
ExprPtr TableOutputResolver::checkConstraint(std::string_view name, std::string_view text,
                                             const ExprPtr& condition) const {
  Expressions message = {textLiteral(
      fmt::format("CHECK constraint {} ({}) violated by row with values:", name, text))};
  for (const StructField& column : table_.schema()) {
    if (!condition->exists<UnresolvedAttribute>([&](const UnresolvedAttribute& each) {
          return context_.resolver(each.nameParts.front(), column.name);
        })) {
      continue;
    }
    const ExprPtr value = make<Cast>(make<UnresolvedAttribute>(NameParts{column.name}), kStringType,
                                     context_.evalContext);
    message.push_back(textLiteral(fmt::format("\n - {} : ", column.name)));
    message.push_back(make<Coalesce>(Expressions{value, textLiteral("null")}));
  }
  return orElseRaise(condition, "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES", std::move(message));
}

}  // namespace cerium
