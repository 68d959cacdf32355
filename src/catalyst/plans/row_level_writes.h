#pragma once

// What the analyzer makes of DELETE, UPDATE and MERGE.

#include "catalyst/plans/commands.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {

/// What becomes of a row of a WriteDelta's query.
enum class RowOperation : uint8_t {
  /// It has a match and no clause takes it. It is there only for the check of cardinality.
  kKeep,
  kDelete,
  kUpdate,
  kInsert,
};

/// Removes the rows that meet a condition, which the table can evaluate by itself. It then need not
/// read a file whose metadata shows that all its rows go.
class DeleteFromTableWithFilters final : public Node<DeleteFromTableWithFilters, Command> {
 public:
  Ptr<DataSourceV2Relation> relation;
  ExprPtr condition;
  auto fields(this auto& self) { return std::tie(self.relation, self.condition); }

  Schema resultSchema() const override;

 private:
  std::string argString() const override;
};

/// Applies a change to a table for each row of a query. The query's columns are a RowOperation, the
/// two of the old row's id, and then the new row, unless it only deletes.
class WriteDelta final : public Node<WriteDelta, DataWritingCommand> {
 public:
  static constexpr size_t kFirstColumnOfId = 1;
  static constexpr size_t kFirstColumnOfRow = 3;

  /// The table as the query reads it.
  Ptr<DataSourceV2Relation> relation;
  /// The same, or else staged with the columns that the statement adds.
  TablePtr table;
  WriteOperation operation = WriteOperation::kMerge;
  /// The rows of `relation` that fail it have no bearing on the statement.
  ExprPtr condition;
  /// As in WriteInfo.
  std::shared_ptr<const Properties> parameters;
  /// Whether it is an error for the query to name an old row twice.
  bool checksCardinality = false;
  auto fields(this auto& self) {
    return std::tie(self.relation, self.query, self.table, self.operation, self.condition,
                    self.parameters, self.checksCardinality);
  }

  Schema resultSchema() const override;

 private:
  std::string argString() const override;
};

}  // namespace cerium
