#pragma once

#include "sources/delta/delta_log.h"

namespace cerium::delta {

inline constexpr std::string_view kLastCheckpointName = "_last_checkpoint";
/// The property that keeps other writers from removing the checkpoints before some version.
inline constexpr std::string_view kCheckpointProtectionKey =
    "delta.requireCheckpointProtectionBeforeVersion";

/// All its actions, and those of its sidecars. Raises FAILED_READ_FILE if it is damaged.
Actions readCheckpoint(const DeltaLog& log, const CheckpointInstance& checkpoint);

/// Writes a checkpoint of one file, and then `_last_checkpoint`.
void writeCheckpoint(const DeltaLog& log, const Snapshot& snapshot);

}  // namespace cerium::delta
