#pragma once

// The statements that Delta Lake adds to Spark's.

#include "catalyst/plans/commands.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {

/// A table that must be Delta's, by its path or else by its name. It becomes a ResolvedV2Table for
/// a command, and otherwise the plan that reads the table.
class UnresolvedDeltaTable final : public Node<UnresolvedDeltaTable, UnresolvedPlan> {
 public:
  std::optional<std::string> path;
  NameParts name;
  /// Empty for none.
  std::string commandName;
  auto fields(this auto& self) { return std::tie(self.path, self.name, self.commandName); }

 private:
  std::string argString() const override { return path.value_or(quoteNameParts(name)); }
};

class DescribeDeltaHistory final : public Node<DescribeDeltaHistory, Command> {
 public:
  PlanPtr table;
  std::optional<int64_t> limit;
  auto fields(this auto& self) { return std::tie(self.table, self.limit); }

  Schema resultSchema() const override;
};

class DescribeDeltaDetail final : public Node<DescribeDeltaDetail, Command> {
 public:
  PlanPtr table;
  auto fields(this auto& self) { return std::tie(self.table); }

  Schema resultSchema() const override;
};

/// `DESCRIBE HISTORY a` or `DESCRIBE DETAIL a`, which may be about the column `a` of a table that
/// has the keyword for its name.
class AmbiguousDescribe final : public Node<AmbiguousDescribe, Command> {
 public:
  /// As it was written.
  std::string keyword;
  NameParts name;
  auto fields(this auto& self) { return std::tie(self.keyword, self.name); }

 private:
  bool isBound() const override { return false; }
};

class VacuumTable final : public Node<VacuumTable, Command> {
 public:
  PlanPtr table;
  std::optional<double> horizonHours;
  bool dryRun = false;
  auto fields(this auto& self) { return std::tie(self.table, self.horizonHours, self.dryRun); }

  Schema resultSchema() const override;
};

class OptimizeTable final : public Node<OptimizeTable, Command> {
 public:
  PlanPtr table;
  /// In SQL.
  std::vector<std::string> partitionPredicates;
  std::vector<NameParts> zOrderBy;
  auto fields(this auto& self) {
    return std::tie(self.table, self.partitionPredicates, self.zOrderBy);
  }

  Schema resultSchema() const override;
};

/// It has a version or a timestamp.
class RestoreTable final : public Node<RestoreTable, Command> {
 public:
  PlanPtr table;
  std::optional<int64_t> version;
  std::optional<std::string> timestamp;
  auto fields(this auto& self) { return std::tie(self.table, self.version, self.timestamp); }

  Schema resultSchema() const override;
};

/// GENERATE symlink_format_manifest
class GenerateManifest final : public Node<GenerateManifest, Command> {
 public:
  PlanPtr table;
  std::string mode;
  auto fields(this auto& self) { return std::tie(self.table, self.mode); }
};

class ConvertToDelta final : public Node<ConvertToDelta, Command> {
 public:
  /// parquet.`path`
  NameParts source;
  /// A struct.
  DataType partitionSchema;
  auto fields(this auto& self) { return std::tie(self.source, self.partitionSchema); }
};

/// Whether there is a Delta table at a path. Only Python's `DeltaTable` can ask.
class IsDeltaTable final : public Node<IsDeltaTable, Command> {
 public:
  std::string path;
  auto fields(this auto& self) { return std::tie(self.path); }

  Schema resultSchema() const override;
};

}  // namespace cerium
