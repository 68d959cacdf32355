#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/assignment_utils.h"
#include "catalyst/analysis/name_scope.h"
#include "catalyst/analysis/row_level_rules.h"
#include "catalyst/analysis/schema_evolution.h"
#include "catalyst/catalog/metadata_columns.h"
#include "catalyst/catalog/row_level_errors.h"

namespace cerium::analysis {
namespace {

using Paths = std::vector<NameParts>;

/// The fields that one of the paths leads to or through.
Schema fieldsAlong(const Schema& fields, const Paths& paths, NameResolver resolver) {
  Schema kept;
  for (StructField field : fields) {
    Paths rests;
    for (const NameParts& path : paths) {
      if (resolver(path.front(), field.name)) rests.emplace_back(path.begin() + 1, path.end());
    }
    if (rests.empty()) continue;
    if (!std::ranges::contains(rests, NameParts())) {
      if (!field.type.is(TypeKind::kStruct)) continue;
      field.type = DataType::structOf(fieldsAlong(field.type.fields(), rests, resolver));
    }
    kept.push_back(std::move(field));
  }
  return kept;
}

class MergeAligner {
 public:
  MergeAligner(const MergeIntoTable& merge, const AnalysisContext& context)
      : merge_(merge),
        context_(context),
        target_(merge),
        evolves_(evolvesSchema(target_.table(), merge.withSchemaEvolution, context.conf)) {}

  Rewrite align() const {
    const TablePtr table = evolvedTable();
    const AssignmentAligner aligner(target_, *table, evolves_, context_);
    return merge_.with([&](MergeIntoTable& copy) {
      for (auto& action : copy.matchedActions) action = align(*action, aligner, true);
      for (auto& action : copy.notMatchedActions) action = align(*action, aligner, true);
      for (auto& action : copy.notMatchedBySourceActions) action = align(*action, aligner, false);
      copy.aligned = true;
      copy.evolvedTable = table;
    });
  }

 private:
  Ptr<MergeAction> align(const MergeAction& action, const AssignmentAligner& aligner,
                         bool hasSource) const {
    const Assignments assignments = assignmentsOf(action, hasSource);
    if (action.inserts()) {
      return makeAt<InsertAction>(action.origin(), action.condition,
                                  aligner.alignInsert(assignments));
    }
    if (!action.updates()) return &action;
    return makeAt<UpdateAction>(action.origin(), action.condition,
                                aligner.alignUpdate(assignments, action.is<UpdateStarAction>()));
  }

  /// A star sets each of the target's columns, or under schema evolution each of the source's.
  Assignments assignmentsOf(const MergeAction& action, bool hasSource) const {
    if (!action.is<UpdateStarAction, InsertStarAction>()) return action.assignments;
    const std::span<const PlanPtr> source(&merge_.sourceTable, hasSource ? 1 : 0);
    const NameScope scope(source, context_.resolver);
    Assignments assignments;
    for (const AttributePtr& key : evolves_ ? sourceColumns() : target_.storedColumns()) {
      const ExprPtr value = scope.resolve(NameParts{key->name});
      if (!value) {
        const Error error =
            errors::unresolvedColumn({key->name}, hasSource ? sourceColumns() : Attributes())
                .at(action.origin());
        throw isDelta(target_.table()) ? errors::deltaMergeUnresolved(error) : error;
      }
      assignments.push_back(make<Assignment>(key, value));
    }
    return assignments;
  }

  Attributes sourceColumns() const {
    Attributes columns = merge_.sourceTable->output();
    std::erase_if(columns, [&](const AttributePtr& column) {
      return isMetadataColumn(*column, *merge_.sourceTable);
    });
    return columns;
  }

  /// The table gains only those parts of the source that some clause stores under their own names.
  TablePtr evolvedTable() const {
    const TablePtr& table = target_.relation()->table;
    if (!evolves_) return table;
    Paths paths;
    for (const MergeActions* actions : {&merge_.matchedActions, &merge_.notMatchedActions}) {
      for (const Ptr<MergeAction>& action : *actions) {
        for (const Ptr<Assignment>& each : assignmentsOf(*action, true)) {
          const std::optional<NameParts> path = columnPathOf(*each->key);
          if (path && (isDelta(*table) || copiesFromSource(*each->value, *path))) {
            paths.push_back(*path);
          }
        }
      }
    }
    const Schema stored = fieldsAlong(toSchema(sourceColumns()), paths, context_.resolver);
    const TableChanges changes = evolveSchema(*table, stored, context_.resolver);
    return changes.empty() ? table : table->stage(changes);
  }

  bool copiesFromSource(const Expression& value, const NameParts& path) const {
    const std::optional<NameParts> own = columnPathOf(value);
    return own && std::ranges::equal(*own, path, context_.resolver) &&
           value.references().subsetOf(merge_.sourceTable->outputSet());
  }

  const MergeIntoTable& merge_;
  const AnalysisContext& context_;
  RowLevelTarget target_;
  bool evolves_;
};

}  // namespace

/// Expands the stars of a MERGE and evolves its table's schema. Then it aligns each list of
/// assignments with the table's columns.
Rule resolveRowLevelCommandAssignments(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveRowLevelCommandAssignments",
      [&](const UpdateTable& update) -> Rewrite {
        if (!update.childrenResolved() || update.aligned) return kNoChange;
        const RowLevelTarget target(update);
        const Table& table = target.table();
        const AssignmentAligner aligner(target, table, evolvesSchema(table, false, context.conf),
                                        context);
        return update.with([&](UpdateTable& copy) {
          copy.assignments = aligner.alignUpdate(update.assignments);
          copy.aligned = true;
        });
      },
      [&](const MergeIntoTable& merge) -> Rewrite {
        if (!merge.childrenResolved() || merge.aligned) return kNoChange;
        return MergeAligner(merge, context).align();
      });
}

}  // namespace cerium::analysis
