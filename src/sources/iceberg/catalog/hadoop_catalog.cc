#include "sources/iceberg/catalog/hadoop_catalog.h"

#include "sources/file_listing.h"
#include "sources/iceberg/catalog/catalog_errors.h"
#include "sources/iceberg/catalog/hadoop_table_operations.h"
#include "sources/iceberg/write/file_cleanup.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

/// Any other would lead out of its parent's folder, or deeper into it.
bool isFolderName(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && !name.contains('/') &&
         !name.contains('\0');
}

NameParts partsOf(const Identifier& table) {
  NameParts parts = table.namespaceParts;
  parts.push_back(table.name);
  return parts;
}

class HadoopCatalog final : public Catalog {
 public:
  HadoopCatalog(std::string warehouse, FileIO io)
      : warehouse_(std::move(warehouse)), io_(std::move(io)), files_(io_.fileSystem(warehouse_)) {}

  std::optional<LoadedTable> loadTable(const Identifier& table) const override {
    if (!std::ranges::all_of(partsOf(table), isFolderName)) return std::nullopt;
    return operationsOf(table).refresh();
  }

  std::optional<std::vector<Identifier>> listTables(const NameParts& parent) const override {
    if (!hasNamespace(parent)) return std::nullopt;
    std::vector<Identifier> tables;
    for (std::string& name : children(parent, /*tables=*/true)) {
      tables.emplace_back(parent, std::move(name));
    }
    return tables;
  }

  LoadedTable stageCreate(const Identifier& table, const Json& request) const override {
    // A table's folder goes whole when it is dropped, so no table may be within another.
    const NameParts parts = partsOf(table);
    requireOutsideTables(table.namespaceParts);
    LoadedTable staged = operationsOf(table).stageCreate(request);
    if (holdsTables(parts)) {
      throw errors::invalidHadoopCatalogName(table.name, "a namespace with tables has it");
    }
    return staged;
  }

  bool commit(const Identifier& table, const TableMetadata* base,
              const TableCommit& commit) const override {
    return operationsOf(table).commit(base, commit);
  }

  Outcome dropTable(const Identifier& table, bool purge) const override {
    const NameParts parts = partsOf(table);
    // Another catalog may keep its tables in the same warehouse, and they are not ours to remove.
    if (!std::ranges::all_of(parts, isFolderName) || !operationsOf(table).hasVersions()) {
      return Outcome::kNoSuchTable;
    }
    const std::string folder = folderOf(parts);
    std::vector<std::string> reachable;
    if (const auto loaded = purge ? loadTable(table) : std::nullopt) {
      reachable = reachableFiles(io_, loaded->metadata);
    }
    // Without its metadata it is no table, even if the rest cannot be removed.
    files_->removeTree(joinPath(folder, "metadata"));
    files_->removeTree(folder);
    for (const std::string& path : reachable) {
      if (!path.starts_with(folder + '/')) removeQuietly(io_, path);
    }
    // In an object store, the namespace would go with its last object.
    files_->makeFolder(folderOf(table.namespaceParts));
    return Outcome::kDone;
  }

  Outcome renameTable(const Identifier& /*from*/, const Identifier& /*to*/) const override {
    throw errors::unsupportedByIceberg("renaming a table in a Hadoop catalog");
  }

  std::optional<std::vector<NameParts>> listNamespaces(const NameParts& parent) const override {
    if (!hasNamespace(parent)) return std::nullopt;
    std::vector<NameParts> namespaces;
    for (std::string& name : children(parent, /*tables=*/false)) {
      namespaces.push_back(partsOf({parent, std::move(name)}));
    }
    return namespaces;
  }

  std::optional<Properties> loadNamespace(const NameParts& name) const override {
    if (!hasNamespace(name)) return std::nullopt;
    return Properties{{"location", folderOf(name)}};
  }

  Outcome createNamespace(const NameParts& name, const Properties& properties) const override {
    // Spark gives every namespace an owner.
    if (properties.size() > properties.count("owner")) throw propertiesUnsupported();
    if (hasNamespace(name)) return Outcome::kAlreadyExists;
    requireOutsideTables(name);
    files_->makeFolder(folderOf(name));
    return Outcome::kDone;
  }

  Outcome alterNamespace(const NameParts& /*name*/, const Properties& /*updates*/,
                         const std::vector<std::string>& /*removals*/) const override {
    throw propertiesUnsupported();
  }

  Outcome dropNamespace(const NameParts& name) const override {
    if (name.empty() || !hasNamespace(name)) return Outcome::kNoSuchNamespace;
    if (!entriesOf(name).empty()) return Outcome::kNotEmpty;
    files_->removeTree(folderOf(name));
    return Outcome::kDone;
  }

 private:
  static Error propertiesUnsupported() {
    return errors::unsupportedByIceberg("properties of a namespace in a Hadoop catalog");
  }

  std::string folderOf(std::span<const std::string> parts) const {
    std::string folder = warehouse_;
    for (const std::string& part : parts) {
      if (!isFolderName(part))
        throw errors::invalidHadoopCatalogName(part, "no folder can have it");
      folder = joinPath(folder, part);
    }
    return folder;
  }

  HadoopTableOperations operationsOf(const Identifier& table) const {
    return {folderOf(partsOf(table)), io_};
  }

  bool isTable(std::span<const std::string> parts) const {
    return HadoopTableOperations(folderOf(parts), io_).exists();
  }

  /// The first of the parts that names a table, if one does.
  std::optional<std::string> tableAmong(std::span<const std::string> parts) const {
    for (size_t count = 1; count <= parts.size(); ++count) {
      if (isTable(parts.first(count))) return parts[count - 1];
    }
    return std::nullopt;
  }

  void requireOutsideTables(const NameParts& name) const {
    if (const auto table = tableAmong(name)) {
      throw errors::invalidHadoopCatalogName(*table, "it is a table's, and no namespace's");
    }
  }

  bool hasNamespace(const NameParts& name) const {
    if (name.empty()) return true;
    if (!std::ranges::all_of(name, isFolderName)) return false;
    const std::optional<FileStatus> status = files_->status(folderOf(name));
    return status && status->isFolder && !tableAmong(name);
  }

  /// Some object stores go on listing the folder of a dropped table for a while.
  std::vector<FileStatus> entriesOf(const NameParts& name) const {
    std::vector<FileStatus> entries = files_->list(folderOf(name));
    std::erase_if(entries, [&](const FileStatus& entry) {
      return entry.isFolder && !files_->status(entry.path + '/');
    });
    return entries;
  }

  /// The names of the folders in a namespace that are tables, or of those that are not.
  std::vector<std::string> children(const NameParts& parent, bool tables) const {
    std::vector<std::string> names;
    for (const FileStatus& child : entriesOf(parent)) {
      if (child.isFolder && HadoopTableOperations(child.path, io_).exists() == tables) {
        names.push_back(child.path.substr(child.path.rfind('/') + 1));
      }
    }
    return names;
  }

  bool holdsTables(const NameParts& name) const {
    return std::ranges::any_of(files_->listFiles(folderOf(name)), [](const FileStatus& file) {
      return file.path.ends_with(".metadata.json");
    });
  }

  std::string warehouse_;
  FileIO io_;
  FileSystemPtr files_;
};

}  // namespace

CatalogPtr makeHadoopCatalog(const std::string& name, const Properties& options,
                             const TableContext& context) {
  const auto found = options.find("warehouse");
  if (found == options.end() || found->second.empty()) {
    throw errors::invalidIcebergCatalog(name, "a Hadoop catalog needs the setting warehouse");
  }
  std::string warehouse = found->second;
  // Manifests hold whole paths, which must mean the same from any working folder.
  if (isLocalPath(warehouse) && !warehouse.starts_with("file:/"))
    warehouse = qualifyPath(warehouse);
  return std::make_shared<HadoopCatalog>(std::move(warehouse), FileIO{context.conf, options});
}

}  // namespace cerium::iceberg
