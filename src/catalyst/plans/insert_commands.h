#pragma once

#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/commands.h"
#include "catalyst/plans/write_options.h"

namespace cerium {

/// INSERT as it is written. The analyzer makes an InsertIntoHadoopFsRelationCommand of it, or a
/// V2WriteCommand.
class InsertIntoStatement final : public Node<InsertIntoStatement, Command> {
 public:
  PlanPtr table;
  std::vector<std::string> userSpecifiedCols;
  PlanPtr query;
  bool overwrite = false;
  bool ifPartitionNotExists = false;
  bool byName = false;
  /// Those of DataFrameWriter's `insertInto`, which a table of files ignores.
  WriteOptions writeOptions;
  auto fields(this auto& self) {
    return std::tie(self.table, self.userSpecifiedCols, self.query, self.overwrite,
                    self.ifPartitionNotExists, self.byName, self.writeOptions);
  }

 private:
  bool isBound() const override { return false; }
  std::string argString() const override;
};

/// Writes the rows of a query to a table of files.
class InsertIntoHadoopFsRelationCommand final
    : public Node<InsertIntoHadoopFsRelationCommand, DataWritingCommand> {
 public:
  enum class Mode : uint8_t {
    kAppend,
    /// Replaces all the partitions that have the static values.
    kOverwrite,
    /// Replaces only the partitions that get rows.
    kOverwriteDynamic,
    /// Does nothing if the partition exists.
    kIgnore,
  };
  /// How the columns of the query are matched with those of the table.
  enum class Matching : uint8_t {
    kByPosition,
    kByName,
    /// The query has all of the table's columns, in their order and types.
    kResolved,
  };

  CatalogTablePtr table;
  /// The values of the first partition columns.
  std::vector<Value> staticPartitions;
  Mode mode = Mode::kAppend;
  Matching matching = Matching::kByPosition;
  auto fields(this auto& self) {
    return std::tie(self.table, self.staticPartitions, self.mode, self.matching, self.query);
  }

 private:
  bool isBound() const override { return matching == Matching::kResolved; }
  std::string argString() const override;
};

/// `FROM source INSERT ... INSERT ...`, which runs each in turn.
class MultiInsert final : public Node<MultiInsert, Command> {
 public:
  Plans inserts;
  auto fields(this auto& self) { return std::tie(self.inserts); }
};

}  // namespace cerium
