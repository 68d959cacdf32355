#include "sources/iceberg/snapshot_selector.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/source_errors.h"
#include "types/calendar.h"
#include "types/datetime_text.h"

namespace cerium::iceberg {
namespace {

template <class... Arguments>
[[noreturn]] void failToSelect(fmt::format_string<Arguments...> reason, Arguments&&... arguments) {
  throw errors::invalidSnapshotSelection(
      fmt::format(reason, std::forward<Arguments>(arguments)...));
}

/// Iceberg has dropped these for Spark 4.1. To ignore one would give the wrong rows.
void refuseOlderOptions(const Properties& options) {
  for (const auto& [older, newer] : {std::pair{"snapshot-id", "versionAsOf"},
                                     {"tag", "versionAsOf"},
                                     {"as-of-timestamp", "timestampAsOf"}}) {
    if (options.contains(older))
      failToSelect("Use the option `{}` in place of `{}`.", newer, older);
  }
}

std::optional<int64_t> snapshotIdOption(const Properties& options, const std::string& key) {
  if (!options.contains(key)) return std::nullopt;
  int64_t id = 0;
  if (!absl::SimpleAtoi(options.at(key), &id))
    throw errors::invalidOptionValue(key, options.at(key));
  return id;
}

/// A reference whose name is a number wins over the snapshot with that id.
SnapshotSelector selectVersion(const TableMetadata& table, const std::string& version) {
  if (const auto ref = table.refs.find(version); ref != table.refs.end()) {
    if (ref->second.isBranch) return {.branch = version};
    return {.snapshotId = ref->second.snapshotId};
  }
  if (int64_t id = 0; absl::SimpleAtoi(version, &id)) return {.snapshotId = id};
  failToSelect("The table has no snapshot, branch or tag `{}`.", version);
}

SnapshotSelector selectTimestamp(const TableMetadata& table, int64_t micros) {
  const std::optional<int64_t> id = table.snapshotIdAsOf(floorDivide(micros, kMicrosPerMilli));
  if (id) return {.snapshotId = id};
  failToSelect("The table has no snapshot as old as {} UTC.",
               formatTimestamp(TimestampNtz{micros}));
}

}  // namespace

SnapshotSelector SnapshotSelector::of(const TableMetadata& table, const ReadSpec& spec) {
  refuseOlderOptions(spec.options);
  SnapshotSelector selector;
  if (spec.version) {
    selector = selectVersion(table, *spec.version);
  } else if (spec.timestamp) {
    selector = selectTimestamp(table, *spec.timestamp);
  } else if (const auto branch = spec.options.find("branch"); branch != spec.options.end()) {
    selector.branch = branch->second;
  }
  selector.startSnapshotId = snapshotIdOption(spec.options, "start-snapshot-id");
  selector.endSnapshotId = snapshotIdOption(spec.options, "end-snapshot-id");
  if (selector.endSnapshotId && !selector.startSnapshotId) {
    failToSelect("The option `end-snapshot-id` needs `start-snapshot-id`.");
  }
  if (selector.startSnapshotId && selector.snapshotId) {
    failToSelect("An incremental read cannot travel in time too.");
  }
  selector.snapshot(table);
  selector.appends(table);
  return selector;
}

SnapshotPtr SnapshotSelector::snapshot(const TableMetadata& table) const {
  if (const std::optional<int64_t> id = snapshotId ? snapshotId : endSnapshotId) {
    if (SnapshotPtr found = table.findSnapshot(*id)) return found;
    failToSelect("The table has no snapshot with the id {}.", *id);
  }
  const std::string name = branch.value_or(kMainBranch);
  SnapshotPtr found = table.snapshotOf(name);
  if (!found && name != kMainBranch) failToSelect("The table has no branch `{}`.", name);
  return found;
}

const Schema& SnapshotSelector::schema(const TableMetadata& table) const {
  const std::optional<int32_t> id = snapshotId ? snapshot(table)->schemaId : std::nullopt;
  if (!id) return table.schema();
  if (const Schema* found = table.findSchema(*id)) return *found;
  throw errors::damagedIcebergFile("metadata file", table.metadataFileLocation,
                                   fmt::format("it lacks the schema {}", *id));
}

std::vector<SnapshotPtr> SnapshotSelector::appends(const TableMetadata& table) const {
  std::vector<SnapshotPtr> found;
  if (!startSnapshotId) return found;
  for (const SnapshotPtr& each : table.ancestorsOf(snapshot(table))) {
    if (each->operation == "append") found.push_back(each);
    if (each->parentId == startSnapshotId) return {found.rbegin(), found.rend()};
  }
  failToSelect("The snapshot {} does not come before the end of the incremental read.",
               *startSnapshotId);
}

}  // namespace cerium::iceberg
