#include "sources/delta/scan_tasks.h"

#include "sources/delta/deletion_vectors.h"
#include "sources/delta/partition_values.h"

namespace cerium::delta {

FileScanTasks toScanTasks(const DeltaLog& log, const TableDefinition& table,
                          const AddFiles& files) {
  PartitionValues partitions(table, log.context().conf);
  DeletionVectorStore vectors(log);
  FileScanTasks tasks;
  tasks.reserve(files.size());
  for (const AddFilePtr& file : files) {
    tasks.push_back({.file = log.dataFile(log.absolutePath(file->path), file->size),
                     .numRows = file->numPhysicalRecords(),
                     .numDeletedRows = file->numDeletedRecords(),
                     .constants = partitions.constantsOf(file->partitionValues)});
    if (file->deletionVector) tasks.back().deletedRows = vectors.loaderOf(*file);
  }
  return tasks;
}

}  // namespace cerium::delta
