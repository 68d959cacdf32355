#pragma once

// The statements that are not queries, as the parser writes them. The commands layer runs them.

#include <optional>
#include <string>
#include <vector>

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// A command is never resolved as a whole. If it holds a query, it has that analyzed when it runs,
/// because EXPLAIN needs the query as it was written.
class Command : public LogicalPlan {
 public:
  /// The columns of the rows that running it gives.
  virtual Schema resultSchema() const { return {}; }

  /// Without the mark of an unresolved operator.
  std::string simpleString() const final { return LogicalPlan::simpleString().substr(1); }

 protected:
  using LogicalPlan::LogicalPlan;

 private:
  bool isBound() const final { return false; }
};

enum class ExplainMode : uint8_t { kSimple, kExtended };

class ExplainCommand final : public Node<ExplainCommand, Command> {
 public:
  PlanPtr plan;
  ExplainMode mode = ExplainMode::kSimple;
  auto fields(this auto& self) { return std::tie(self.plan, self.mode); }

  Schema resultSchema() const override;

 private:
  std::string argString() const override;
};

/// Changes a setting, shows one if there is no value, or shows all if there is no key either.
class SetCommand final : public Node<SetCommand, Command> {
 public:
  std::optional<std::string> key;
  std::optional<std::string> value;
  auto fields(this auto& self) { return std::tie(self.key, self.value); }

  /// `SET -v` lists the known settings, whether they were set or not.
  bool verbose() const { return key == "-v"; }
  Schema resultSchema() const override;

 private:
  std::string argString() const override;
};

/// Gives one setting, or all, the value that the session started with.
class ResetCommand final : public Node<ResetCommand, Command> {
 public:
  std::optional<std::string> key;
  auto fields(this auto& self) { return std::tie(self.key); }

 private:
  std::string argString() const override { return key.value_or(""); }
};

/// CREATE TEMPORARY VIEW ... AS query
class CreateViewCommand final : public Node<CreateViewCommand, Command> {
 public:
  std::string name;
  std::vector<std::string> columnNames;  ///< Empty to keep the query's.
  PlanPtr query;
  bool replace = false;
  auto fields(this auto& self) {
    return std::tie(self.name, self.columnNames, self.query, self.replace);
  }

 private:
  std::string argString() const override;
};

/// An entry of OPTIONS or TBLPROPERTIES.
struct Property {
  std::string key;
  std::string value;
  auto fields(this auto& self) { return std::tie(self.key, self.value); }
};

/// CREATE TEMPORARY VIEW ... USING provider
class CreateTempViewUsing final : public Node<CreateTempViewUsing, Command> {
 public:
  std::string name;
  std::optional<DataType> userSchema;  ///< A struct of the columns.
  std::string provider;
  std::vector<Property> options;
  bool replace = false;
  auto fields(this auto& self) {
    return std::tie(self.name, self.userSchema, self.provider, self.options, self.replace);
  }

 private:
  std::string argString() const override;
};

class DropView final : public Node<DropView, Command> {
 public:
  NameParts name;
  bool ifExists = false;
  auto fields(this auto& self) { return std::tie(self.name, self.ifExists); }

 private:
  std::string argString() const override;
};

}  // namespace cerium
