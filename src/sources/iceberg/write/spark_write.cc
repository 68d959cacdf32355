#include "sources/iceberg/write/spark_write.h"

#include "sources/iceberg/catalog/commit_errors.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/write/conflict_detection.h"
#include "sources/iceberg/write/row_id_index.h"
#include "sources/iceberg/write/row_level_operation.h"
#include "sources/iceberg/write/snapshot_producer.h"
#include "sources/iceberg/write/table_properties.h"

namespace cerium::iceberg {
namespace {

/// The option `overwrite-mode` can make an overwrite of everything a dynamic one.
WriteInfo withOverwriteMode(WriteInfo info) {
  if (info.operation == WriteOperation::kOverwrite && info.filters.empty() &&
      PropertyReader(info.options).choice("overwrite-mode", {"static", "dynamic"}) == "dynamic") {
    info.operation = WriteOperation::kOverwriteDynamic;
  }
  return info;
}

/// A snapshot's operation tells incremental readers whether it only adds rows, or only removes.
std::string operationOf(const SnapshotUpdate& update, WriteOperation operation) {
  if (operation == WriteOperation::kOverwriteDynamic) return "overwrite";
  const bool adds = std::ranges::any_of(update.addedFiles, [](const ContentFilePtr& file) {
    return file->content == FileContent::kData;
  });
  const bool removes = update.removesFiles() || !update.referencedDataFiles.empty();
  if (adds != removes) return adds ? "append" : "delete";
  return operation == WriteOperation::kAppend ? "append" : "overwrite";
}

class SparkWrite final : public Write {
 public:
  SparkWrite(IcebergTablePtr table, Transaction transaction, WriteInfo info)
      : table_(std::move(table)),
        transaction_(std::move(transaction)),
        info_(withOverwriteMode(std::move(info))),
        conf_(SparkWriteConf::of(*table_, info_)),
        writer_(*table_, conf_, info_.memory) {}

  void write(const Batch& rows, RowChange change) override {
    writer_.write(rows, std::exchange(updatedRowIds_, nullptr));
    (change == RowChange::kUpdate ? summary_.numUpdatedRows : summary_.numInsertedRows) +=
        rows.numRows;
  }

  void remove(const Batch& rowIds, RowChange change) override {
    const int64_t count = removed_.add(rowIds);
    if (change == RowChange::kInsertOrDelete) summary_.numDeletedRows += count;
    if (change == RowChange::kUpdate && conf_.carriesLineage) {
      if (!rowIdIndex_) rowIdIndex_.emplace(*table_, info_.filters, info_.memory);
      updatedRowIds_ = rowIdIndex_->idsOf(rowIds);
    }
  }

  WriteSummary commit() override {
    SnapshotUpdate update = finishFiles();
    if (info_.operation == WriteOperation::kOverwriteDynamic) {
      if (update.addedFiles.empty()) {
        if (transaction_.isStaged()) transaction_.commit();
        return summary_;
      }
      replacePartitions(update);
    }
    update.operation = operationOf(update, info_.operation);
    commitSnapshot(update);
    return summary_;
  }

 private:
  SnapshotUpdate finishFiles() {
    SnapshotUpdate update{.filters = info_.filters,
                          .removesByFilter = info_.operation == WriteOperation::kOverwrite};
    RowLevelOperation rows(*table_, conf_, info_, writer_, update);
    if (info_.operation == WriteOperation::kDeleteWhere) {
      summary_.numDeletedRows = rows.deleteWhere();
    } else {
      rows.remove(removed_);
    }
    const ContentFiles data = writer_.finishData();
    update.addedFiles.insert(update.addedFiles.end(), data.begin(), data.end());
    return update;
  }

  void replacePartitions(SnapshotUpdate& update) {
    conf_.snapshotProperties["replace-partitions"] = "true";
    update.filters.clear();
    // The one partition of such a spec is the whole table, with the files of older specs.
    update.removesByFilter = table_->metadata()->findSpec(conf_.outputSpecId)->isUnpartitioned();
    if (update.removesByFilter) return;
    for (const ContentFilePtr& file : update.addedFiles) update.replacedPartitions.add(*file);
  }

  void commitSnapshot(const SnapshotUpdate& update) {
    SnapshotProducer producer(table_->io(), update, conf_.snapshotProperties);
    const auto addSnapshot = [&](const TableMetadata& table, MetadataBuilder& builder) {
      validateDefinition(*table_, table, conf_, info_.operation);
      validateHistory(*table_, table, conf_, info_.operation, update);
      builder.addSnapshot(toJson(producer.apply(table, latestSnapshot(table, conf_.branch))));
      if (!conf_.isStagedOnly) builder.setBranchSnapshot(conf_.branch, producer.snapshotId());
    };
    const auto keepFiles = [&] {
      writer_.keep();
      producer.keep();
    };
    try {
      transaction_.commit(addSnapshot, producer.snapshotId());
    } catch (const Error& error) {
      if (errors::isCommitStateUnknown(error)) keepFiles();
      throw;
    } catch (...) {
      // Only an Error says that the table is untouched.
      keepFiles();
      throw;
    }
    keepFiles();
  }

  IcebergTablePtr table_;
  Transaction transaction_;
  WriteInfo info_;
  SparkWriteConf conf_;
  ContentWriter writer_;
  RemovedRows removed_;
  std::optional<RowIdIndex> rowIdIndex_;
  /// Of the old rows of an update. The new ones come next, in the same order.
  VectorPtr updatedRowIds_;
  WriteSummary summary_;
};

}  // namespace

std::unique_ptr<Write> newSparkWrite(IcebergTablePtr table, Transaction transaction,
                                     WriteInfo info) {
  return std::make_unique<SparkWrite>(std::move(table), std::move(transaction), std::move(info));
}

}  // namespace cerium::iceberg
