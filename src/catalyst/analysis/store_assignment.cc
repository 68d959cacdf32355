#include "catalyst/analysis/store_assignment.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/insert_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/lambda_function.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "functions/cast/cast.h"
#include "functions/table_columns.h"
#include "types/quoting.h"

namespace cerium {
namespace {

bool hasPolicy(const SqlConf& conf, std::string_view policy) {
  return absl::EqualsIgnoreCase(conf.get(conf::kStoreAssignmentPolicy), policy);
}

ExprPtr analyzeDefaultText(const CatalogColumn& column, const SessionCatalog& catalog) {
  const ExprPtr parsed = parseExpression(*column.defaultValue, catalog.conf());
  if (parsed->contains<SubqueryExpression>()) {
    throw errors::invalidDefaultValue(column, "SUBQUERY_EXPRESSION", "it holds a subquery.");
  }
  PlanPtr plan = make<Project>(Expressions{make<Alias>(parsed, "value")}, make<OneRowRelation>());
  try {
    plan = Analyzer(catalog, catalog.conf()).executeAndCheck(plan);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kAnalysis) throw;
    throw errors::invalidDefaultValue(column, "UNRESOLVED_EXPRESSION", error.message());
  }
  const auto* project = plan->as<Project>();
  if (project == nullptr || !project->child->is<OneRowRelation>() || !project->deterministic()) {
    throw errors::invalidDefaultValue(column, "NOT_CONSTANT", "it is not a constant.");
  }
  return stripAlias(project->projectList.front());
}

/// A constant of another type will do if its own value fits.
bool fitsAsDefault(const ExprPtr& value, const DataType& type, EvalContext context) {
  const DataType& from = value->dataType();
  if (canUpCast(from, type)) return true;
  context.mode = EvalMode::kTry;
  return value->foldable() && from != kBooleanType && type != kBooleanType &&
         canCast(from, type, context.mode) &&
         !evaluateConstant(*make<Cast>(value, type, context)).isNull();
}

}  // namespace

const CatalogColumn* findColumn(std::span<const CatalogColumn> columns, std::string_view name,
                                NameResolver resolver) {
  const auto found = std::ranges::find_if(
      columns, [&](const CatalogColumn& column) { return resolver(column.name, name); });
  return found == columns.end() ? nullptr : &*found;
}

bool canAnsiStoreAssign(const DataType& from, const DataType& to) {
  if (from.isNested() || to.isNested()) return false;
  return from.kind() == to.kind() || to.isString() || (from.isNumeric() && to.isNumeric()) ||
         (from.isDatetime() && to.isDatetime());
}

EvalContext assignmentContext(const SqlConf& conf) {
  EvalContext context = EvalContext::from(conf);
  context.mode = hasPolicy(conf, "LEGACY") ? EvalMode::kLegacy : EvalMode::kAnsi;
  return context;
}

ExprPtr checkLength(ExprPtr value, const DeclaredType& type) {
  if (!type.maxLength) return value;
  return make<ScalarFunctionCall>(
      tableColumnFunction(type.padded ? kCharWriteCheck : kVarcharWriteCheck),
      Expressions{std::move(value), literal(Value::ofInt(*type.maxLength))});
}

ExprPtr analyzeDefault(const CatalogColumn& column, const SessionCatalog& catalog) {
  if (!column.defaultValue) return nullLiteral(kNullType);
  const ExprPtr value = analyzeDefaultText(column, catalog);
  const EvalContext context = EvalContext::from(catalog.conf());
  if (!fitsAsDefault(value, column.type.dataType, context)) {
    throw errors::invalidDefaultValue(column, "DATA_TYPE",
                                      fmt::format("it is no {}.", quoteType(column.type.dataType)));
  }
  const ExprPtr typed = castIfNeeded(value, column.type.dataType, context);
  return typed->foldable() ? literal(evaluateConstant(*checkLength(typed, column.type))) : typed;
}

StoreAssignment::StoreAssignment(std::string table, Options options, const SqlConf& conf)
    : table_(std::move(table)),
      options_(options),
      strict_(hasPolicy(conf, "STRICT")),
      resolver_{conf.get(conf::kCaseSensitive)},
      context_(assignmentContext(conf)) {}

ExprPtr StoreAssignment::assign(const ExprPtr& value, const CatalogColumn& column) const {
  return assign({value, value->dataType(), column.type, quoteIdentifier(column.name)});
}

ExprPtr StoreAssignment::assign(const Slot& slot) const {
  const DataType& type = slot.to.dataType;
  if (!type.isNested() || type.kind() != slot.from.kind()) {
    return checkLength(assignAtomic(slot), slot.to);
  }
  ExprPtr value = slot.value;
  if (slot.to.limitsLength() || !slot.from.sameType(type)) {
    value = type.is(TypeKind::kStruct) ? assignStruct(slot) : assignCollection(slot);
  }
  return slot.from == type && value == slot.value ? value : make<Cast>(value, type, context_);
}

ExprPtr StoreAssignment::assignAtomic(const Slot& slot) const {
  const DataType& type = slot.to.dataType;
  if (slot.from == type) return slot.value;
  if (!allows(slot.from, type)) throw errors::unsafeAssignment(table_, slot.path, slot.from, type);
  const bool mayOverflow = context_.ansi() && slot.from.isNumeric() &&
                           (type.isIntegral() || type.isDecimal()) && !canUpCast(slot.from, type);
  if (!mayOverflow) return make<Cast>(slot.value, type, context_);
  return make<ScalarFunctionCall>(
      tableColumnFunction(kCheckOverflowInTableInsert),
      Expressions{slot.value, nullLiteral(type), literal(Value::ofString(slot.path))}, context_);
}

ExprPtr StoreAssignment::assignStruct(const Slot& slot) const {
  const Schema& sources = slot.from.fields();
  const Schema& targets = slot.to.dataType.fields();
  const bool mayHaveFewer = options_.byName || options_.fillsMissingFields;
  if (sources.size() > targets.size() || (!mayHaveFewer && sources.size() < targets.size())) {
    throw errors::inputFieldCountMismatch(table_, slot.path, targets.size(), sources.size());
  }
  std::vector<std::string> names;
  Expressions values;
  for (size_t i = 0; i < targets.size(); ++i) {
    const std::optional<size_t> source = sourceField(slot, i);
    const std::string path = slot.path + "." + quoteIdentifier(targets[i].name);
    if (!source && !options_.fillsMissingFields) throw errors::missingInputField(table_, path);
    names.push_back(targets[i].name);
    values.push_back(source
                         ? assign({make<GetStructField>(slot.value, *source, sources[*source].name),
                                   sources[*source].type, slot.to.fields[i], path})
                         : nullLiteral(targets[i].type));
  }
  const ExprPtr rebuilt = make<CreateNamedStruct>(std::move(names), std::move(values));
  return make<If>(make<IsNull>(slot.value), nullLiteral(slot.to.dataType),
                  make<Cast>(rebuilt, slot.to.dataType, context_));
}

std::optional<size_t> StoreAssignment::sourceField(const Slot& slot, size_t index) const {
  const std::string& name = slot.to.dataType.fields()[index].name;
  const Schema& sources = slot.from.fields();
  for (size_t i = 0; i < sources.size(); ++i) {
    if (options_.byName ? resolver_(sources[i].name, name) : i == index) return i;
  }
  return std::nullopt;
}

/// Goes over an array's elements, or over a map's keys and then its values.
ExprPtr StoreAssignment::assignCollection(const Slot& slot) const {
  const Schema& parts = slot.from.fields();
  Expressions variables;
  for (const StructField& part : parts) {
    variables.push_back(make<UnresolvedNamedLambdaVariable>(NameParts{part.name}));
  }
  ExprPtr collection = slot.value;
  for (size_t i = 0; i < parts.size(); ++i) {
    const ExprPtr body =
        assign({variables[i], parts[i].type, slot.to.fields[i], slot.path + "." + parts[i].name});
    if (body == variables[i]) continue;
    const std::string function =
        parts.size() == 1 ? "transform" : fmt::format("transform_{}s", parts[i].name);
    collection = make<UnresolvedFunction>(
        NameParts{function}, Expressions{collection, make<LambdaFunction>(body, variables)});
  }
  return collection;
}

bool StoreAssignment::allows(const DataType& from, const DataType& to) const {
  if (!context_.ansi()) return true;
  if (strict_) return from != kNullType && canUpCast(from, to);
  return options_.castsFreely || from == kNullType || canAnsiStoreAssign(from, to);
}

}  // namespace cerium
