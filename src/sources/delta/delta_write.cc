#include "sources/delta/delta_write.h"

#include <absl/strings/numbers.h>

#include <set>

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/predicates.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/delta_file_index.h"
#include "sources/delta/row_removal.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/table_features.h"
#include "sources/source_options.h"

namespace cerium::delta {
namespace {

/// An application's id and version, by which a write that is repeated does nothing.
std::optional<SetTransaction> idempotentWriteOf(const SourceOptions& options, const SqlConf& conf) {
  std::optional<std::string> appId = options.get("txnAppId");
  std::optional<std::string> version = options.get("txnVersion");
  if (!appId && !version) {
    appId = deltaSetting(conf, "write.txnAppId");
    version = deltaSetting(conf, "write.txnVersion");
  }
  if (!appId && !version) return std::nullopt;
  if (!appId || !version) {
    throw errors::invalidIdempotentWriteOptions("txnAppId and txnVersion go together");
  }
  SetTransaction transaction{.appId = *appId, .lastUpdated = currentTimeMillis()};
  if (!absl::SimpleAtoi(*version, &transaction.version) || transaction.version < 0) {
    throw errors::invalidIdempotentWriteOptions("txnVersion is a number from 0 on");
  }
  return transaction;
}

/// Raises for a new row that is not among those that a write replaces.
class ReplaceWhereCheck {
 public:
  ReplaceWhereCheck(const Expressions& filters, const Schema& schema)
      : condition_(conjunction(filters)), filter_(condition_, condition_->references().toVector()) {
    for (const AttributePtr& column : condition_->references()) {
      columns_.push_back(std::ranges::find(schema, column->name, &StructField::name) -
                         schema.begin());
    }
  }

  void check(const Batch& rows) {
    Batch input{.numRows = rows.numRows};
    for (const size_t column : columns_) input.columns.push_back(rows.columns.at(column));
    if (filter_.select(input, Selection::all(rows.numRows)).size() != rows.numRows) {
      throw errors::replaceWhereMismatch(condition_->sql());
    }
  }

 private:
  ExprPtr condition_;
  RowFilter filter_;
  std::vector<size_t> columns_;
};

class DeltaWrite final : public Write {
 public:
  DeltaWrite(const DeltaTableV2& table, WriteInfo info)
      : info_(std::move(info)),
        staged_(table.stagedChange()),
        transaction_(table.log(), table.snapshot()),
        removal_(transaction_, metrics_) {
    // DataFrameWriter.save takes a folder as it finds it.
    if (staged_ && !table.snapshot() && info_.parameters.contains("mode")) {
      staged_->needsEmptyLocation = false;
    }
    if (staged_) actions_ = staged_->applyTo(transaction_);
    applyOptions();
    if (isRepeated_) return;
    data_.emplace(transaction_, info_.options, info_.memory);
    // Of the other operations, the filters say what was read.
    if (info_.readsTable && info_.operation < WriteOperation::kDeleteWhere)
      transaction_.readWholeTable();
    findRowsToRemove();
    const bool mayRemoveSingleRows =
        info_.operation >= WriteOperation::kDelete || removal_.removesSingleRows();
    if (mayRemoveSingleRows && isFeatureEnabled(definition(), "changeDataFeed")) {
      changes_.emplace(transaction_, info_);
    }
  }

  void write(const Batch& rows, RowChange change) override {
    if (isRepeated_ || rows.numRows == 0) return;
    if (replaceWhere_) replaceWhere_->check(rows);
    data_->write(rows);
    if (changes_) changes_->writeNewRows(rows, change);
    numWrittenRows_ += rows.numRows;
    if (change == RowChange::kInsertOrDelete) metrics_.rows.numInsertedRows += rows.numRows;
  }

  void remove(const Batch& rowIds, RowChange change) override {
    if (!isRepeated_) removal_.addRows(rowIds, change);
  }

  WriteSummary commit() override {
    if (isRepeated_) return {};
    for (const Action& action : actions_) {
      if (const auto* replaced = std::get_if<RemoveFile>(&action)) {
        ++metrics_.numRemovedFiles;
        metrics_.numRemovedBytes += replaced->size.value_or(0);
      }
    }
    finishChangeData();
    finishData();
    if (actions_.empty() && !staged_) return metrics_.rows;
    metrics_.executionTimeMs = currentTimeMillis() - startTime_;
    const Operation operation = describeWrite(info_, staged_, definition().metadata, metrics_);
    transaction_.commit(std::move(actions_), operation);
    return metrics_.rows;
  }

 private:
  const TableDefinition& definition() const { return *transaction_.definition(); }
  const SqlConf& conf() const { return transaction_.log().context().conf; }

  void applyOptions() {
    const SourceOptions options(info_.options);
    options.refuse("replaceOn");
    options.refuse("replaceUsing");
    changesData_ = options.flag("dataChange", true);
    if (!changesData_ && staged_) {
      throw errors::dataChangeFalse("create a table or change its schema");
    }
    if (const std::optional<SetTransaction> marker = idempotentWriteOf(options, conf())) {
      isRepeated_ = transaction_.txnVersion(marker->appId) >= marker->version;
      actions_.emplace_back(*marker);
    }
  }

  void findRowsToRemove() {
    using enum WriteOperation;
    if (info_.operation == kAppend || info_.operation == kOverwriteDynamic) return;
    if (info_.operation != kMerge && info_.operation != kOverwrite &&
        isFeatureEnabled(definition(), "appendOnly")) {
      throw errors::cannotModifyAppendOnly(transaction_.log().dataPath());
    }
    if (staged_ && staged_->kind == StagedChange::Kind::kReplace) return;
    const AddFiles candidates = transaction_.filterFiles(info_.filters);
    if (info_.operation == kOverwrite || info_.operation == kDeleteWhere) removeWhere(candidates);
    if (info_.operation == kOverwrite && !info_.filters.empty() &&
        deltaFlag(conf(), "replaceWhere.constraintCheck.enabled", true)) {
      replaceWhere_.emplace(info_.filters, definition().fileSchema->schema);
    }
  }

  /// A file goes unread if its partition alone decides. Statistics only ever rule a file out.
  void removeWhere(const AddFiles& candidates) {
    FileFilter filter(info_.filters);
    PartitionValues partitions(definition(), conf());
    const bool countsRows = info_.operation == WriteOperation::kDeleteWhere;
    AddFiles whole;
    AddFiles undecided;
    for (const AddFilePtr& file : candidates) {
      const bool allPass =
          filter.judge(partitions.constantsOf(file->partitionValues).get(),
                       [](size_t) { return ValueRange(); }) == Verdict::kAllRowsPass;
      (allPass && (!countsRows || file->numPhysicalRecords()) ? whole : undecided).push_back(file);
    }
    removal_.addFiles(whole);
    if (!undecided.empty()) removal_.addMatching(undecided, info_.filters, info_.memory);
  }

  /// Readers of the feed take added and removed files for whole inserts and deletes, unless a
  /// commit has change files. Those must then tell everything.
  void finishChangeData() {
    if (!removal_.removesSingleRows() || !changesData_) changes_.reset();
    if (!changes_) return;
    removal_.writeChanges(*changes_);
    for (AddCdcFile& file : changes_->finish()) {
      actions_.emplace_back(std::move(file));
      ++metrics_.numAddedChangeFiles;
    }
  }

  void finishData() {
    const bool isDynamic = info_.operation == WriteOperation::kOverwriteDynamic;
    if (!isDynamic) actions_.append_range(removal_.finish(*data_));
    std::vector<AddFile> added = data_->finish();
    if (isDynamic) {
      removal_.addFiles(filesInPartitionsOf(added));
      actions_.append_range(removal_.finish(*data_));
    }
    for (AddFile& file : added) {
      ++metrics_.numAddedFiles;
      metrics_.numAddedBytes += file.size;
      metrics_.numOutputRows += file.numPhysicalRecords().value();
      actions_.emplace_back(std::move(file));
    }
    metrics_.numCopiedRows = metrics_.numOutputRows - numWrittenRows_;
    if (changesData_) return;
    for (Action& action : actions_) {
      if (auto* file = std::get_if<AddFile>(&action)) file->dataChange = false;
      if (auto* file = std::get_if<RemoveFile>(&action)) file->dataChange = false;
    }
  }

  /// Writers spell one value in different ways, so each partition is spelt anew.
  AddFiles filesInPartitionsOf(const std::vector<AddFile>& added) {
    std::set<StringMap> written;
    for (const AddFile& file : added) written.insert(file.partitionValues);
    const PartitionValues partitions(definition(), conf());
    return transaction_.filterFiles([written, partitions](const DeltaFileIndex& index) {
      AddFiles files = index.files();
      std::erase_if(files, [&](const AddFilePtr& file) {
        return !written.contains(partitions.format(partitions.parse(file->partitionValues)));
      });
      return files;
    });
  }

  WriteInfo info_;
  std::optional<StagedChange> staged_;
  int64_t startTime_ = currentTimeMillis();
  bool changesData_ = true;
  bool isRepeated_ = false;
  int64_t numWrittenRows_ = 0;
  WriteMetrics metrics_;
  Actions actions_;
  OptimisticTransaction transaction_;
  RowRemoval removal_;
  std::optional<ReplaceWhereCheck> replaceWhere_;
  std::optional<TransactionalWrite> data_;
  std::optional<ChangeDataWriter> changes_;
};

}  // namespace

std::unique_ptr<Write> makeDeltaWrite(const DeltaTableV2& table, WriteInfo info) {
  return std::make_unique<DeltaWrite>(table, std::move(info));
}

}  // namespace cerium::delta
