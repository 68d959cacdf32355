// DataFrameWriter's `save` and `saveAsTable`.

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/catalog/partitioning.h"
#include "catalyst/catalog/save_errors.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/connector/catalog_manager.h"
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
      : name_(command.name->template to<ResolvedV2Identifier>()),
        definition_(*command.definition),
        spec_{.clusteringColumns = command.clusteringColumns, .hasWriterOptions = true},
        mode_(command.mode),
        query_(command.query),
        options_{.options = definition_.options},
        context_(context) {}

  void save() {
    const TablePtr table = load();
    if (v2ProviderName(definition_.provider) == "delta") return saveDeltaAtPath(table);
    if (!writesToExisting()) return create(CreateMode::kCreate);
    if (!table) throw errors::tableOrViewNotFound(fullNameOf(*name_.catalog, name_.identifier), {});
    writeTo(table);
  }

  void saveAsTable() {
    if (!writesToExisting()) return create(CreateMode::kCreate);
    TablePtr table = load();
    if (!table) table = adoptDeltaAtLocation();
    if (table) checkFormatAndLocation(*table);
    if (table && (mode_ == SaveMode::kAppend || isDelta(*table))) return writeTo(table);
    create(mode_ == SaveMode::kAppend ? CreateMode::kCreate : CreateMode::kCreateOrReplace);
  }

 private:
  bool writesToExisting() const {
    return mode_ == SaveMode::kAppend || mode_ == SaveMode::kOverwrite;
  }

  const CatalogManager& catalogs() const { return *context_.catalog().catalogManager(); }
  TablePtr load() const { return catalogs().loadTable({name_.catalog, name_.identifier}); }

  void create(CreateMode mode) const {
    NewTable{name_,  definition_,        spec_, mode, mode_ == SaveMode::kIgnore,
             query_, options_.parameters}
        .create(context_);
  }

  /// Delta's history has it as a WRITE in this mode, even if it makes the table.
  void saveDeltaAtPath(const TablePtr& table) {
    options_.parameters["mode"] = nameOfSaveMode(mode_);
    if (!table) return create(CreateMode::kCreate);
    if (mode_ == SaveMode::kErrorIfExists) throw errors::deltaPathExists(table->location());
    if (writesToExisting()) writeTo(table);
  }

  /// The Delta table that the option `path` names, staged to get the name with the write. Null if
  /// there is none.
  TablePtr adoptDeltaAtLocation() const {
    const std::string& location = definition_.location;
    if (location.empty() || v2ProviderName(definition_.provider) != "delta" ||
        !catalogs().loadTable(catalogs().resolveSource("delta", location))) {
      return nullptr;
    }
    return name_.catalog->stageCreate(name_.identifier, {.provider = "delta", .location = location},
                                      CreateMode::kCreate);
  }

  /// In other catalogs, the writer's format is only that of the data files.
  void checkFormatAndLocation(const Table& table) const {
    if (!isSessionCatalog(*name_.catalog)) return;
    if (v2ProviderName(definition_.provider) != table.formatName()) {
      throw errors::saveWithOtherFormat(table.name(), table.formatName(), definition_.provider);
    }
    const std::string& location = definition_.location;
    if (location.empty()) return;
    const TablePtr there =
        catalogs().loadTable(catalogs().resolveSource(table.formatName(), location));
    if (!there || !there->hasSameSource(table)) {
      throw errors::saveWithOtherLocation(table.name(), table.location(), location);
    }
  }

  /// True if the writer gives none.
  bool hasLayoutOf(const Table& table) const {
    const NameResolver resolver{context_.conf().get(conf::kCaseSensitive)};
    const auto isSamePath = [&](const NameParts& left, const NameParts& right) {
      return std::ranges::equal(left, right, resolver);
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
    const bool isDeltasOwn = isDelta(*table) && (overwrites || isPathIdentifier(name_.identifier));
    if (!hasLayoutOf(*table)) {
      throw isDeltasOwn ? errors::deltaPartitioningMismatch(table->name())
                        : errors::saveWithOtherLayout(table->name());
    }
    using enum ColumnMatching::Mode;
    const PlanPtr target = make<ResolvedV2Table>(name_.catalog, name_.identifier, table);
    const ColumnMatching matching{isDeltasOwn ? kBySchema : kByName};
    analyzeAndRun(overwrites
                      ? PlanPtr(make<OverwriteByExpression>(target, query_, matching, options_))
                      : make<AppendData>(target, query_, matching, options_),
                  context_);
  }

  /// With a mode among the parameters, Delta keeps the table's properties.
  void overwriteSchema(const Table& table) {
    const bool isPartitioned =
        !table.partitioning().empty() || !definition_.partitionColumnNames.empty();
    if (isPartitioned && overwritesDynamically(options_, context_.conf())) {
      throw errors::overwriteSchemaWithDynamicOverwrite();
    }
    options_.parameters["mode"] = nameOfSaveMode(mode_);
    create(CreateMode::kCreateOrReplace);
  }

  const ResolvedV2Identifier& name_;
  const CatalogTable& definition_;
  UnresolvedTableSpec spec_;
  SaveMode mode_;
  PlanPtr query_;
  WriteOptions options_;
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
