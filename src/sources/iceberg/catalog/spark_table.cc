#include "sources/iceberg/catalog/spark_table.h"

#include "sources/iceberg/catalog/catalog_errors.h"
#include "sources/iceberg/write/spark_write.h"
#include "sources/iceberg/write/table_changes.h"
#include "sources/iceberg/write/table_definition.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {

IcebergTablePtr SparkTable::load(std::string name, const TableOperationsPtr& operations,
                                 const ReadSpec& spec, const TableContext& context) {
  const std::optional<LoadedTable> table = operations->refresh();
  if (!table) return nullptr;
  return std::make_shared<SparkTable>(Transaction::on(std::move(name), operations, table->metadata),
                                      table->io, SnapshotSelector::of(*table->metadata, spec),
                                      context);
}

TablePtr SparkTable::stageCreate(const std::string& name, const TableOperationsPtr& operations,
                                 const TableInfo& info, CreateMode mode,
                                 const TableContext& context,
                                 absl::FunctionRef<LoadedTable()> stageNew) {
  if (const std::optional<LoadedTable> old = operations->refresh()) {
    if (mode == CreateMode::kCreate) throw errors::icebergTableExists(name);
    return std::make_shared<SparkTable>(
        replaceTable(Transaction::on(name, operations, old->metadata), info), old->io,
        SnapshotSelector{}, context);
  }
  if (mode == CreateMode::kReplace) throw errors::icebergTableNotFound(name);
  const LoadedTable staged = stageNew();
  return std::make_shared<SparkTable>(Transaction::create(name, operations, staged.metadata),
                                      staged.io, SnapshotSelector{}, context);
}

SparkTable::SparkTable(Transaction transaction, FileIO io, SnapshotSelector selector,
                       TableContext context)
    : IcebergTable(transaction.name(), transaction.current(), std::move(io), std::move(selector),
                   std::move(context)),
      transaction_(std::move(transaction)) {}

bool SparkTable::supports(TableCapability capability) const {
  if (capability == TableCapability::kSchemaEvolution) {
    return PropertyReader(metadata()->properties).flag("write.spark.accept-any-schema", false);
  }
  return capability == TableCapability::kWrite;
}

TablePtr SparkTable::latest(const TableContext& context) const {
  if (selector().isPinned() || transaction_.isStaged()) {
    return std::make_shared<SparkTable>(transaction_, io(), selector(), context);
  }
  const TableOperationsPtr& operations = transaction_.operations();
  std::optional<LoadedTable> table = operations->refresh();
  if (!table) throw errors::icebergTableNotFound(name());
  return std::make_shared<SparkTable>(Transaction::on(name(), operations, table->metadata),
                                      std::move(table->io), selector(), context);
}

void SparkTable::checkWritable() const {
  if (transaction_.operations()->isReadOnly()) {
    throw errors::readOnlyIcebergTable(name(), "it is named by one of its metadata files");
  }
  if (selector().isPinned()) {
    throw errors::readOnlyIcebergTable(name(), "it is named at a past snapshot, or by a tag");
  }
}

TablePtr SparkTable::stage(const TableChanges& changes) const {
  checkWritable();
  return std::make_shared<SparkTable>(applyTableChanges(transaction_, changes), io(), selector(),
                                      context());
}

std::unique_ptr<Write> SparkTable::newWrite(WriteInfo info) const {
  checkWritable();
  return newSparkWrite(shared_from_this(), transaction_, std::move(info));
}

}  // namespace cerium::iceberg
