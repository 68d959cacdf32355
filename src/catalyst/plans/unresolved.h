#pragma once

// Operators that the parser writes and the analyzer replaces.

#include "catalyst/plans/basic_operators.h"

namespace cerium {

class UnresolvedPlan : public LogicalPlan {
 protected:
  using LogicalPlan::LogicalPlan;

 private:
  bool isBound() const final { return false; }
};

class UnresolvedRelation final : public Node<UnresolvedRelation, UnresolvedPlan> {
 public:
  NameParts multipartIdentifier;
  auto fields(this auto& self) { return std::tie(self.multipartIdentifier); }

 private:
  std::string argString() const override;
};

/// VALUES
class UnresolvedInlineTable final : public Node<UnresolvedInlineTable, UnresolvedPlan> {
 public:
  std::vector<std::string> names;
  std::vector<Expressions> rows;
  auto fields(this auto& self) { return std::tie(self.names, self.rows); }

 private:
  std::string argString() const override;
};

class UnresolvedTableValuedFunction final
    : public Node<UnresolvedTableValuedFunction, UnresolvedPlan> {
 public:
  NameParts name;
  Expressions arguments;
  auto fields(this auto& self) { return std::tie(self.name, self.arguments); }

 private:
  std::string argString() const override;
};

/// The names in `t(a, b)`, for the child's columns in order.
class UnresolvedSubqueryColumnAliases final
    : public Node<UnresolvedSubqueryColumnAliases, UnresolvedPlan> {
 public:
  std::vector<std::string> outputColumnNames;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.outputColumnNames, self.child); }

 private:
  std::string argString() const override;
};

/// Its child is the Aggregate of the same SELECT.
class UnresolvedHaving final : public Node<UnresolvedHaving, UnresolvedPlan> {
 public:
  ExprPtr condition;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.condition, self.child); }

 private:
  std::string argString() const override { return condition->toString(); }
};

/// A join on the columns that both sides have by name: those of USING, or all for NATURAL.
class UsingJoin final : public Node<UsingJoin, UnresolvedPlan> {
 public:
  PlanPtr left;
  PlanPtr right;
  JoinType joinType = JoinType::kInner;
  std::optional<std::vector<std::string>> usingColumns;
  auto fields(this auto& self) {
    return std::tie(self.left, self.right, self.joinType, self.usingColumns);
  }

  std::string_view nodeName() const override { return "Join"; }

 private:
  std::string argString() const override;
};

/// WITH. Each of `cteRelations` is named by its alias.
class UnresolvedWith final : public Node<UnresolvedWith, UnresolvedPlan> {
 public:
  std::vector<Ptr<SubqueryAlias>> cteRelations;
  PlanPtr child;
  /// WITH RECURSIVE
  bool allowRecursion = false;
  /// The MAX RECURSION LEVEL of each of `cteRelations`. The list may stop short.
  std::vector<std::optional<int64_t>> maxDepths;
  auto fields(this auto& self) {
    return std::tie(self.cteRelations, self.child, self.allowRecursion, self.maxDepths);
  }

  std::string simpleString() const override;
};

/// LIMIT ALL, whose one effect is to lift the row limit of the recursive CTEs below it.
class LimitAll final : public Node<LimitAll, UnresolvedPlan> {
 public:
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }
};

}  // namespace cerium
