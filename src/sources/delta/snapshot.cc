#include "sources/delta/snapshot.h"

#include "sources/delta/delta_file_index.h"
#include "sources/delta/log_errors.h"

namespace cerium::delta {

Snapshot::Snapshot(const std::string& table, LogSegment segment, TableState state)
    : segment_(std::move(segment)), state_(std::move(state)) {
  if (!state_.protocol) throw errors::actionNotFound(Protocol::kName, table, version());
  if (!state_.metadata) throw errors::actionNotFound(TableMetadata::kName, table, version());
  definition_ = TableDefinition::of(*state_.protocol, *state_.metadata, table);
  fileIndex_ = std::make_shared<const DeltaFileIndex>(definition_, state_.files);
}

int64_t Snapshot::sizeInBytes() const {
  uint64_t size = 0;
  for (const AddFilePtr& file : allFiles()) size += file->size;
  return static_cast<int64_t>(size);
}

}  // namespace cerium::delta
