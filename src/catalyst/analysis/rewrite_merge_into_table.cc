#include "catalyst/analysis/delta_rows.h"
#include "catalyst/analysis/row_level_rules.h"
#include "catalyst/analysis/row_level_target.h"
#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/plans/basic_operators.h"
#include "text/json/json_quoting.h"

namespace cerium::analysis {
namespace {

RowOperation operationOf(const MergeAction& action) {
  if (action.inserts()) return RowOperation::kInsert;
  return action.updates() ? RowOperation::kUpdate : RowOperation::kDelete;
}

/// `[{"predicate":"(a#1 > 0)","actionType":"update"}]`, as Delta's history has it.
std::string historyOf(const MergeActions& actions) {
  std::string text = "[";
  for (const Ptr<MergeAction>& action : actions) {
    text += text.size() > 1 ? ",{" : "{";
    if (action->condition) {
      text += R"("predicate":)";
      appendJsonString(text, action->condition->toString());
      text += ',';
    }
    text += R"("actionType":)";
    appendJsonString(text, action->inserts() ? "insert" : action->updates() ? "update" : "delete");
    text += '}';
  }
  return text + "]";
}

PlanPtr withColumn(const PlanPtr& plan, const ExprPtr& named) {
  Expressions columns = toExpressions(plan->output());
  columns.push_back(named);
  return make<Project>(std::move(columns), plan);
}

class MergeRewriter {
 public:
  MergeRewriter(const MergeIntoTable& merge, const AnalysisContext& context)
      : merge_(merge),
        context_(context),
        target_(merge),
        checksCardinality_(needsCardinalityCheck()),
        needsMatches_(checksCardinality_ || !merge.matchedActions.empty()),
        needsSourceOnly_(!merge.notMatchedActions.empty()),
        needsTargetOnly_(!merge.notMatchedBySourceActions.empty()) {}

  Rewrite rewrite() && {
    checkValues();
    const ExprPtr choice = make<Alias>(chooseAmongAll(), "__row_instruction");
    const ExprPtr chosen = toAttribute(*choice);
    const bool readsTarget = needsMatches_ || needsTargetOnly_;
    const ChosenRows rows{make<Filter>(make<IsNotNull>(chosen), withColumn(join(), choice)),
                          readsTarget
                              ? toExpressions(target_.rowId())
                              : Expressions{nullLiteral(kStringType), nullLiteral(kLongType)},
                          std::move(instructions_), chosen};
    // A row that fails a conjunct of ON has no match, which matters only to BY SOURCE.
    const ExprPtr bound = target_.boundOf(needsTargetOnly_ ? nullptr : merge_.mergeCondition);
    return make<WriteDelta>(
        target_.relation(), buildDeltaRows(rows, *merge_.evolvedTable, context_),
        merge_.evolvedTable, WriteOperation::kMerge, bound, parameters(), checksCardinality_);
  }

 private:
  /// Deleting a row twice is not ambiguous. Delta checks even if no clause is for matched rows,
  /// unless the statement only inserts.
  bool needsCardinalityCheck() const {
    const MergeActions& matched = merge_.matchedActions;
    if (matched.empty())
      return isDelta(target_.table()) && !merge_.notMatchedBySourceActions.empty();
    return matched.size() > 1 || !matched.front()->is<DeleteAction>() || matched.front()->condition;
  }

  /// Spark's own MERGE takes a value such as `uuid()` only if its one clause is an INSERT.
  void checkValues() const {
    const bool isAppend =
        !needsMatches_ && !needsTargetOnly_ && merge_.notMatchedActions.size() == 1;
    if (isAppend || isDelta(target_.table())) return;
    for (const ExprPtr& clause : merge_.expressions()) {
      clause->forEach<Assignment>([&](const Assignment& each) {
        if (each.value->deterministic()) return;
        throw errors::nondeterministicInStatement(*each.value, target_.statement());
      });
    }
  }

  /// The cheapest that gives all the rows which some clause is for.
  PlanPtr join() const {
    using enum JoinType;
    const PlanPtr target = target_.rowsWithIds();
    const PlanPtr& source = merge_.sourceTable;
    const ExprPtr& condition = merge_.mergeCondition;
    if (!needsMatches_ && !needsTargetOnly_)
      return make<Join>(source, target, kLeftAnti, condition);
    if (!needsMatches_ && !needsSourceOnly_)
      return make<Join>(target, source, kLeftAnti, condition);
    if (needsTargetOnly_) {
      return make<Join>(target, withColumn(source, sourceMark_),
                        needsSourceOnly_ ? kFullOuter : kLeftOuter, condition);
    }
    if (needsSourceOnly_) return make<Join>(target, source, kRightOuter, condition);
    return make<Join>(target, source, checksCardinality_ ? kInner : kLeftSemi, condition);
  }

  /// The place of the instruction for a row of the join, or NULL if it needs none.
  ExprPtr chooseAmongAll() {
    ExprPtr choice = nullLiteral(kIntegerType);
    if (needsMatches_) choice = choose(merge_.matchedActions, checksCardinality_);
    if (needsSourceOnly_) {
      const ExprPtr own = choose(merge_.notMatchedActions, false);
      const bool isAlone = !needsMatches_ && !needsTargetOnly_;
      choice = isAlone ? own : make<If>(make<IsNull>(target_.fileOfRow()), own, choice);
    }
    if (needsTargetOnly_) {
      const ExprPtr own = choose(merge_.notMatchedBySourceActions, false);
      const bool isAlone = !needsMatches_ && !needsSourceOnly_;
      choice = isAlone ? own : make<If>(make<IsNull>(toAttribute(*sourceMark_)), own, choice);
    }
    return choice;
  }

  /// The first action whose condition holds. With `keepsOthers`, a row that none takes gets an
  /// instruction too.
  ExprPtr choose(const MergeActions& actions, bool keepsOthers) {
    std::vector<CaseWhen::Branch> branches;
    ExprPtr otherwise;
    for (const Ptr<MergeAction>& action : actions) {
      const ExprPtr place = add({operationOf(*action), action->assignments});
      if (!action->condition) {
        otherwise = place;
        break;
      }
      branches.push_back({action->condition, place});
    }
    if (!otherwise && keepsOthers) otherwise = add({RowOperation::kKeep});
    return branches.empty() ? otherwise : make<CaseWhen>(std::move(branches), otherwise);
  }

  ExprPtr add(Instruction instruction) {
    instructions_.push_back(std::move(instruction));
    return literal(Value::ofInt(static_cast<int>(instructions_.size() - 1)));
  }

  std::shared_ptr<const Properties> parameters() const {
    return std::make_shared<const Properties>(
        Properties{{"predicate", merge_.mergeCondition->toString()},
                   {"matchedPredicates", historyOf(merge_.matchedActions)},
                   {"notMatchedPredicates", historyOf(merge_.notMatchedActions)},
                   {"notMatchedBySourcePredicates", historyOf(merge_.notMatchedBySourceActions)}});
  }

  const MergeIntoTable& merge_;
  const AnalysisContext& context_;
  RowLevelTarget target_;
  bool checksCardinality_;
  // Which rows of a full outer join the statement is about.
  bool needsMatches_;
  bool needsSourceOnly_;
  bool needsTargetOnly_;
  ExprPtr sourceMark_ = make<Alias>(booleanLiteral(true), "__row_from_source");
  std::vector<Instruction> instructions_;
};

}  // namespace

/// Joins the target with the source, picks an instruction for each row, and computes that one's
/// values. The projections do the work of Spark's MergeRows, and so subqueries, Python functions
/// and column pruning need no case for it. An upsert becomes:
///
///     WriteDelta t
///     +- Project [operation, file, position, CASE instruction WHEN 0 THEN t.a + s.a ...]
///        +- Filter isnotnull(instruction)
///           +- Project [..., if(isnull(file), 1, 0) AS instruction]
///              +- Join RightOuter, (t.id = s.id)
///                 :- RelationV2 [id, a, file, position]
///                 +- s
Rule rewriteMergeIntoTable(const AnalysisContext& context) {
  return Rule::bottomUp("RewriteMergeIntoTable", [&](const MergeIntoTable& merge) -> Rewrite {
    return merge.aligned ? MergeRewriter(merge, context).rewrite() : kNoChange;
  });
}

}  // namespace cerium::analysis
