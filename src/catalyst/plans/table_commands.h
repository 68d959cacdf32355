#pragma once

// The statements about tables. See catalog_objects.h for the nodes that name them.

#include "catalyst/connector/transform.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/commands.h"

namespace cerium {

/// The clauses of a new table that wait for the analyzer or for its columns.
struct UnresolvedTableSpec {
  /// An option whose value is an expression, in SQL.
  struct Option {
    std::string key;
    std::string expression;
    auto fields(this auto& self) { return std::tie(self.key, self.expression); }
  };

  std::vector<Option> options;
  std::vector<NameParts> clusteringColumns;
  /// For a table of files, ResolveSessionCatalog moves them into the definition.
  Transforms partitioning;
  /// Whether the definition's options are those of a DataFrame's writer. A table of DataSource V2
  /// takes them for the write, and does not keep them.
  bool hasWriterOptions = false;
  auto fields(this auto& self) {
    return std::tie(self.options, self.clusteringColumns, self.partitioning, self.hasWriterOptions);
  }
};

/// CREATE TABLE, with its columns or with the files that give them.
class CreateTable final : public Node<CreateTable, Command> {
 public:
  PlanPtr name;
  /// As the statement has it: without a name, and not yet checked.
  CatalogTablePtr definition;
  bool ignoreIfExists = false;
  UnresolvedTableSpec spec;
  auto fields(this auto& self) {
    return std::tie(self.name, self.definition, self.ignoreIfExists, self.spec);
  }
};

class CreateTableLike final : public Node<CreateTableLike, Command> {
 public:
  PlanPtr name;
  PlanPtr source;
  CatalogTablePtr definition;
  bool ignoreIfExists = false;
  auto fields(this auto& self) {
    return std::tie(self.name, self.source, self.definition, self.ignoreIfExists);
  }
};

class CreateTableAsSelect final : public Node<CreateTableAsSelect, DataWritingCommand> {
 public:
  PlanPtr name;
  CatalogTablePtr definition;
  bool ignoreIfExists = false;
  UnresolvedTableSpec spec;
  auto fields(this auto& self) {
    return std::tie(self.name, self.query, self.definition, self.ignoreIfExists, self.spec);
  }
};

/// [CREATE OR] REPLACE TABLE, which only tables of DataSource V2 allow, as in Spark.
class ReplaceTable final : public Node<ReplaceTable, Command> {
 public:
  PlanPtr name;
  CatalogTablePtr definition;
  bool orCreate = false;
  UnresolvedTableSpec spec;
  auto fields(this auto& self) {
    return std::tie(self.name, self.definition, self.orCreate, self.spec);
  }
};

class ReplaceTableAsSelect final : public Node<ReplaceTableAsSelect, DataWritingCommand> {
 public:
  PlanPtr name;
  CatalogTablePtr definition;
  bool orCreate = false;
  UnresolvedTableSpec spec;
  auto fields(this auto& self) {
    return std::tie(self.name, self.query, self.definition, self.orCreate, self.spec);
  }
};

class DropTable final : public Node<DropTable, Command> {
 public:
  PlanPtr name;
  bool ifExists = false;
  /// It matters only to a catalog that would otherwise leave the files.
  bool purge = false;
  auto fields(this auto& self) { return std::tie(self.name, self.ifExists, self.purge); }
};

class TruncateTable final : public Node<TruncateTable, Command> {
 public:
  PlanPtr table;
  auto fields(this auto& self) { return std::tie(self.table); }
};

class RefreshTable final : public Node<RefreshTable, Command> {
 public:
  PlanPtr table;
  auto fields(this auto& self) { return std::tie(self.table); }
};

/// Stands for a command that has nothing to do.
class NoopCommand final : public Node<NoopCommand, Command> {
 public:
  std::string commandName;
  auto fields(this auto& self) { return std::tie(self.commandName); }

 private:
  std::string argString() const override { return commandName; }
};

}  // namespace cerium
