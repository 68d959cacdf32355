// Tables that are named by a path: that of their folder, or of one of their metadata files.

#include "sources/iceberg/catalog/hadoop_table_operations.h"
#include "sources/iceberg/catalog/spark_table.h"
#include "sources/iceberg/iceberg.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/table_names.h"
#include "sources/iceberg/write/table_definition.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

bool isMetadataFile(std::string_view path) {
  return path.ends_with(".metadata.json") || path.ends_with(".metadata.json.gz");
}

/// Only the table's catalog knows whether the file is the newest, so nothing can be committed.
class StaticTableOperations final : public TableOperations {
 public:
  StaticTableOperations(std::string path, FileIO io) : path_(std::move(path)), io_(std::move(io)) {}

  std::optional<LoadedTable> refresh() const override {
    if (!io_.fileSystem(path_)->status(path_)) return std::nullopt;
    return LoadedTable{readTableMetadata(io_, path_), io_};
  }
  bool commit(const TableMetadata* /*base*/, const TableCommit& /*commit*/) const override {
    throw errors::internal("a commit to a static table");
  }
  bool isReadOnly() const override { return true; }

 private:
  std::string path_;
  FileIO io_;
};

class HadoopTables final : public TableProvider {
 public:
  explicit HadoopTables(TableContext context) : context_(std::move(context)) {}

  TablePtr loadTable(const std::string& path, const std::string& name,
                     const ReadSpec& spec) const override {
    return loadByPath(path, spec, [&](const std::string& plain, const ReadSpec& plainSpec) {
      return SparkTable::load(name.empty() ? plain : name, operationsAt(plain), plainSpec,
                              context_);
    });
  }

  TablePtr stageCreate(const std::string& name, const TableInfo& info,
                       CreateMode mode) const override {
    const std::string& shown = name.empty() ? info.location : name;
    if (isMetadataFile(info.location)) {
      throw errors::readOnlyIcebergTable(shown, "it is named by one of its metadata files");
    }
    const auto operations =
        std::make_shared<HadoopTableOperations>(info.location, FileIO{context_.conf});
    return SparkTable::stageCreate(shown, operations, info, mode, context_, [&] {
      return operations->stageCreate(createTableRequest(shown, info));
    });
  }

 private:
  TableOperationsPtr operationsAt(const std::string& path) const {
    FileIO io{context_.conf};
    if (isMetadataFile(path)) return std::make_shared<StaticTableOperations>(path, std::move(io));
    return std::make_shared<HadoopTableOperations>(path, std::move(io));
  }

  TableContext context_;
};

}  // namespace

TableProviderPtr makeProvider(TableContext context) {
  return std::make_shared<HadoopTables>(std::move(context));
}

}  // namespace cerium::iceberg
