#include "commands/delta/delta_commands.h"

#include "catalyst/plans/v2_relations.h"
#include "sources/delta/log_errors.h"

namespace cerium::delta {

std::vector<RunnableCommand> deltaCommands() {
  return {RunnableCommand(describeHistory),  RunnableCommand(describeDetail),
          RunnableCommand(isDeltaTable),     RunnableCommand(vacuum),
          RunnableCommand(optimize),         RunnableCommand(restore),
          RunnableCommand(generateManifest), RunnableCommand(convertToDelta)};
}

const DeltaTableV2& deltaTableOf(const PlanPtr& resolved) {
  return dynamic_cast<const DeltaTableV2&>(*resolved->to<ResolvedV2Table>().table);
}

SnapshotPtr latestSnapshotOf(const DeltaTableV2& table) {
  SnapshotPtr snapshot = table.log()->update();
  if (!snapshot) throw errors::tableNotFound(table.location());
  return snapshot;
}

std::string asUrl(const std::string& path) { return path.starts_with('/') ? "file:" + path : path; }

int64_t totalSize(const AddFiles& files) {
  int64_t size = 0;
  for (const AddFilePtr& file : files) size += file->size;
  return size;
}

}  // namespace cerium::delta
