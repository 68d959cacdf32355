#include "catalyst/plans/delta_commands.h"

#include "catalyst/parser/parser.h"

namespace cerium {

Schema DescribeDeltaHistory::resultSchema() const {
  return parseTableSchema(R"(
      version BIGINT, timestamp TIMESTAMP, userId STRING, userName STRING, operation STRING,
      operationParameters MAP<STRING, STRING>,
      job STRUCT<jobId STRING, jobName STRING, jobRunId STRING, runId STRING, jobOwnerId STRING,
                 triggerType STRING>,
      notebook STRUCT<notebookId STRING>, clusterId STRING, readVersion BIGINT,
      isolationLevel STRING, isBlindAppend BOOLEAN, operationMetrics MAP<STRING, STRING>,
      userMetadata STRING, engineInfo STRING)");
}

Schema DescribeDeltaDetail::resultSchema() const {
  return parseTableSchema(R"(
      format STRING, id STRING, name STRING, description STRING, location STRING,
      createdAt TIMESTAMP, lastModified TIMESTAMP, partitionColumns ARRAY<STRING>,
      clusteringColumns ARRAY<STRING>, numFiles BIGINT, sizeInBytes BIGINT,
      properties MAP<STRING, STRING>, minReaderVersion INT, minWriterVersion INT,
      tableFeatures ARRAY<STRING>)");
}

Schema VacuumTable::resultSchema() const { return {{"path", kStringType}}; }

Schema OptimizeTable::resultSchema() const {
  return parseTableSchema(R"(
      path STRING,
      metrics STRUCT<
        numFilesAdded BIGINT, numFilesRemoved BIGINT,
        filesAdded STRUCT<min BIGINT, max BIGINT, avg DOUBLE, totalFiles BIGINT, totalSize BIGINT>,
        filesRemoved STRUCT<min BIGINT, max BIGINT, avg DOUBLE, totalFiles BIGINT, totalSize BIGINT>,
        partitionsOptimized BIGINT, totalConsideredFiles BIGINT, totalFilesSkipped BIGINT>)");
}

Schema RestoreTable::resultSchema() const {
  return parseTableSchema(R"(
      table_size_after_restore BIGINT, num_of_files_after_restore BIGINT, num_removed_files BIGINT,
      num_restored_files BIGINT, removed_files_size BIGINT, restored_files_size BIGINT)");
}

Schema IsDeltaTable::resultSchema() const { return {{"value", kBooleanType, false}}; }

}  // namespace cerium
