#include "sources/delta/write_operations.h"

#include "sources/delta/json_text.h"

namespace cerium::delta {
namespace {

using Metrics = std::map<std::string, int64_t>;

Metrics metricsOfChange(const WriteMetrics& metrics) {
  return {{"numRemovedFiles", metrics.numRemovedFiles},
          {"numRemovedBytes", metrics.numRemovedBytes},
          {"numAddedFiles", metrics.numAddedFiles},
          {"numAddedBytes", metrics.numAddedBytes},
          {"numCopiedRows", metrics.numCopiedRows},
          {"numAddedChangeFiles", metrics.numAddedChangeFiles},
          {"numDeletionVectorsAdded", metrics.numDeletionVectorsAdded},
          {"numDeletionVectorsRemoved", metrics.numDeletionVectorsRemoved},
          {"numDeletionVectorsUpdated", metrics.numDeletionVectorsUpdated},
          {"executionTimeMs", metrics.executionTimeMs}};
}

Metrics metricsOfMerge(const WriteMetrics& metrics) {
  return {{"numTargetRowsInserted", metrics.rows.numInsertedRows},
          {"numTargetRowsUpdated", metrics.rows.numUpdatedRows},
          {"numTargetRowsDeleted", metrics.rows.numDeletedRows},
          {"numTargetRowsCopied", metrics.numCopiedRows},
          {"numOutputRows", metrics.numOutputRows},
          {"numTargetFilesAdded", metrics.numAddedFiles},
          {"numTargetBytesAdded", metrics.numAddedBytes},
          {"numTargetFilesRemoved", metrics.numRemovedFiles},
          {"numTargetBytesRemoved", metrics.numRemovedBytes},
          {"numTargetChangeFilesAdded", metrics.numAddedChangeFiles},
          {"numTargetDeletionVectorsAdded", metrics.numDeletionVectorsAdded},
          {"numTargetDeletionVectorsRemoved", metrics.numDeletionVectorsRemoved},
          {"numTargetDeletionVectorsUpdated", metrics.numDeletionVectorsUpdated},
          {"executionTimeMs", metrics.executionTimeMs}};
}

Operation describeRowChange(const WriteInfo& info, const WriteMetrics& metrics) {
  Operation operation{"DELETE", {info.parameters.begin(), info.parameters.end()}};
  std::optional<std::string>& predicate = operation.parameters["predicate"];
  if (!predicate && info.operation != WriteOperation::kUpdate) predicate = "true";
  predicate = predicate ? jsonStringArray({&*predicate, 1}) : "[]";
  operation.metrics = metricsOfChange(metrics);
  if (info.operation == WriteOperation::kMerge) {
    operation.name = "MERGE";
    operation.metrics = metricsOfMerge(metrics);
  } else if (info.operation == WriteOperation::kUpdate) {
    operation.name = "UPDATE";
    operation.metrics["numUpdatedRows"] = metrics.rows.numUpdatedRows;
  } else {
    operation.metrics["numDeletedRows"] = metrics.rows.numDeletedRows;
  }
  return operation;
}

Operation describeInsertion(const WriteInfo& info, const std::optional<StagedChange>& staged,
                            const TableMetadata& metadata, const WriteMetrics& metrics) {
  const bool creates = staged && staged->kind != StagedChange::Kind::kAlter;
  Operation operation{"WRITE", {info.parameters.begin(), info.parameters.end()}};
  if (creates && !info.parameters.contains("mode")) {
    operation = {staged->operation.name + " AS SELECT", staged->operation.parameters};
  } else {
    operation.parameters.emplace(
        "mode", info.operation == WriteOperation::kAppend ? "Append" : "Overwrite");
    operation.parameters["partitionBy"] =
        creates ? jsonStringArray(metadata.partitionColumns) : "[]";
  }
  operation.metrics = {{"numFiles", metrics.numAddedFiles},
                       {"numOutputRows", metrics.numOutputRows},
                       {"numOutputBytes", metrics.numAddedBytes}};
  if (info.operation != WriteOperation::kAppend || metrics.numRemovedFiles > 0) {
    operation.metrics["numRemovedFiles"] = metrics.numRemovedFiles;
    operation.metrics["numRemovedBytes"] = metrics.numRemovedBytes;
  }
  if (!info.filters.empty()) {
    operation.metrics["numDeletedRows"] = metrics.rows.numDeletedRows;
    operation.metrics["numCopiedRows"] = metrics.numCopiedRows;
    operation.metrics["numAddedChangeFiles"] = metrics.numAddedChangeFiles;
  }
  return operation;
}

}  // namespace

Operation describeWrite(const WriteInfo& info, const std::optional<StagedChange>& staged,
                        const TableMetadata& metadata, const WriteMetrics& metrics) {
  Operation operation = info.operation >= WriteOperation::kDeleteWhere
                            ? describeRowChange(info, metrics)
                            : describeInsertion(info, staged, metadata, metrics);
  if (const auto name = info.parameters.find("operation"); name != info.parameters.end()) {
    operation.name = name->second;
    operation.parameters.clear();
  }
  if (const auto text = info.options.find("usermetadata"); text != info.options.end()) {
    operation.userMetadata = text->second;
  }
  return operation;
}

}  // namespace cerium::delta
