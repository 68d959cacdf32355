#pragma once

// The database, table or view that a command is about, before and after the analyzer looks it up.
// They are the command's children, so that one rule resolves them for all commands.

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/plans/unresolved.h"
#include "types/value.h"

namespace cerium {

/// With no name, the current database.
class UnresolvedNamespace final : public Node<UnresolvedNamespace, UnresolvedPlan> {
 public:
  NameParts multipartIdentifier;
  auto fields(this auto& self) { return std::tie(self.multipartIdentifier); }

 private:
  std::string argString() const override { return quoteNameParts(multipartIdentifier); }
};

/// A namespace in the session catalog, which may not exist. With no parts, the catalog itself.
class ResolvedNamespace final : public Node<ResolvedNamespace, LogicalPlan> {
 public:
  NameParts parts;
  auto fields(this auto& self) { return std::tie(self.parts); }

  /// Raises unless there is one part.
  const std::string& database() const;

 private:
  std::string argString() const override;
};

/// The name of something to create or to drop, which may not exist.
class UnresolvedIdentifier final : public Node<UnresolvedIdentifier, UnresolvedPlan> {
 public:
  NameParts nameParts;
  /// Whether a temporary view of this name comes first.
  bool allowTemp = false;
  auto fields(this auto& self) { return std::tie(self.nameParts, self.allowTemp); }

 private:
  std::string argString() const override { return quoteNameParts(nameParts); }
};

class ResolvedIdentifier final : public Node<ResolvedIdentifier, LogicalPlan> {
 public:
  TableIdentifier identifier;
  /// A table in a database named global_temp is not the global temporary view of that name.
  bool isTempView = false;
  auto fields(this auto& self) { return std::tie(self.identifier, self.isTempView); }

 private:
  std::string argString() const override { return identifier.quoted(); }
};

/// The name of a table, which must exist.
class UnresolvedTable final : public Node<UnresolvedTable, UnresolvedPlan> {
 public:
  NameParts multipartIdentifier;
  /// For the error, should it be a view.
  std::string commandName;
  /// Whether a temporary view that stands for a folder will do.
  bool allowViewOfFiles = false;
  auto fields(this auto& self) {
    return std::tie(self.multipartIdentifier, self.commandName, self.allowViewOfFiles);
  }

 private:
  std::string argString() const override { return quoteNameParts(multipartIdentifier); }
};

class UnresolvedTableOrView final : public Node<UnresolvedTableOrView, UnresolvedPlan> {
 public:
  NameParts multipartIdentifier;
  auto fields(this auto& self) { return std::tie(self.multipartIdentifier); }

 private:
  std::string argString() const override { return quoteNameParts(multipartIdentifier); }
};

/// `table PARTITION (a = 1, b)`
class UnresolvedPartitionSpec final : public Node<UnresolvedPartitionSpec, UnresolvedPlan> {
 public:
  struct Entry {
    std::string column;
    std::optional<Value> value;
    auto fields(this auto& self) { return std::tie(self.column, self.value); }
  };

  std::vector<Entry> entries;
  PlanPtr table;
  auto fields(this auto& self) { return std::tie(self.entries, self.table); }

 private:
  std::string argString() const override;
};

/// A table or a view.
class ResolvedTable final : public Node<ResolvedTable, LogicalPlan> {
 public:
  CatalogTablePtr table;
  /// The columns that a PARTITION clause names, with a value or without.
  std::vector<std::string> partitionKeys;
  /// Its values, in the order and the types of the partition columns. Empty without the clause.
  std::vector<std::optional<Value>> partitionSpec;
  auto fields(this auto& self) {
    return std::tie(self.table, self.partitionKeys, self.partitionSpec);
  }

  /// How many partition columns have a value.
  size_t numPartitionValues() const;

 private:
  std::string argString() const override { return table->identifier.quoted(); }
};

}  // namespace cerium
