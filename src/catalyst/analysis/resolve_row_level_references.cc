#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/assignment_utils.h"
#include "catalyst/analysis/check_analysis.h"
#include "catalyst/analysis/insert_errors.h"
#include "catalyst/analysis/name_scope.h"
#include "catalyst/analysis/row_level_rules.h"
#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/subquery.h"

namespace cerium::analysis {
namespace {

/// What an expression may read.
enum class Sees : uint8_t { kTarget, kSource, kBoth };

/// Resolves the expressions of one statement. Naming a metadata column widens an input, so the
/// statement must take its inputs back from here.
class StatementResolver {
 public:
  StatementResolver(const RowLevelCommand& command, const AnalysisContext& context)
      : context_(context),
        target_(command),
        inputs_(std::from_range, command.children()),
        isMerge_(command.is<MergeIntoTable>()),
        isDelta_(isDelta(target_.table())),
        evolves_(isMerge_ &&
                 evolvesSchema(target_.table(), command.to<MergeIntoTable>().withSchemaEvolution,
                               context.conf)) {}

  const Plans& inputs() const { return inputs_; }

  /// The condition may be null.
  ExprPtr resolveWhere(const ExprPtr& written) {
    if (!written) return nullptr;
    const Ptr<RowLevelScope> scope = resolveIn(Sees::kTarget, {written});
    const ExprPtr& condition = scope->parts.front();
    if (isDelta_ && condition->contains<SubqueryExpression>()) {
      throw errors::subqueryInCondition(target_.table(), *condition, target_.statement());
    }
    if (!isDelta_ && condition->contains<AggregateExpression>()) {
      throw errors::aggregateInWhere(*condition);
    }
    check(*scope);
    checkDeterministic(*condition);
    return asBoolean(condition);
  }

  ExprPtr resolveMergeCondition(const ExprPtr& written, Sees sees) {
    const Ptr<RowLevelScope> scope = resolveIn(sees, {written});
    const Expression& condition = *scope->parts.front();
    const Table& table = target_.table();
    if (!condition.deterministic()) throw errors::nondeterministicMergeCondition(table, condition);
    if (condition.contains<SubqueryExpression>()) {
      throw errors::subqueryInCondition(table, condition, target_.statement());
    }
    if (condition.contains<AggregateExpression>()) {
      throw errors::aggregateInMergeCondition(table, condition);
    }
    check(*scope);
    return &condition;
  }

  Assignments resolveAssignments(const Assignments& assignments, Sees sees) {
    Expressions values;
    for (const Ptr<Assignment>& each : assignments) {
      if (!isDefault(each->value, sees)) values.push_back(each->value);
    }
    const Ptr<RowLevelScope> scope = resolveIn(sees, std::move(values));
    for (const ExprPtr& value : scope->parts) {
      if (value->exists(asksForDefault)) throw errors::misplacedDefault().at(value->origin());
    }
    check(*scope);

    Assignments resolved;
    auto next = scope->parts.begin();
    for (const Ptr<Assignment>& each : assignments) {
      const ExprPtr value = isDefault(each->value, sees) ? each->value : *next++;
      if (isDelta_ && !isMerge_) checkDeterministic(*value);
      resolved.push_back(makeAt<Assignment>(each->origin(), resolveKey(*each, value, sees), value));
    }
    return resolved;
  }

  MergeActions resolveActions(const MergeActions& actions, Sees sees) {
    MergeActions resolved;
    for (const Ptr<MergeAction>& action : actions) {
      const ExprPtr condition =
          action->condition ? asBoolean(resolveMergeCondition(action->condition, sees)) : nullptr;
      Expressions parts;
      if (condition) parts.push_back(condition);
      parts.append_range(resolveAssignments(action->assignments, sees));
      resolved.emplace_back(&action->withNewChildren(parts)->to<MergeAction>());
    }
    return resolved;
  }

 private:
  std::span<PlanPtr> inputsFor(Sees sees) {
    if (sees == Sees::kBoth) return inputs_;
    return {sees == Sees::kTarget ? &inputs_.front() : &inputs_.back(), 1};
  }

  Ptr<RowLevelScope> resolveIn(Sees sees, Expressions parts) {
    const std::span<PlanPtr> inputs = inputsFor(sees);
    Ptr<RowLevelScope> written = make<RowLevelScope>(
        std::move(parts), Plans(std::from_range, inputs), std::string(target_.statement()));
    if (written->parts.empty()) return written;
    const Ptr<RowLevelScope> scope = &context_.resolveQuery(written)->to<RowLevelScope>();
    std::ranges::copy(scope->inputs, inputs.begin());
    return scope;
  }

  void check(const RowLevelScope& scope) const {
    if (scope.parts.empty()) return;
    for (const PlanPtr& input : scope.inputs) checkAnalysis(*input);
    try {
      checkAnalysis(scope);
    } catch (const Error& error) {
      if (!isMerge_ || !isDelta_ || !error.condition().starts_with("UNRESOLVED_COLUMN")) throw;
      throw errors::deltaMergeUnresolved(error);
    }
  }

  void checkDeterministic(const Expression& expression) const {
    if (expression.deterministic()) return;
    throw errors::nondeterministicInStatement(expression, target_.statement());
  }

  ExprPtr asBoolean(const ExprPtr& condition) const {
    const DataType& type = condition->dataType();
    if (type != kBooleanType && type != kNullType) throw errors::filterNotBoolean(*condition);
    return context_.cast(condition, kBooleanType);
  }

  /// Null if the name means nothing there.
  ExprPtr lookUp(const UnresolvedAttribute& name, Sees sees) {
    return NameScope(inputsFor(sees), context_.resolver, NameScope::OnAmbiguity::kFindNothing)
        .resolve(name);
  }

  bool isDefault(const ExprPtr& value, Sees sees) {
    return asksForDefault(*value) &&
           !NameScope(inputsFor(sees), context_.resolver).resolve(value->to<UnresolvedAttribute>());
  }

  /// Under schema evolution, a key that the target lacks may be a column or a field of the source.
  /// Unless the table is Delta's, the value must be just that.
  ExprPtr resolveKey(const Assignment& assignment, const ExprPtr& value, Sees sees) {
    if (const auto* name = assignment.key->as<UnresolvedAttribute>()) {
      ExprPtr key = lookUp(*name, Sees::kTarget);
      if (!key && evolves_ && sees != Sees::kTarget) {
        key = lookUp(*name, Sees::kSource);
        if (key && !isDelta_ && !key->semanticEquals(*value)) key = nullptr;
      }
      if (key && key->resolved()) return key->withOrigin(name->origin());
    }
    const Ptr<RowLevelScope> scope = resolveIn(Sees::kTarget, {assignment.key});
    check(*scope);
    return scope->parts.front();
  }

  const AnalysisContext& context_;
  RowLevelTarget target_;
  Plans inputs_;
  bool isMerge_;
  bool isDelta_;
  bool evolves_;
};

}  // namespace

/// Resolves and checks the conditions and the assignments. A key is a column of the target. What
/// else a clause of a MERGE can read depends on which of the two rows it is sure to have.
Rule resolveRowLevelCommandReferences(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveRowLevelCommandReferences",
      [&](const DeleteFromTable& command) -> Rewrite {
        if (!command.childrenResolved()) return kNoChange;
        StatementResolver resolver(command, context);
        return command.with([&](DeleteFromTable& copy) {
          copy.condition = resolver.resolveWhere(command.condition);
          copy.table = resolver.inputs().front();
        });
      },
      [&](const UpdateTable& command) -> Rewrite {
        if (!command.childrenResolved() || command.aligned) return kNoChange;
        StatementResolver resolver(command, context);
        return command.with([&](UpdateTable& copy) {
          copy.assignments = resolver.resolveAssignments(command.assignments, Sees::kTarget);
          copy.condition = resolver.resolveWhere(command.condition);
          copy.table = resolver.inputs().front();
        });
      },
      [&](const MergeIntoTable& command) -> Rewrite {
        using enum Sees;
        if (!command.childrenResolved() || command.aligned) return kNoChange;
        StatementResolver resolver(command, context);
        return command.with([&](MergeIntoTable& copy) {
          copy.mergeCondition = resolver.resolveMergeCondition(copy.mergeCondition, kBoth);
          copy.matchedActions = resolver.resolveActions(copy.matchedActions, kBoth);
          copy.notMatchedActions = resolver.resolveActions(copy.notMatchedActions, kSource);
          copy.notMatchedBySourceActions =
              resolver.resolveActions(copy.notMatchedBySourceActions, kTarget);
          copy.targetTable = resolver.inputs().front();
          copy.sourceTable = resolver.inputs().back();
        });
      });
}

}  // namespace cerium::analysis
