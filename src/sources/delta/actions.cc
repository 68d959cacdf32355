#include "sources/delta/actions.h"

#include <fmt/format.h>

#include <chrono>

#include "sources/delta/statistics.h"

namespace cerium::delta {
namespace {

bool hasIdentity(const Protocol& protocol) {
  return protocol.minReaderVersion > 0 && protocol.minWriterVersion > 0;
}
bool hasIdentity(const DomainMetadata& domain) { return !domain.domain.empty(); }
bool hasIdentity(const auto& action) {
  if constexpr (requires { action.path; }) return !action.path.empty();
  return true;
}

}  // namespace

std::string uniqueIdOf(const std::optional<DeletionVectorDescriptor>& vector) {
  if (!vector) return {};
  const std::string file = vector->storageType + vector->pathOrInlineDv;
  return vector->offset ? fmt::format("{}@{}", file, *vector->offset) : file;
}

std::optional<int64_t> AddFile::numPhysicalRecords() const {
  return stats ? numRecordsIn(*stats) : std::nullopt;
}

RemoveFile AddFile::remove(bool changesData) const {
  return {.path = path,
          .deletionTimestamp = currentTimeMillis(),
          .dataChange = changesData,
          .extendedFileMetadata = true,
          .partitionValues = partitionValues,
          .size = size,
          .tags = tags,
          .deletionVector = deletionVector,
          .baseRowId = baseRowId,
          .defaultRowCommitVersion = defaultRowCommitVersion,
          .stats = stats};
}

bool isComplete(const Action& action) {
  return std::visit([](const auto& typed) { return hasIdentity(typed); }, action);
}

int64_t currentTimeMillis() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

}  // namespace cerium::delta
