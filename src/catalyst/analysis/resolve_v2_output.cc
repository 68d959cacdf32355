// Takes the query of a write to the columns of its table of DataSource V2. It first gives the
// query's columns the table's names, then lets the table's schema evolve, and then matches by name.

#include <ranges>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/default_filler.h"
#include "catalyst/analysis/insert_errors.h"
#include "catalyst/analysis/schema_evolution.h"
#include "catalyst/analysis/table_fields.h"
#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/analysis/v2_write_rules.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/v2_write_commands.h"
#include "types/quoting.h"

namespace cerium::analysis {
namespace {

using enum ColumnMatching::Mode;

constexpr ConfEntry<bool> kIcebergMergeSchema{"spark.sql.iceberg.merge-schema"};

/// `type`, whose fields have the names of those at the same places in `model`. Any more keep
/// theirs.
DataType withNamesOf(const DataType& model, const DataType& type, bool withinCollections) {
  if (!type.isNested() || type.kind() != model.kind()) return type;
  if (!withinCollections &&
      (!type.is(TypeKind::kStruct) || type.fields().size() != model.fields().size())) {
    return type;
  }
  Schema fields = type.fields();
  for (const auto& [field, original] : std::views::zip(fields, model.fields())) {
    field.name = original.name;
    field.type = withNamesOf(original.type, field.type, withinCollections);
  }
  if (type.is(TypeKind::kStruct)) return DataType::structOf(std::move(fields));
  return type.is(TypeKind::kArray)
             ? DataType::array(fields[0].type, type.containsNull())
             : DataType::map(fields[0].type, fields[1].type, type.containsNull());
}

/// Gives the columns of a write's query the names of those that they go to.
class InputNamer {
 public:
  InputNamer(const V2WriteCommand& write, const AnalysisContext& context)
      : table_(*write.target()),
        matching_(write.matching),
        columns_(table_.columns()),
        context_(context) {}

  /// The columns that the query is to give, in their order unless it names them.
  ColumnList expectedColumns() const {
    ColumnList expected;
    for (const std::string& name : matching_.userSpecifiedCols) {
      const CatalogColumn* column = findColumn(columns_, name, context_.resolver);
      if (!column) throw errors::unresolvedColumn({name}, toAttributes(table_.schema()));
      if (std::ranges::contains(expected, column)) throw errors::columnNamedTwice({name});
      expected.push_back(column);
    }
    if (!expected.empty()) return expected;
    for (const CatalogColumn& column : columns_) {
      if (!isStatic(column.name)) expected.push_back(&column);
    }
    return expected;
  }

  /// A select list over the query, with the static values too.
  Expressions name(const Attributes& given) const {
    Expressions inputs = toExpressions(given);
    if (matching_.mode == kByPosition) {
      const ColumnList expected = expectedColumns();
      checkCount(expected.size(), given.size());
      for (const auto& [input, column] : std::views::zip(inputs, expected)) {
        input = nameAs(*column, input);
      }
    }
    for (const AttributePtr& input : toAttributes(inputs)) {
      if (!isStatic(input->name)) continue;
      if (matching_.mode == kByPosition && !hasList()) {
        throw errors::insertColumnCountMismatch(table_.name(), expectedColumns().size(),
                                                given.size());
      }
      throw errors::staticPartitionGivenByQuery(input->name);
    }
    for (const auto& [column, value] : matching_.staticPartitions) {
      inputs.push_back(make<Alias>(literal(*value), column));
    }
    return inputs;
  }

 private:
  bool hasList() const { return !matching_.userSpecifiedCols.empty(); }

  bool isStatic(std::string_view name) const {
    return std::ranges::any_of(matching_.staticPartitions, [&](const auto& entry) {
      return context_.resolver(entry.column, name);
    });
  }

  /// More columns than a Delta table has are a matter for its schema.
  void checkCount(size_t expected, size_t given) const {
    if (given == expected) return;
    if (hasList() || !isDelta(table_)) {
      throw errors::insertColumnCountMismatch(table_.name(), expected, given);
    }
    if (given < expected) throw errors::deltaNeedsMoreColumns(table_.name(), expected, given);
  }

  /// As in Spark, a list of columns leaves the structs in arrays and maps to be matched by name.
  ExprPtr nameAs(const CatalogColumn& column, const ExprPtr& input) const {
    const DataType type = withNamesOf(column.type.dataType, input->dataType(), !hasList());
    return make<Alias>(context_.cast(input, type), column.name);
  }

  const Table& table_;
  const ColumnMatching& matching_;
  CatalogColumns columns_;
  const AnalysisContext& context_;
};

bool mayEvolve(const V2WriteCommand& write, const SqlConf& conf) {
  const Table& table = *write.target();
  if (!table.supports(TableCapability::kSchemaEvolution)) return false;
  const std::optional<bool> option = write.writeOptions.getBoolean("mergeSchema");
  if (isDelta(table)) return option.value_or(conf.get(kDeltaAutoMerge));
  return write.writeOptions.getBoolean("merge-schema")
      .value_or(option.value_or(conf.get(kIcebergMergeSchema)));
}

/// Delta's INSERT may leave out columns, but no field of a struct.
void checkHasAllFields(const DataType& type, const DataType& given, const Table& table,
                       NameResolver resolver) {
  if (type.kind() != given.kind()) return;
  if (given.fields().size() < type.fields().size()) {
    throw errors::deltaNeedsMoreColumns(table.name(), type.fields().size(), given.fields().size());
  }
  for (const StructField& field : type.fields()) {
    for (const StructField& other : given.fields()) {
      if (resolver(field.name, other.name))
        checkHasAllFields(field.type, other.type, table, resolver);
    }
  }
}

/// The table, staged with the changes that rows of `given` need.
TablePtr evolvedTable(const V2WriteCommand& write, const Schema& given,
                      const AnalysisContext& context) {
  const TablePtr& table = write.target();
  const bool evolves = mayEvolve(write, context.conf);
  if (!evolves && !isDelta(*table)) return table;
  if (const std::optional<NameParts> repeated = findRepeatedName(given, context.resolver)) {
    throw isDelta(*table) ? errors::deltaInputNamedTwice(*repeated)
                          : errors::ambiguousInputColumn(table->name(), quoteNameParts(*repeated));
  }
  const bool castsNothing = write.matching.mode == kBySchema;
  const TableChanges changes =
      (castsNothing ? mergeSchema : evolveSchema)(*table, given, context.resolver);
  if (changes.empty()) return table;
  if (evolves) return table->stage(changes);
  const bool addsColumns = std::ranges::any_of(changes, [](const TableChange& change) {
    return std::holds_alternative<change::AddColumn>(change);
  });
  if (addsColumns || castsNothing) {
    throw errors::deltaSchemaMismatch(table->name(), table->schema(), given);
  }
  return table;
}

/// The input for each of `columns`, or null where there is none.
Attributes matchColumns(const Attributes& inputs, const CatalogColumns& columns, const Table& table,
                        NameResolver resolver) {
  if (inputs.size() > columns.size()) {
    throw errors::insertColumnCountMismatch(table.name(), columns.size(), inputs.size());
  }
  Attributes matched(columns.size());
  for (const AttributePtr& input : inputs) {
    const CatalogColumn* column = findColumn(columns, input->name, resolver);
    if (column == nullptr) throw errors::extraInputColumn(table.name(), input->name);
    AttributePtr& slot = matched[column - columns.data()];
    if (slot) throw errors::ambiguousInputColumn(table.name(), quoteIdentifier(input->name));
    slot = input;
  }
  return matched;
}

bool isOfDataFrame(ColumnMatching::Mode mode) {
  return mode == kByNameOfDataFrame || mode == kBySchema;
}

Error missingColumn(const Table& table, const CatalogColumn& column, ColumnMatching::Mode mode) {
  if (!isDelta(table)) return errors::missingInputField(table.name(), quoteIdentifier(column.name));
  return isOfDataFrame(mode) ? errors::deltaWriteWithout(column.name)
                             : errors::deltaInsertWithout(column.name);
}

/// Projects `input` to the table's columns. The generated ones that it lacks come from a second
/// projection, since they read the others as those are stored.
PlanPtr projectToColumns(const PlanPtr& input, const Table& table, const V2WriteCommand& write,
                         const AnalysisContext& context) {
  const ColumnMatching::Mode mode = write.matching.mode;
  const bool evolves = mayEvolve(write, context.conf);
  const StoreAssignment::Options options{
      .byName = mode != kByPosition || !write.matching.userSpecifiedCols.empty(),
      .castsFreely = isDelta(table),
      .fillsMissingFields = evolves || (isDelta(table) && isOfDataFrame(mode))};
  const TableOutputResolver resolver(table, context);
  const CatalogColumns columns = table.columns();
  const Attributes matched = matchColumns(input->output(), columns, table, context.resolver);

  Expressions stored;
  Expressions row;
  for (const auto& [column, given] : std::views::zip(columns, matched)) {
    if (!given && column.generationExpression) {
      row.push_back(make<Alias>(resolver.generatedValueOf(column), column.name));
      continue;
    }
    if (!given && !column.nullable && !column.defaultValue)
      throw missingColumn(table, column, mode);
    if (given && isDelta(table) && !isOfDataFrame(mode) && (mode == kByPosition || !evolves)) {
      checkHasAllFields(column.type.dataType, given->type, table, context.resolver);
    }
    stored.push_back(make<Alias>(
        given ? resolver.assign(given, column, options) : resolver.defaultOf(column), column.name));
    row.push_back(make<UnresolvedAttribute>(NameParts{column.name}));
  }
  const bool generates = stored.size() < row.size();
  const PlanPtr rows = makeAt<Project>(write.origin(), std::move(stored), input);
  return resolver.checkRows(generates ? make<Project>(std::move(row), rows) : rows);
}

/// `write.with`, whichever its class.
PlanPtr rewritten(const V2WriteCommand& write, absl::FunctionRef<void(V2WriteCommand&)> edit) {
  if (const auto* append = write.as<AppendData>()) return append->with(edit);
  if (const auto* overwrite = write.as<OverwriteByExpression>()) return overwrite->with(edit);
  return write.to<OverwritePartitionsDynamic>().with(edit);
}

PlanPtr resolveOutput(const V2WriteCommand& write, const AnalysisContext& context) {
  const Table& table = *write.target();
  if (!table.supports(TableCapability::kWrite)) throw errors::tableLacks(table.name(), "writes");
  if (!isDelta(table) && !assignmentContext(context.conf).ansi()) {
    throw errors::legacyStoreAssignment();
  }
  const Expressions inputs = InputNamer(write, context).name(write.query->output());
  const PlanPtr named = inputs == toExpressions(write.query->output())
                            ? write.query
                            : make<Project>(inputs, write.query);
  const TablePtr evolved = evolvedTable(write, named->schema(), context);
  return rewritten(write, [&](V2WriteCommand& copy) {
    copy.table = write.table->to<ResolvedV2Table>().with(
        [&](ResolvedV2Table& target) { target.table = evolved; });
    copy.query = projectToColumns(named, *evolved, write, context);
    copy.matching = {kResolved};
  });
}

}  // namespace

/// Projects the query to the table's columns, with their casts, checks, defaults and static values.
/// DEFAULT is a keyword only in a query that the other rules have left unresolved.
Rule resolveV2OutputRelation(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveV2OutputRelation", [&](const V2WriteCommand& write) -> Rewrite {
    if (write.matching.mode == kResolved) return kNoChange;
    if (const auto* other = write.table->as<ResolvedTable>())
      throw errors::cannotWriteTo(*other->table);
    if (write.query->resolved()) return resolveOutput(write, context);
    const InputNamer namer(write, context);
    const PlanPtr filled = fillDefaults(write.query, namer.expectedColumns(),
                                        write.matching.mode != kByPosition, context);
    if (filled->equals(*write.query)) return kNoChange;
    return rewritten(write, [&](V2WriteCommand& copy) { copy.query = filled; });
  });
}

}  // namespace cerium::analysis
