#include "sources/delta/optimistic_transaction.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <ranges>

#include "base/log.h"
#include "sources/delta/action_json.h"
#include "sources/delta/checkpoints.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/delta_file_index.h"
#include "sources/delta/history.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/table_features.h"
#include "sources/table/commit_retry.h"
#include "sources/table/uuid.h"

namespace cerium::delta {
namespace {

bool removesData(const Action& action) {
  const auto* removal = std::get_if<RemoveFile>(&action);
  return removal != nullptr && removal->dataChange;
}

RetryPolicy commitRetryPolicy(const SqlConf& conf) {
  using namespace std::chrono_literals;
  int64_t attempts = 0;
  if (!absl::SimpleAtoi(deltaSetting(conf, "maxCommitAttempts").value_or(""), &attempts)) {
    attempts = 10'000'000;
  }
  return {.maxRetries = std::max<int64_t>(attempts, 1) - 1, .minWait = 1ms, .maxWait = 50ms};
}

/// A table notes where its in-commit timestamps began, unless that was its first version.
void noteTimestampsBegin(Properties& configuration, const Snapshot* previous,
                         std::optional<int64_t> timestamp) {
  const std::string versionKey(configs::kInCommitTimestampsVersion.key);
  const std::string sinceKey(configs::kInCommitTimestampsSince.key);
  configuration.erase(versionKey);
  configuration.erase(sinceKey);
  if (!timestamp || previous == nullptr) return;
  if (!isFeatureEnabled(*previous->definition(), "inCommitTimestamp")) {
    configuration[versionKey] = std::to_string(previous->version() + 1);
    configuration[sinceKey] = std::to_string(*timestamp);
    return;
  }
  for (const auto& [key, value] : previous->metadata().configuration) {
    if (key == versionKey || key == sinceKey) configuration[key] = value;
  }
}

}  // namespace

OptimisticTransaction::OptimisticTransaction(DeltaLogPtr log, SnapshotPtr snapshot)
    : log_(std::move(log)), snapshot_(std::move(snapshot)) {
  if (snapshot_) updateDefinition(snapshot_->definition());
}

void OptimisticTransaction::updateDefinition(TableDefinitionPtr definition) {
  checkWritable(*definition, log_->dataPath());
  definition_ = std::move(definition);
}

AddFiles OptimisticTransaction::filterFiles(const Expressions& filters) {
  return filterFiles([filters, log = log_](const DeltaFileIndex& index) {
    return index.matchingFiles(FileFilter(filters), log->context().conf);
  });
}

AddFiles OptimisticTransaction::filterFiles(FileSelector select) {
  if (!snapshot_) return {};
  AddFiles files = definition_ == snapshot_->definition()
                       ? select(snapshot_->fileIndex())
                       : select(DeltaFileIndex(definition_, snapshot_->allFiles()));
  reads_.predicates.push_back(std::move(select));
  reads_.files.append_range(files);
  return files;
}

AddFiles OptimisticTransaction::readWholeTable() {
  return filterFiles([](const DeltaFileIndex& index) { return index.files(); });
}

std::optional<int64_t> OptimisticTransaction::txnVersion(const std::string& appId) {
  reads_.appIds.insert(appId);
  if (!snapshot_) return std::nullopt;
  const auto& transactions = snapshot_->state().transactions;
  const auto last = transactions.find(appId);
  if (last == transactions.end() || hasExpired(last->second, snapshot_->metadata().configuration)) {
    return std::nullopt;
  }
  return last->second.version;
}

int64_t OptimisticTransaction::commit(Actions actions, const Operation& operation) {
  actions = prepareCommit(std::move(actions), operation);
  const ConflictChecker checker(log_->dataPath(), definition_, reads_, actions);
  int64_t version = snapshot_ ? snapshot_->version() + 1 : 0;
  int64_t numAttempts = 0;
  const bool isCommitted = retryWithBackoff(commitRetryPolicy(log_->context().conf), [&](int64_t) {
    ++numAttempts;
    const SnapshotPtr latest = catchUp(version, checker);
    version = latest ? latest->version() + 1 : 0;
    stampCommit(actions, latest.get());
    return tryCommit(version, formatActions(actions));
  });
  if (!isCommitted) throw errors::maxCommitRetriesExceeded(log_->dataPath(), numAttempts);
  postCommit(version);
  return version;
}

Actions OptimisticTransaction::prepareCommit(Actions actions, const Operation& operation) const {
  if (snapshot_ && isFeatureEnabled(*snapshot_->definition(), "appendOnly") &&
      std::ranges::any_of(actions, removesData)) {
    throw errors::cannotModifyAppendOnly(log_->dataPath());
  }
  CommitInfo info{.operation = operation.name,
                  .operationParameters = operation.parameters,
                  .isBlindAppend = reads_.predicates.empty(),
                  .operationMetrics = StringMap(),
                  .userMetadata = operation.userMetadata,
                  .engineInfo = "Cerium",
                  .txnId = Uuid::random().toString()};
  if (snapshot_) info.readVersion = snapshot_->version();
  if (!info.userMetadata) {
    info.userMetadata = deltaSetting(log_->context().conf, "commitInfo.userMetadata");
  }
  for (const auto& [name, value] : operation.metrics) {
    (*info.operationMetrics)[name] = std::to_string(value);
  }
  for (const Action& action : actions) {
    if (std::holds_alternative<RemoveFile>(action)) info.isBlindAppend = false;
  }
  Actions all = {std::move(info)};
  const bool changesProtocol = !snapshot_ || definition_->protocol != snapshot_->protocol();
  // A protocol alone can begin in-commit timestamps, which the metadata must then note.
  if (changesProtocol || definition_->metadata != snapshot_->metadata()) {
    all.emplace_back(definition_->metadata);
  }
  if (changesProtocol) all.emplace_back(definition_->protocol);
  all.append_range(actions | std::views::as_rvalue);
  std::get<CommitInfo>(all.front()).isolationLevel =
      onlyRearranges(all) ? "SnapshotIsolation" : "Serializable";
  return all;
}

SnapshotPtr OptimisticTransaction::catchUp(int64_t version, const ConflictChecker& checker) const {
  // Even the first attempt looks. A free name is not the next version's if the table was dropped,
  // or its log cleaned up, in the meantime.
  SnapshotPtr latest = log_->update();
  if (!snapshot_) {
    if (latest) throw errors::protocolChanged(log_->dataPath(), 0);
    return nullptr;
  }
  if (!latest || latest->version() < version - 1 ||
      latest->metadata().id != snapshot_->metadata().id) {
    throw errors::tableReplacedMeanwhile(log_->dataPath());
  }
  for (; version <= latest->version(); ++version) {
    checker.checkConflicts(version, log_->readCommit(version));
  }
  if (latest->protocol() != snapshot_->protocol()) {
    checkWritable(*latest->definition(), log_->dataPath());
    // The files that are written already may rely on a feature that went, or fall short of a new
    // one.
    const std::vector<std::string> before = supportedFeatures(snapshot_->protocol());
    if (!std::ranges::includes(supportedFeatures(latest->protocol()), before) ||
        isFeatureSupported(latest->protocol(), "materializePartitionColumns")) {
      throw errors::protocolChanged(log_->dataPath(), latest->version());
    }
  }
  return latest;
}

void OptimisticTransaction::stampCommit(Actions& actions, const Snapshot* previous) const {
  auto& info = std::get<CommitInfo>(actions.front());
  info.timestamp = currentTimeMillis();
  if (isFeatureEnabled(*definition_, "inCommitTimestamp")) {
    const int64_t last = previous ? commitTimestampOf(*log_, *previous) : 0;
    info.timestamp = info.inCommitTimestamp = std::max(*info.timestamp - 1, last) + 1;
  }
  if (auto* metadata = actions.size() > 1 ? std::get_if<TableMetadata>(&actions[1]) : nullptr) {
    noteTimestampsBegin(metadata->configuration, previous, info.inCommitTimestamp);
  }
}

bool OptimisticTransaction::tryCommit(int64_t version, const std::string& text) {
  const FileSystem& files = *log_->fileSystem();
  const std::string path = log_->commitPath(version);
  mayHaveCommitted_ = true;
  std::string cause = "it was there, and is gone";
  try {
    if (files.writeIfAbsent(path, text)) return true;
  } catch (const Error& error) {
    cause = error.message();
  }
  // A request may have taken effect although its answer was lost. The text has a unique id.
  std::optional<std::string> found;
  try {
    found = files.read(path);
  } catch (const Error& error) {
    cause = error.message();
  }
  if (!found) throw errors::unknownCommitOutcome(path, cause);
  mayHaveCommitted_ = found == text;
  return mayHaveCommitted_;
}

void OptimisticTransaction::postCommit(int64_t version) const try {
  if (version > 0 &&
      version % configs::kCheckpointInterval.from(definition_->configuration()) == 0) {
    writeCheckpoint(*log_, *log_->getSnapshotAt(version));
  }
} catch (const std::exception& error) {
  logWarning(fmt::format("Version {} of {} is committed, but has no checkpoint: {}", version,
                         log_->dataPath(), error.what()));
}

}  // namespace cerium::delta
