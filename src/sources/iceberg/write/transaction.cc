#include "sources/iceberg/write/transaction.h"

#include "sources/iceberg/catalog/catalog_errors.h"
#include "sources/iceberg/catalog/commit_errors.h"
#include "sources/iceberg/catalog/update_requirements.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/write/table_definition.h"
#include "sources/iceberg/write/table_properties.h"

namespace cerium::iceberg {

Transaction Transaction::on(std::string name, TableOperationsPtr operations,
                            TableMetadataPtr table) {
  Transaction transaction;
  transaction.name_ = std::move(name);
  transaction.operations_ = std::move(operations);
  transaction.start_ = transaction.current_ = std::move(table);
  return transaction;
}

Transaction Transaction::create(std::string name, TableOperationsPtr operations,
                                TableMetadataPtr staged) {
  Transaction transaction = on(std::move(name), std::move(operations), std::move(staged));
  transaction.isCreate_ = true;
  return transaction;
}

Transaction Transaction::with(Step step) const {
  MetadataBuilder builder(*current_->json);
  step(*current_, builder);
  Transaction next = *this;
  next.current_ = parseTableMetadata(builder.metadata(), "");
  next.steps_.push_back(std::move(step));
  return next;
}

void Transaction::commit() const { commitSteps(steps_, std::nullopt); }

void Transaction::commit(const Step& addSnapshot, int64_t snapshotId) const {
  std::vector<Step> steps = steps_;
  steps.push_back(addSnapshot);
  commitSteps(steps, snapshotId);
}

void Transaction::commitSteps(std::span<const Step> steps,
                              std::optional<int64_t> snapshotId) const {
  const RetryPolicy policy = commitRetryPolicy(current_->properties);
  if (isCreate_) {
    if (!tryCommit(nullptr, steps)) throw errors::icebergTableExists(name_);
    return;
  }
  int64_t numAttempts = 0;
  const bool isCommitted = retryWithBackoff(policy, [&](int64_t number) {
    numAttempts = number + 1;
    const TableMetadataPtr base = refresh();
    // A proxy that sends a request twice makes a success look like a lost race.
    return (snapshotId && base->findSnapshot(*snapshotId)) || tryCommit(base, steps);
  });
  if (!isCommitted) throw errors::commitRetriesExhausted(name_, numAttempts);
}

bool Transaction::tryCommit(const TableMetadataPtr& base, std::span<const Step> steps) const {
  MetadataBuilder builder(base ? *base->json : Json());
  if (!base) addCreateChanges(*start_, builder);
  TableMetadataPtr table = base;
  for (const Step& step : steps) {
    if (!builder.changes().empty()) table = parseTableMetadata(builder.metadata(), "");
    step(*table, builder);
  }
  if (builder.changes().empty()) return true;
  return operations_->commit(base.get(),
                             {requirementsFor(base.get(), builder.changes()), builder.changes()});
}

TableMetadataPtr Transaction::refresh() const {
  const std::optional<LoadedTable> table = operations_->refresh();
  if (!table) throw errors::conflictingCommit(name_, "dropped it");
  if (!start_->uuid.empty() && table->metadata->uuid != start_->uuid) {
    throw errors::conflictingCommit(name_, "dropped it, and made another of its name");
  }
  return table->metadata;
}

void requireSameDefinition(const std::string& name, const TableMetadata& before,
                           const TableMetadata& now) {
  if (!before.schema().sameSchema(now.schema()) || before.lastColumnId != now.lastColumnId) {
    throw errors::conflictingCommit(name, "changed its schema");
  }
  if (before.spec().fields != now.spec().fields || before.specs.size() != now.specs.size()) {
    throw errors::conflictingCommit(name, "changed its partitioning");
  }
}

}  // namespace cerium::iceberg
