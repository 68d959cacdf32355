#include "sources/delta/log_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sources/source_errors.h"

namespace cerium::delta::errors {
namespace {

Error conflict(std::string condition, std::string_view table, int64_t version,
               std::string_view change) {
  return {ErrorKind::kRuntime,
          std::move(condition),
          fmt::format("Nothing was committed to {}, because another writer's version {} {}. Try "
                      "again.",
                      table, version, change),
          {{"tableName", std::string(table)}, {"version", std::to_string(version)}}};
}

Error unsupportedFeatures(std::string condition, std::string_view access, std::string_view table,
                          std::span<const std::string> features) {
  const std::string names = fmt::to_string(fmt::join(features, ", "));
  return {ErrorKind::kUnsupportedOperation,
          std::move(condition),
          fmt::format("Cannot {} the Delta table {}. It needs features that Cerium lacks: {}.",
                      access, table, names),
          {{"tableNameOrPath", std::string(table)}, {"unsupported", names}}};
}

}  // namespace

Error damagedLogFile(std::string_view path, std::string_view reason) {
  return failedReadFile(path, reason);
}

Error logFileNotFound(std::string_view path) {
  return {ErrorKind::kExecution, "DELTA_LOG_FILE_NOT_FOUND",
          fmt::format("The table's log lacks {}.", path)};
}

Error versionsNotContiguous(std::string_view missingFile, int64_t version) {
  return {ErrorKind::kExecution, "DELTA_VERSIONS_NOT_CONTIGUOUS",
          fmt::format("Cannot make up version {}: the log lacks {}.", version, missingFile)};
}

Error truncatedTransactionLog(std::string_view missingFile, int64_t version) {
  return {ErrorKind::kExecution, "DELTA_TRUNCATED_TRANSACTION_LOG",
          fmt::format("Cannot make up version {}: the log lacks {}, and has no whole checkpoint to "
                      "start from.",
                      version, missingFile)};
}

Error actionNotFound(std::string_view action, std::string_view table, int64_t version) {
  return {ErrorKind::kExecution, "DELTA_STATE_RECOVER_ERROR",
          fmt::format("The log of {} has no {} action for version {}.", table, action, version)};
}

Error failedIntegrityCheck(std::string_view checksumFile, int64_t expected, int64_t found) {
  return {ErrorKind::kExecution, "DELTA_TXN_LOG_FAILED_INTEGRITY",
          fmt::format("The table's log is damaged: it lists {} data files, and {} says {}.", found,
                      checksumFile, expected)};
}

Error missingCommitTimestamp(std::string_view path) {
  return {ErrorKind::kExecution, "DELTA_MISSING_COMMIT_TIMESTAMP",
          fmt::format("The table has in-commit timestamps, and {} has none.", path)};
}

Error tableNotFound(std::string_view table) {
  return {ErrorKind::kAnalysis, "DELTA_TABLE_NOT_FOUND",
          fmt::format("There is no Delta table at {}.", table)};
}

Error readTableWithoutColumns(std::string_view table) {
  return {ErrorKind::kAnalysis, "DELTA_READ_TABLE_WITHOUT_COLUMNS",
          fmt::format("The Delta table {} has no columns yet. Write to it with the option "
                      "mergeSchema, or add some.",
                      table)};
}

Error damagedDeletionVector(std::string_view condition, std::string_view place,
                            std::string_view reason) {
  return {ErrorKind::kExecution, std::string(condition),
          fmt::format("The deletion vector {} is damaged: {}.", place, reason)};
}

Error invalidProtocolVersion(std::string_view table, int readerVersion, int writerVersion) {
  return {ErrorKind::kUnsupportedOperation, "DELTA_INVALID_PROTOCOL_VERSION",
          fmt::format("The Delta table {} needs reader version {} and writer version {}. Cerium "
                      "reads up to version 3, and writes up to version 7.",
                      table, readerVersion, writerVersion)};
}

Error unsupportedFeaturesForRead(std::string_view table, std::span<const std::string> features) {
  return unsupportedFeatures("DELTA_UNSUPPORTED_FEATURES_FOR_READ", "read", table, features);
}

Error unsupportedFeaturesForWrite(std::string_view table, std::span<const std::string> features) {
  return unsupportedFeatures("DELTA_UNSUPPORTED_FEATURES_FOR_WRITE", "write", table, features);
}

Error unsupportedTypeChangeInSchema(std::string_view field, std::string_view from,
                                    std::string_view to) {
  return {ErrorKind::kUnsupportedOperation, "DELTA_UNSUPPORTED_TYPE_CHANGE_IN_SCHEMA",
          fmt::format("The type of {} was changed from {} to {}, which is no widening that Cerium "
                      "knows.",
                      field, from, to)};
}

Error invalidVersion(std::string_view text) {
  return {
      ErrorKind::kIllegalArgument, "DELTA_TIME_TRAVEL_INVALID_BEGIN_VALUE",
      fmt::format("The version of a Delta table is a number from 0 on, and '{}' is not.", text)};
}

Error versionNotFound(int64_t version, int64_t earliest, int64_t latest) {
  return {ErrorKind::kAnalysis,
          "DELTA_VERSION_NOT_FOUND",
          fmt::format("The table has no version {}. Available versions: [{}, {}].", version,
                      earliest, latest),
          {{"userVersion", std::to_string(version)},
           {"earliest", std::to_string(earliest)},
           {"latest", std::to_string(latest)}}};
}

Error timestampEarlierThanCommits(std::string_view timestamp, std::string_view earliest) {
  return {ErrorKind::kAnalysis, "DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION",
          fmt::format("{} is before the table's earliest version, which is of {}.", timestamp,
                      earliest)};
}

Error timestampLaterThanCommits(std::string_view timestamp, std::string_view latest) {
  return {
      ErrorKind::kAnalysis, "DELTA_TIMESTAMP_GREATER_THAN_COMMIT",
      fmt::format("{} is after the table's latest version, which is of {}.", timestamp, latest)};
}

Error concurrentAppend(std::string_view table, int64_t version, std::string_view file) {
  return conflict("DELTA_CONCURRENT_APPEND.WITHOUT_HINT", table, version,
                  fmt::format("added {}, which this statement would have read", file));
}

Error concurrentDeleteRead(std::string_view table, int64_t version, std::string_view file) {
  return conflict("DELTA_CONCURRENT_DELETE_READ.WITHOUT_HINT", table, version,
                  fmt::format("removed {}, which this statement has read", file));
}

Error concurrentDeleteDelete(std::string_view table, int64_t version, std::string_view file) {
  return conflict("DELTA_CONCURRENT_DELETE_DELETE.WITHOUT_HINT", table, version,
                  fmt::format("removed {}, which this statement removes too", file));
}

Error concurrentTransaction(std::string_view table, int64_t version, std::string_view appId) {
  return conflict("DELTA_CONCURRENT_TRANSACTION", table, version,
                  fmt::format("was made by the same application, '{}'", appId));
}

Error concurrentDomainChange(std::string_view table, int64_t version, std::string_view domain) {
  return conflict("DELTA_CONCURRENT_TRANSACTION", table, version,
                  fmt::format("changed the same domain of metadata, '{}'", domain));
}

Error metadataChanged(std::string_view table, int64_t version) {
  return conflict("DELTA_METADATA_CHANGED", table, version, "changed the table's metadata");
}

Error protocolChanged(std::string_view table, int64_t version) {
  return conflict("DELTA_PROTOCOL_CHANGED", table, version,
                  version == 0 ? "created the table" : "changed the table's protocol");
}

Error tableReplacedMeanwhile(std::string_view table) {
  return {ErrorKind::kRuntime, "DELTA_METADATA_CHANGED",
          fmt::format("Nothing was committed to {}, because the table that this statement has read "
                      "is no longer there.",
                      table)};
}

Error maxCommitRetriesExceeded(std::string_view table, int64_t attempts) {
  return {ErrorKind::kRuntime, "DELTA_MAX_COMMIT_RETRIES_EXCEEDED",
          fmt::format("Nothing was committed to {}: other writers came first {} times.", table,
                      attempts)};
}

Error unknownCommitOutcome(std::string_view path, std::string_view cause) {
  return {ErrorKind::kExecution, "DELTA_COMMIT_STATE_UNKNOWN",
          fmt::format("Cannot tell whether {} was written, so the new data files stay. Look at the "
                      "table's history before you try again. The cause: {}",
                      path, cause)};
}

Error cannotModifyAppendOnly(std::string_view table) {
  return {ErrorKind::kUnsupportedOperation, "DELTA_CANNOT_MODIFY_APPEND_ONLY",
          fmt::format("Rows of {} cannot be changed or removed while delta.appendOnly is true.",
                      table)};
}

Error writeToOldVersion(std::string_view table) {
  return {ErrorKind::kAnalysis, "DELTA_OPERATION_NOT_ALLOWED",
          fmt::format("Cannot write to {} as it was at some version or time.", table)};
}

Error invalidIdempotentWriteOptions(std::string_view reason) {
  return {ErrorKind::kIllegalArgument, "DELTA_INVALID_IDEMPOTENT_WRITES_OPTIONS",
          fmt::format("The options of an idempotent write are wrong: {}.", reason)};
}

Error partitionValueNotText(std::string_view column) {
  return {ErrorKind::kRuntime, "INVALID_PARTITION_VALUE",
          fmt::format("A Delta log keeps partition values as text, and a value of {} is not valid "
                      "UTF-8.",
                      column)};
}

Error dataChangeFalse(std::string_view reason) {
  return {ErrorKind::kAnalysis, "DELTA_DATA_CHANGE_FALSE",
          fmt::format("A write with the option dataChange=false cannot {}.", reason)};
}

}  // namespace cerium::delta::errors
