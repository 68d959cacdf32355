#pragma once

// The writes to tables of DataSource V2.

#include "catalyst/plans/save_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/write_options.h"

namespace cerium {

/// How the columns of a write's query become those of its table.
struct ColumnMatching {
  enum class Mode : uint8_t {
    kByPosition,
    kByName,
    /// The same, but a struct for a Delta table may lack fields.
    kByNameOfDataFrame,
    /// By name, as Delta's own DataFrameWriter does: it merges the schemas, and casts nothing.
    kBySchema,
    /// The query has all of the table's columns, in their order and types, and checks its rows.
    kResolved,
  };

  Mode mode = Mode::kByPosition;
  /// The list after the table's name, which names the query's columns.
  std::vector<std::string> userSpecifiedCols;
  /// Those entries of the PARTITION clause that have values.
  std::vector<UnresolvedPartitionSpec::Entry> staticPartitions;
  auto fields(this auto& self) {
    return std::tie(self.mode, self.userSpecifiedCols, self.staticPartitions);
  }
};

class V2WriteCommand : public DataWritingCommand {
 public:
  PlanPtr table;
  ColumnMatching matching;
  WriteOptions writeOptions;

  /// Once `table` is resolved.
  const TablePtr& target() const { return table->to<ResolvedV2Table>().table; }

 protected:
  using DataWritingCommand::DataWritingCommand;

 private:
  bool isBound() const final { return matching.mode == ColumnMatching::Mode::kResolved; }
};

class AppendData final : public Node<AppendData, V2WriteCommand> {
 public:
  auto fields(this auto& self) {
    return std::tie(self.table, self.query, self.matching, self.writeOptions);
  }
};

class OverwriteByExpression final : public Node<OverwriteByExpression, V2WriteCommand> {
 public:
  /// A Filter over the table, so that its condition is resolved against that and not against the
  /// query. Null for all rows.
  PlanPtr replacedRows;
  auto fields(this auto& self) {
    return std::tie(self.table, self.query, self.matching, self.writeOptions, self.replacedRows);
  }
};

/// Replaces the partitions that get rows.
class OverwritePartitionsDynamic final : public Node<OverwritePartitionsDynamic, V2WriteCommand> {
 public:
  auto fields(this auto& self) {
    return std::tie(self.table, self.query, self.matching, self.writeOptions);
  }
};

/// DataFrameWriter's `save`, in a format whose tables are of DataSource V2.
class SaveIntoV2Table final : public Node<SaveIntoV2Table, DataWritingCommand> {
 public:
  PlanPtr name;
  /// The writer's options and layout.
  CatalogTablePtr definition;
  SaveMode mode = SaveMode::kErrorIfExists;
  std::vector<NameParts> clusteringColumns;
  auto fields(this auto& self) {
    return std::tie(self.name, self.definition, self.mode, self.query, self.clusteringColumns);
  }
};

/// These are all of its classes, so a search for one can skip subtrees.
template <>
inline constexpr TreePatterns kPatternsOf<V2WriteCommand> =
    TreePatterns::ofKind(kKindId<AppendData>) |
    TreePatterns::ofKind(kKindId<OverwriteByExpression>) |
    TreePatterns::ofKind(kKindId<OverwritePartitionsDynamic>);

}  // namespace cerium
