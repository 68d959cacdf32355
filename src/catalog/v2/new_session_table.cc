#include "catalog/v2/new_session_table.h"

#include <absl/strings/match.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <unistd.h>

#include "catalog/store_kind.h"
#include "catalog/v2/table_providers.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/store_options.h"
#include "sources/io/file_system.h"
#include "sources/path_mapping.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// Unlike a removal of the whole tree, this cannot take a file that another writer has just made.
void removeEmptyFolders(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; !error && each != end;
       each.increment(error)) {
    if (fs::is_directory(each->symlink_status(error))) removeEmptyFolders(each->path());
  }
  rmdir(folder.c_str());
}

/// An entry that waits for its table's first commit.
class PendingEntry {
 public:
  PendingEntry(CatalogTable entry, std::shared_ptr<ExternalCatalog> external, const SqlConf& conf)
      : entry_(std::move(entry)),
        external_(std::move(external)),
        files_(FileSystem::of(entry_.location, conf, entry_.options)) {
    if (!files_->status(entry_.location)) newFolder_ = tryLocalPathOf(entry_.location, conf);
  }
  PendingEntry(const PendingEntry&) = delete;
  PendingEntry& operator=(const PendingEntry&) = delete;
  /// A write that fails removes its files, and leaves their folders.
  ~PendingEntry() {
    if (newFolder_) removeEmptyFolders(*newFolder_);
  }

  const CatalogTable& entry() const { return entry_; }
  bool locationExists() const { return files_->status(entry_.location).has_value(); }
  bool locationHoldsFiles() const { return !files_->listFiles(entry_.location).empty(); }

  void store() {
    newFolder_.reset();
    external_->registerTable(entry_);
  }

 private:
  CatalogTable entry_;
  std::shared_ptr<ExternalCatalog> external_;
  FileSystemPtr files_;
  std::optional<fs::path> newFolder_;
};

class RegisteringWrite final : public Write {
 public:
  RegisteringWrite(std::shared_ptr<PendingEntry> pending, std::unique_ptr<Write> write)
      : pending_(std::move(pending)), write_(std::move(write)) {}

  void write(const Batch& rows, RowChange change) override { write_->write(rows, change); }
  void remove(const Batch& rowIds, RowChange change) override { write_->remove(rowIds, change); }
  WriteSummary commit() override {
    const WriteSummary summary = write_->commit();
    pending_->store();
    return summary;
  }

 private:
  /// It comes first, so that it outlasts the files of the write.
  std::shared_ptr<PendingEntry> pending_;
  std::unique_ptr<Write> write_;
};

/// A format's table, whose commit also stores its entry.
class NewSessionTable final : public Table {
 public:
  /// `isAdopted` says that the table is committed already.
  NewSessionTable(std::shared_ptr<PendingEntry> pending, TablePtr table, bool isAdopted)
      : pending_(std::move(pending)), table_(std::move(table)), isAdopted_(isAdopted) {}

  TablePtr stage(const TableChanges& changes) const override {
    return std::make_shared<NewSessionTable>(pending_, table_->stage(changes), false);
  }
  void commitStagedChanges() const override {
    if (!isAdopted_) table_->commitStagedChanges();
    pending_->store();
  }
  std::unique_ptr<Write> newWrite(WriteInfo info) const override {
    if (isAdopted_) throw errors::newTableOverFiles(pending_->entry());
    return std::make_unique<RegisteringWrite>(pending_, table_->newWrite(std::move(info)));
  }

  bool operator==(const Table& other) const override { return this == &other; }
  bool hasSameSource(const Table& other) const override { return this == &other; }
  uint64_t hash() const override { return table_->hash(); }

  std::string name() const override { return table_->name(); }
  std::string location() const override { return table_->location(); }
  CatalogColumns columns() const override { return table_->columns(); }
  Transforms partitioning() const override { return table_->partitioning(); }
  std::vector<NameParts> clusteringColumns() const override { return table_->clusteringColumns(); }
  Properties properties() const override { return table_->properties(); }
  std::vector<CheckConstraint> constraints() const override { return table_->constraints(); }
  bool supports(TableCapability capability) const override { return table_->supports(capability); }
  TablePtr latest(const TableContext& context) const override { return table_->latest(context); }

  std::string formatName() const override { return table_->formatName(); }
  const Schema& schema() const override { return table_->schema(); }
  Schema partitionSchema() const override { return table_->partitionSchema(); }
  std::unique_ptr<Scan> newScan(ScanRequest request) const override {
    return table_->newScan(std::move(request));
  }
  std::optional<double> rowCount() const override { return table_->rowCount(); }
  double sizeInBytes() const override { return table_->sizeInBytes(); }
  ColumnStat columnStat(size_t column) const override { return table_->columnStat(column); }
  VectorPtr sample(size_t column) const override { return table_->sample(column); }

 private:
  std::shared_ptr<PendingEntry> pending_;
  TablePtr table_;
  bool isAdopted_;
};

/// Whatever the statement says of a table that is there already must be true of it.
void checkAdoption(const CatalogTable& entry, const TableInfo& info, const Table& table) {
  const auto describe = [](const CatalogColumn& column) {
    return std::tuple(column.name, column.type.sql(), column.nullable);
  };
  if (!info.columns.empty() &&
      !std::ranges::equal(info.columns, table.columns(), {}, describe, describe)) {
    throw errors::adoptedTableDiffers(entry, "SCHEMA", "it has other columns");
  }
  if ((!info.columns.empty() || !info.partitioning.empty()) &&
      info.partitioning != table.partitioning()) {
    throw errors::adoptedTableDiffers(entry, "PARTITIONING", "it is partitioned in another way");
  }
  if (!info.clusteringColumns.empty() && info.clusteringColumns != table.clusteringColumns()) {
    throw errors::adoptedTableDiffers(entry, "CLUSTERING", "it is clustered in another way");
  }
  const Properties own = table.properties();
  for (const auto& [key, value] : info.properties) {
    const auto isSame = [&](const auto& each) {
      return absl::EqualsIgnoreCase(each.first, key) && each.second == value;
    };
    if (key == "comment" || isStoreOption(absl::StripPrefix(key, "option.")) ||
        std::ranges::any_of(own, isSame))
      continue;
    throw errors::adoptedTableDiffers(entry, "PROPERTY",
                                      fmt::format("its property '{}' is different", key));
  }
}

}  // namespace

TablePtr stageNewSessionTable(CatalogTable entry, TableInfo info, CreateMode mode,
                              std::shared_ptr<ExternalCatalog> external,
                              const TableContext& context) {
  checkCatalogHasPlace(context.conf);
  const TableProviderPtr provider = makeTableProvider(entry.provider, context);
  const std::string name = quoteNameParts(entry.identifier.nameParts());
  info = infoForEntry(std::move(info), entry);
  const bool isManaged = entry.type == CatalogTableType::kManaged;
  if (isManaged) external->settleFolder(entry.location);
  const auto pending = std::make_shared<PendingEntry>(entry, std::move(external), context.conf);

  // Whatever is in the folder of a managed table goes with it one day, so that starts out empty.
  const TablePtr existing =
      isManaged ? nullptr : provider->loadTable(info.location, name, {.options = entry.options});
  if (existing && (mode == CreateMode::kCreate || info.columns.empty())) {
    checkAdoption(entry, info, *existing);
    return std::make_shared<NewSessionTable>(pending, existing, /*isAdopted=*/true);
  }
  if (!isManaged && info.columns.empty()) {
    throw errors::noTableToAdopt(entry.provider, entry.location, pending->locationExists());
  }
  if (!existing && pending->locationHoldsFiles()) throw errors::newTableOverFiles(entry);
  const TablePtr staged =
      provider->stageCreate(name, info, existing ? CreateMode::kReplace : CreateMode::kCreate);
  return std::make_shared<NewSessionTable>(pending, staged, /*isAdopted=*/false);
}

}  // namespace cerium
