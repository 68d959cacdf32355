#pragma once

// DELETE, UPDATE and MERGE as they are written. The analyzer makes the commands of
// row_level_writes.h of them.

#include "catalyst/connector/table.h"
#include "catalyst/plans/commands.h"

namespace cerium {

/// A part of a statement that is an expression only so that traversals reach what it holds.
class UnevaluableClause : public Expression {
 protected:
  using Expression::Expression;

 private:
  DataType inferType() const final { return kNullType; }
  bool inferFoldable() const final { return false; }
};

/// `key = value`, where the key names a column of the target, or a field within one.
class Assignment final : public Node<Assignment, UnevaluableClause> {
 public:
  ExprPtr key;
  ExprPtr value;
  auto fields(this auto& self) { return std::tie(self.key, self.value); }

  std::string format(Notation notation) const override;
};

using Assignments = std::vector<Ptr<Assignment>>;

/// One WHEN clause of a MERGE.
class MergeAction : public UnevaluableClause {
 public:
  ExprPtr condition;  ///< May be null.
  /// Only an UpdateAction and an InsertAction have any.
  Assignments assignments;

  /// Both kinds of a star are among these.
  bool updates() const;
  bool inserts() const;

  std::string format(Notation notation) const final;

 protected:
  using UnevaluableClause::UnevaluableClause;
};

using MergeActions = std::vector<Ptr<MergeAction>>;

class DeleteAction final : public Node<DeleteAction, MergeAction> {
 public:
  auto fields(this auto& self) { return std::tie(self.condition); }
};

class UpdateAction final : public Node<UpdateAction, MergeAction> {
 public:
  auto fields(this auto& self) { return std::tie(self.condition, self.assignments); }
};

class InsertAction final : public Node<InsertAction, MergeAction> {
 public:
  auto fields(this auto& self) { return std::tie(self.condition, self.assignments); }
};

/// UPDATE SET *
class UpdateStarAction final : public Node<UpdateStarAction, MergeAction> {
 public:
  auto fields(this auto& self) { return std::tie(self.condition); }
};

/// INSERT *
class InsertStarAction final : public Node<InsertStarAction, MergeAction> {
 public:
  auto fields(this auto& self) { return std::tie(self.condition); }
};

/// A statement whose first child is its target: one table, perhaps under aliases or in a temporary
/// view or a DataFrame that leaves its columns as they are.
class RowLevelCommand : public Command {
 protected:
  using Command::Command;

 private:
  bool isBound() const final { return false; }
};

class DeleteFromTable final : public Node<DeleteFromTable, RowLevelCommand> {
 public:
  PlanPtr table;
  ExprPtr condition;  ///< May be null.
  auto fields(this auto& self) { return std::tie(self.table, self.condition); }

 private:
  std::string argString() const override;
};

class UpdateTable final : public Node<UpdateTable, RowLevelCommand> {
 public:
  PlanPtr table;
  Assignments assignments;
  ExprPtr condition;  ///< May be null.
  /// Whether there is one assignment for each of the table's columns, in their order and types. A
  /// generated column has none if it is left to its expression.
  bool aligned = false;
  auto fields(this auto& self) {
    return std::tie(self.table, self.assignments, self.condition, self.aligned);
  }

 private:
  std::string argString() const override;
};

class MergeIntoTable final : public Node<MergeIntoTable, RowLevelCommand> {
 public:
  PlanPtr targetTable;
  PlanPtr sourceTable;
  ExprPtr mergeCondition;
  MergeActions matchedActions;
  MergeActions notMatchedActions;
  MergeActions notMatchedBySourceActions;
  bool withSchemaEvolution = false;
  /// As in UpdateTable, for each action that updates or inserts.
  bool aligned = false;
  /// Once it is aligned: the target's table, with the columns that schema evolution has staged.
  TablePtr evolvedTable;
  auto fields(this auto& self) {
    return std::tie(self.targetTable, self.sourceTable, self.mergeCondition, self.matchedActions,
                    self.notMatchedActions, self.notMatchedBySourceActions,
                    self.withSchemaEvolution, self.aligned, self.evolvedTable);
  }

 private:
  std::string argString() const override;
};

/// Some expressions of such a statement, over the inputs that they may read, while the analyzer
/// resolves them. Each part of a MERGE sees other inputs.
class RowLevelScope final : public Node<RowLevelScope, LogicalPlan> {
 public:
  Expressions parts;
  Plans inputs;
  /// `UPDATE`, for errors.
  std::string statement;
  auto fields(this auto& self) { return std::tie(self.parts, self.inputs, self.statement); }

  std::string_view nodeName() const override { return statement; }

 private:
  std::optional<Attributes> computeOutput() const override { return Attributes{}; }
  std::string argString() const override { return formatList(parts); }
};

/// One of those statements after a WITH. `plan` has the definitions, over the statement.
class CommandWithCTE final : public Node<CommandWithCTE, Command> {
 public:
  PlanPtr plan;
  auto fields(this auto& self) { return std::tie(self.plan); }

 private:
  bool isBound() const override { return false; }
};

}  // namespace cerium
