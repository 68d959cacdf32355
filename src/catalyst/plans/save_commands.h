#pragma once

// The writes that name a folder, or that make their table as they go: INSERT OVERWRITE DIRECTORY,
// and DataFrameWriter's `save` and `saveAsTable`.

#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/commands.h"

namespace cerium {

/// What a write does if its folder or its table exists.
enum class SaveMode : uint8_t { kErrorIfExists, kAppend, kOverwrite, kIgnore };

std::string_view nameOfSaveMode(SaveMode mode);

/// Writes the rows of a query to a folder.
class PathWritingCommand : public DataWritingCommand {
 public:
  /// The format, its options and the partition columns. The location is as the user wrote it.
  CatalogTablePtr definition;

  const std::string& path() const { return definition->location; }

 protected:
  using DataWritingCommand::DataWritingCommand;
};

/// INSERT OVERWRITE DIRECTORY
class InsertIntoDir final : public Node<InsertIntoDir, PathWritingCommand> {
 public:
  auto fields(this auto& self) { return std::tie(self.definition, self.query); }

 private:
  std::string argString() const override;
};

class SaveIntoDataSourceCommand final : public Node<SaveIntoDataSourceCommand, PathWritingCommand> {
 public:
  SaveMode mode = SaveMode::kErrorIfExists;
  /// Only a table of DataSource V2 keeps them.
  std::vector<NameParts> clusteringColumns;
  auto fields(this auto& self) {
    return std::tie(self.definition, self.mode, self.query, self.clusteringColumns);
  }

 private:
  std::string argString() const override;
};

/// Makes a table of a query's rows, or adds them by name to the table that exists.
class SaveAsTableCommand final : public Node<SaveAsTableCommand, DataWritingCommand> {
 public:
  PlanPtr name;
  /// As in CreateTableAsSelect.
  CatalogTablePtr definition;
  SaveMode mode = SaveMode::kErrorIfExists;
  std::vector<NameParts> clusteringColumns;
  auto fields(this auto& self) {
    return std::tie(self.name, self.definition, self.mode, self.query, self.clusteringColumns);
  }

 private:
  std::string argString() const override;
};

}  // namespace cerium
