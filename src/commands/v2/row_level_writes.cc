#include "commands/v2/row_level_writes.h"

#include <array>

#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/plans/any_operator.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/row_level_writes.h"
#include "commands/v2/write_steps.h"
#include "sources/table/removed_rows.h"
#include "vector/copy.h"

namespace cerium::v2 {
namespace {

/// Hands each row of a WriteDelta's query to the write.
class DeltaWriter {
 public:
  DeltaWriter(const WriteDelta& command, Write& write) : command_(command), write_(write) {}

  void add(const Batch& batch) {
    using enum RowOperation;
    sortByOperation(batch);
    const auto columns = batch.columns.begin();
    const auto firstOfRow = columns + WriteDelta::kFirstColumnOfRow;
    const Batch ids{{columns + WriteDelta::kFirstColumnOfId, firstOfRow}, batch.numRows};
    const Batch rows{{firstOfRow, batch.columns.end()}, batch.numRows};
    if (has(kKeep)) checkCardinality(select(ids, kKeep));
    if (has(kDelete)) remove(select(ids, kDelete), RowChange::kInsertOrDelete);
    if (has(kUpdate)) {
      // A table that tracks its rows pairs the old with the new by this order.
      remove(select(ids, kUpdate), RowChange::kUpdate);
      write_.write(select(rows, kUpdate), RowChange::kUpdate);
    }
    if (has(kInsert)) write_.write(select(rows, kInsert), RowChange::kInsertOrDelete);
  }

 private:
  void sortByOperation(const Batch& batch) {
    for (std::vector<Row>& rows : rowsByOperation_) rows.clear();
    const VectorPtr operations = flatten(batch.columns.front(), Selection::all(batch.numRows));
    for (Row row = 0; row < batch.numRows; ++row) {
      rowsByOperation_[operations->values<int32_t>()[row]].push_back(row);
    }
  }

  bool has(RowOperation operation) const {
    return !rowsByOperation_[std::to_underlying(operation)].empty();
  }

  Batch select(const Batch& batch, RowOperation operation) const {
    const std::vector<Row>& rows = rowsByOperation_[std::to_underlying(operation)];
    return rows.size() == batch.numRows ? batch : gather(batch, rows);
  }

  void remove(const Batch& ids, RowChange change) {
    if (command_.checksCardinality) checkCardinality(ids);
    write_.remove(ids, change);
  }

  void checkCardinality(const Batch& ids) {
    if (seen_.add(ids) < ids.numRows) throw errors::mergeCardinalityViolation(*command_.table);
  }

  const WriteDelta& command_;
  Write& write_;
  std::array<std::vector<Row>, std::to_underlying(RowOperation::kInsert) + 1> rowsByOperation_;
  RemovedRows seen_;
};

/// The source and the subqueries may read the table too, and then any of its rows may matter.
bool readsTableElsewhere(const WriteDelta& command) {
  int numScans = 0;
  return anyOperatorOf(*command.query, [&](const LogicalPlan& plan) {
    const auto* scan = plan.as<DataSourceV2Relation>();
    return scan != nullptr && scan->table->hasSameSource(*command.table) && ++numScans > 1;
  });
}

/// One that can throw may have been guarded by a conjunct that is not among them.
Expressions boundsOfRead(const WriteDelta& command, const SqlConf& conf) {
  Expressions filters = writeFiltersOf(make<Filter>(command.condition, command.relation), conf);
  std::erase_if(filters, [](const ExprPtr& filter) { return filter->canThrow(); });
  return filters;
}

CommandRows countsOf(const WriteSummary& summary, const Command& command) {
  const auto [inserted, updated, deleted] = summary;
  std::vector<Value> counts = {Value::ofLong(updated + deleted + inserted), Value::ofLong(updated),
                               Value::ofLong(deleted), Value::ofLong(inserted)};
  counts.erase(counts.begin() + std::ssize(command.resultSchema()), counts.end());
  return counts.empty() ? CommandRows() : CommandRows{std::move(counts)};
}

CommandRows deleteWithFilters(const DeleteFromTableWithFilters& command, CommandContext& context) {
  const std::unique_ptr<Write> write = command.relation->table->newWrite(
      {.operation = WriteOperation::kDeleteWhere,
       .filters = writeFiltersOf(make<Filter>(command.condition, command.relation), context.conf()),
       .readsTable = true,
       .parameters = {{"predicate", command.condition->toString()}},
       .memory = context.memory()});
  return countsOf(write->commit(), command);
}

CommandRows writeDelta(const WriteDelta& command, CommandContext& context) {
  const PlanPtr plan = withTimeFixed(command, context);
  const auto& fixed = plan->to<WriteDelta>();
  const std::unique_ptr<Write> write = command.table->newWrite(
      {.operation = command.operation,
       .filters =
           readsTableElsewhere(command) ? Expressions() : boundsOfRead(fixed, context.conf()),
       .readsTable = true,
       .parameters = *command.parameters,
       .memory = context.memory()});
  DeltaWriter writer(command, *write);
  try {
    BatchStream& rows = context.execute(fixed.query);
    while (const std::optional<Batch> batch = rows.next()) writer.add(*batch);
  } catch (const Error& error) {
    if (!isDelta(*command.table) || error.condition() != "CAST_OVERFLOW_IN_TABLE_INSERT") throw;
    throw errors::deltaCastOverflow(error);
  }
  return countsOf(write->commit(), command);
}

}  // namespace

std::vector<RunnableCommand> rowLevelCommands() {
  return {RunnableCommand(deleteWithFilters), RunnableCommand(writeDelta)};
}

}  // namespace cerium::v2
