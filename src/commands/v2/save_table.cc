// DataFrameWriter's `save` and `saveAsTable`.

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/table_fields.h"
#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/catalog/partitioning.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/connector/store_options.h"
#include "commands/v2/create_table.h"
#include "commands/v2/write_commands.h"
#include "commands/v2/write_steps.h"

namespace cerium::v2 {
namespace {

/// One call of either.
class TableSave {
 public:
  template <class Statement>
  TableSave(const Statement& command, CommandContext& context)
      : name_(&command.name->template to<ResolvedV2Identifier>()),
        definition_(*command.definition),
        spec_{.clusteringColumns = command.clusteringColumns, .hasWriterOptions = true},
        mode_(command.mode),
        query_(command.query),
        options_{.options = definition_.options},
        resolver_{context.conf().get(conf::kCaseSensitive)},
        context_(context) {}

  void save() {
    const TablePtr table = load();
    if (v2ProviderName(definition_.provider) == "delta") return saveDeltaAtPath(table);
    if (!writesToExisting()) return create(CreateMode::kCreate);
    if (!table)
      throw errors::tableOrViewNotFound(fullNameOf(*name_->catalog, name_->identifier), {});
    writeTo(table);
  }

  void saveAsTable() {
    if (!writesToExisting()) return create(CreateMode::kCreate);
    const TablePtr table = load();
    if (table) checkFormatAndLocation(*table);
    if (mode_ == SaveMode::kOverwrite && v2ProviderName(definition_.provider) == "delta") {
      // Delta's history has it so, although the table keeps its definition.
      if (table) options_.parameters["operation"] = "CREATE OR REPLACE TABLE AS SELECT";
      if (!table && overwriteAndAdoptDelta()) return;
    }
    if (table && (mode_ == SaveMode::kAppend || isDelta(*table))) return writeTo(table);
    create(mode_ == SaveMode::kAppend ? CreateMode::kCreate : CreateMode::kCreateOrReplace);
  }

 private:
  bool writesToExisting() const {
    return mode_ == SaveMode::kAppend || mode_ == SaveMode::kOverwrite;
  }

  const CatalogManager& catalogs() const { return *context_.catalog().catalogManager(); }
  TablePtr load() const { return load({name_->catalog, name_->identifier}); }
  TablePtr load(const CatalogAndIdentifier& name) const {
    return catalogs().loadTable(name, {.options = storeOptionsOf(definition_.options)});
  }

  void create(CreateMode mode) const {
    NewTable{*name_, definition_,        spec_, mode, mode_ == SaveMode::kIgnore,
             query_, options_.parameters}
        .create(context_);
  }

  /// Delta's history has it as a WRITE in this mode, even if it makes the table.
  void saveDeltaAtPath(const TablePtr& table) {
    options_.parameters["mode"] = nameOfSaveMode(mode_);
    checkNames();
    if (!table) return create(CreateMode::kCreate);
    if (mode_ == SaveMode::kErrorIfExists) throw errors::deltaPathExists(table->location());
    if (writesToExisting()) writeTo(table);
  }

  /// Delta has errors of its own for these.
  void checkNames() const {
    const Schema columns = query_->schema();
    if (const auto repeated = findRepeatedName(columns, resolver_))
      throw errors::deltaDataNamedTwice(*repeated);
    for (const std::string& name : definition_.partitionColumnNames) {
      const auto isIt = [&](const StructField& column) { return resolver_(column.name, name); };
      if (std::ranges::none_of(columns, isIt)) throw errors::deltaPartitionColumnNotFound(name);
    }
  }

  /// If a Delta table is at the option `path`, it is overwritten as by `save`, and then gets the
  /// name. Returns whether there is one.
  bool overwriteAndAdoptDelta() {
    const std::string location = definition_.location;
    if (location.empty()) return false;
    const CatalogAndIdentifier path = catalogs().resolveSource("delta", location);
    const TablePtr table = load(path);
    if (!table) return false;
    TableInfo info{.provider = "delta", .location = location};
    addStoreOptions(definition_.options, info.properties);
    const TablePtr adopted =
        name_->catalog->stageCreate(name_->identifier, info, CreateMode::kCreate);
    name_ = make<ResolvedV2Identifier>(path.catalog, path.identifier);
    writeTo(table);
    adopted->commitStagedChanges();
    return true;
  }

  /// As in Spark, an append ignores the option `path`.
  void checkFormatAndLocation(const Table& table) const {
    const std::string_view format = v2ProviderName(definition_.provider);
    if (!format.empty() && format != table.formatName()) {
      throw errors::saveWithOtherFormat(table.name(), table.formatName(), format);
    }
    const std::string& location = definition_.location;
    if (location.empty() || mode_ == SaveMode::kAppend || !isDelta(table)) return;
    const TablePtr there = load(catalogs().resolveSource(table.formatName(), location));
    if (!there || !there->hasSameSource(table)) {
      throw errors::saveWithOtherLocation(table.name(), table.location(), location);
    }
  }

  /// True if the writer gives none.
  bool hasLayoutOf(const Table& table) const {
    const auto isSamePath = [&](const NameParts& left, const NameParts& right) {
      return std::ranges::equal(left, right, resolver_);
    };
    const auto isSame = [&](const Transform& left, const Transform& right) {
      return left.name == right.name && left.argument == right.argument &&
             isSamePath(left.column, right.column);
    };
    const Transforms partitioning = transformsOf(definition_);
    return (partitioning.empty() && spec_.clusteringColumns.empty()) ||
           (std::ranges::equal(partitioning, table.partitioning(), isSame) &&
            std::ranges::equal(spec_.clusteringColumns, table.clusteringColumns(), isSamePath));
  }

  void writeTo(const TablePtr& table) {
    const bool overwrites = mode_ == SaveMode::kOverwrite;
    if (overwrites && isDelta(*table) && !options_.get("replaceWhere") &&
        options_.getBoolean("overwriteSchema").value_or(false)) {
      return overwriteSchema(*table);
    }
    // Spark itself appends to a table that has a name, whatever its format.
    const bool isDeltasOwn = isDelta(*table) && (overwrites || isPathIdentifier(name_->identifier));
    if (!hasLayoutOf(*table)) {
      throw isDeltasOwn ? errors::deltaPartitioningMismatch(table->name())
                        : errors::saveWithOtherLayout(table->name());
    }
    using enum ColumnMatching::Mode;
    const PlanPtr target = make<ResolvedV2Table>(name_->catalog, name_->identifier, table);
    const ColumnMatching matching{isDeltasOwn ? kBySchema : kByNameOfDataFrame};
    analyzeAndRun(overwrites
                      ? PlanPtr(make<OverwriteByExpression>(target, query_, matching, options_))
                      : make<AppendData>(target, query_, matching, options_),
                  context_);
  }

  /// The table gets the columns and the partitioning of the write, and keeps all else.
  void overwriteSchema(const Table& table) {
    if (definition_.partitionColumnNames.empty()) {
      if (spec_.clusteringColumns.empty()) spec_.clusteringColumns = table.clusteringColumns();
    } else if (overwritesDynamically(options_, context_.conf())) {
      throw errors::overwriteSchemaWithDynamicOverwrite();
    }
    definition_.properties = table.properties();
    options_.parameters["mode"] = nameOfSaveMode(mode_);
    create(CreateMode::kCreateOrReplace);
  }

  Ptr<ResolvedV2Identifier> name_;
  CatalogTable definition_;
  UnresolvedTableSpec spec_;
  SaveMode mode_;
  PlanPtr query_;
  WriteOptions options_;
  NameResolver resolver_;
  CommandContext& context_;
};

CommandRows save(const SaveIntoV2Table& command, CommandContext& context) {
  TableSave(command, context).save();
  return {};
}

CommandRows saveAsTable(const SaveAsTableCommand& command, CommandContext& context) {
  TableSave(command, context).saveAsTable();
  return {};
}

}  // namespace

std::vector<RunnableCommand> saveTableCommands() {
  return {RunnableCommand(save), RunnableCommand(saveAsTable)};
}

}  // namespace cerium::v2
