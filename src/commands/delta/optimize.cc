// OPTIMIZE rewrites files into fewer, or into an order that lets scans skip more. No row changes.

#include <fmt/format.h>

#include "catalyst/analysis/analyzer.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/delta/delta_commands.h"
#include "commands/delta/z_order.h"
#include "commands/v2/write_steps.h"
#include "sources/delta/json_text.h"
#include "sources/delta/optimistic_transaction.h"
#include "sources/delta/scan_tasks.h"
#include "sources/delta/transactional_write.h"

namespace cerium::delta {
namespace {

/// Half of the size at which a writer ends a file, so that a second run finds nothing to do.
constexpr int64_t kSmallFileSize = int64_t{256} << 20;
/// A file with a greater share of deleted rows is worth rewriting alone.
constexpr double kMaxDeletedShare = 0.05;

PlanPtr analyze(const PlanPtr& plan, CommandContext& context) {
  return Analyzer(context.catalog(), context.conf()).executeAndCheck(plan);
}

/// An analyzed Filter over the table, which takes whole partitions.
PlanPtr chosenRows(const OptimizeTable& command, CommandContext& context) {
  const TablePtr& table = command.table->to<ResolvedV2Table>().table;
  Expressions conditions = {booleanLiteral(true)};
  for (const std::string& text : command.partitionPredicates) {
    conditions.push_back(parseExpression(text, context.conf()));
  }
  const ExprPtr condition = conjunction(conditions);
  if (mayContainSubquery(*condition)) throw errors::notImplemented("a subquery in OPTIMIZE");
  PlanPtr rows = analyze(make<Filter>(condition, DataSourceV2Relation::create(table, {})), context);
  if (!rows->deterministic())
    throw errors::notImplemented("a nondeterministic condition in OPTIMIZE");
  for (const AttributePtr& column : rows->references().filter(rows->output())) {
    if (table->isPartitionColumn(column->name)) continue;
    throw Error(
        ErrorKind::kAnalysis, "DELTA_NON_PARTITION_COLUMN_REFERENCE",
        fmt::format("OPTIMIZE chooses whole partitions, and `{}` is not a partition column.",
                    column->name),
        {{"columnName", column->name}});
  }
  return rows;
}

/// All the rows of just these files, since they are what the commit removes.
PlanPtr rowsOfFiles(const TablePtr& table, const FileScanTasks& files) {
  const Attributes columns = toAttributes(table->schema());
  Attributes withFile = columns;
  withFile.append_range(toAttributes(Schema{{std::string(kRowIdFile), kStringType, false}}));
  Expressions paths;
  for (const FileScanTask& task : files) paths.push_back(literal(Value::ofString(task.file.path)));
  return make<Project>(
      toExpressions(columns),
      make<Filter>(make<In>(withFile.back(), paths), make<DataSourceV2Relation>(withFile, table)));
}

PlanPtr inZOrder(const PlanPtr& rows, const std::vector<NameParts>& columns, const Table& table,
                 CommandContext& context) {
  Expressions keys;
  for (const NameParts& column : columns) keys.push_back(make<UnresolvedAttribute>(column));
  for (const AttributePtr& key :
       analyze(make<Project>(keys, rows), context)->references().filter(rows->output())) {
    if (!table.isPartitionColumn(key->name)) continue;
    throw Error(ErrorKind::kIllegalArgument, "DELTA_ZORDERING_ON_PARTITION_COLUMN",
                fmt::format("ZORDER BY cannot use the partition column `{}`.", key->name),
                {{"colName", key->name}});
  }
  Expressions partitionColumns;
  for (const AttributePtr& column : rows->output()) {
    if (table.isPartitionColumn(column->name)) partitionColumns.push_back(column);
  }
  return analyze(sortByZOrder(rows, partitionColumns, keys), context);
}

bool hasManyDeletedRows(const AddFilePtr& file) {
  return static_cast<double>(file->numDeletedRecords()) >
         kMaxDeletedShare * static_cast<double>(file->numPhysicalRecords().value_or(0));
}

using Bins = std::map<StringMap, AddFiles>;

/// Leaves in each partition the files that gain from a rewrite.
void keepCompactable(Bins& bins) {
  for (AddFiles& files : std::views::values(bins)) {
    std::erase_if(files, [](const AddFilePtr& file) {
      return file->size >= kSmallFileSize && !hasManyDeletedRows(file);
    });
  }
  std::erase_if(bins, [](const auto& bin) {
    return bin.second.size() < 2 && std::ranges::none_of(bin.second, hasManyDeletedRows);
  });
}

Value describeSizes(const DataType& type, const AddFiles& files) {
  const int64_t total = totalSize(files);
  std::vector<Value> values = {Value::null(kLongType), Value::null(kLongType), Value::ofDouble(0),
                               Value::ofLong(std::ssize(files)), Value::ofLong(total)};
  if (!files.empty()) {
    const auto [least, greatest] = std::ranges::minmax(files, {}, &AddFile::size);
    values[0] = Value::ofLong(least->size);
    values[1] = Value::ofLong(greatest->size);
    values[2] = Value::ofDouble(static_cast<double>(total) / static_cast<double>(files.size()));
  }
  return Value::ofNested(type, std::move(values));
}

void commit(OptimisticTransaction& transaction, const OptimizeTable& command,
            const AddFiles& removed, const AddFiles& added) {
  Actions actions;
  for (const AddFilePtr& file : removed) actions.emplace_back(file->remove(/*changesData=*/false));
  for (const AddFilePtr& file : added)
    std::get<AddFile>(actions.emplace_back(*file)).dataChange = false;
  std::vector<std::string> zOrderBy;
  for (const NameParts& column : command.zOrderBy) zOrderBy.push_back(quoteNameParts(column));
  transaction.commit(std::move(actions),
                     {"OPTIMIZE",
                      {{"predicate", jsonStringArray(command.partitionPredicates)},
                       {"zOrderBy", jsonStringArray(zOrderBy)},
                       {"clusterBy", "[]"},
                       {"auto", "false"}},
                      {{"numRemovedFiles", std::ssize(removed)},
                       {"numRemovedBytes", totalSize(removed)},
                       {"numAddedFiles", std::ssize(added)},
                       {"numAddedBytes", totalSize(added)}}});
}

}  // namespace

CommandRows optimize(const OptimizeTable& command, CommandContext& context) {
  const DeltaTableV2& table = deltaTableOf(command.table);
  if (!table.clusteringColumns().empty())
    throw errors::notImplemented("OPTIMIZE of a clustered table");
  const PlanPtr rows = chosenRows(command, context);
  OptimisticTransaction transaction(table.log(), table.snapshot());
  const AddFiles considered = transaction.filterFiles(v2::writeFiltersOf(rows, context.conf()));
  Bins bins;
  for (const AddFilePtr& file : considered) bins[file->partitionValues].push_back(file);

  TransactionalWrite writer(transaction, {}, context.memory());
  if (command.zOrderBy.empty()) {
    keepCompactable(bins);
    for (const AddFiles& files : std::views::values(bins)) {
      writer.copy(toScanTasks(*table.log(), *table.definition(), files));
    }
  } else {
    const PlanPtr unsorted =
        rowsOfFiles(command.table->to<ResolvedV2Table>().table,
                    toScanTasks(*table.log(), *table.definition(), considered));
    BatchStream& sorted = context.execute(inZOrder(unsorted, command.zOrderBy, table, context));
    while (const std::optional<Batch> batch = sorted.next()) writer.write(*batch);
  }
  AddFiles added;
  for (AddFile& file : writer.finish()) added.push_back(std::make_shared<AddFile>(std::move(file)));
  const AddFiles removed(std::from_range, bins | std::views::values | std::views::join);
  if (!removed.empty()) commit(transaction, command, removed, added);

  const DataType type = command.resultSchema().back().type;
  const DataType& sizes = type.fields()[2].type;
  std::vector<Value> metrics = {Value::ofLong(std::ssize(added)),
                                Value::ofLong(std::ssize(removed)),
                                describeSizes(sizes, added),
                                describeSizes(sizes, removed),
                                Value::ofLong(std::ssize(bins)),
                                Value::ofLong(std::ssize(considered)),
                                Value::ofLong(std::ssize(considered) - std::ssize(removed))};
  return {{Value::ofString(asUrl(table.location())), Value::ofNested(type, std::move(metrics))}};
}

}  // namespace cerium::delta
