#include "sources/delta/history.h"

#include <algorithm>
#include <ranges>

#include "sources/delta/delta_configs.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/table_features.h"
#include "types/datetime_text.h"

namespace cerium::delta {
namespace {

CommitInfo readCommitInfo(const DeltaLog& log, int64_t version) {
  for (Action& action : log.readCommit(version)) {
    if (auto* info = std::get_if<CommitInfo>(&action)) return std::move(*info);
  }
  return {};
}

int64_t inCommitTimestampOf(const DeltaLog& log, int64_t version, const CommitInfo& info) {
  if (!info.inCommitTimestamp) throw errors::missingCommitTimestamp(log.commitPath(version));
  return *info.inCommitTimestamp;
}

/// The first version whose time is in its commit, and not its file's.
int64_t firstVersionWithTimestamp(const Snapshot& snapshot) {
  if (!isFeatureEnabled(*snapshot.definition(), "inCommitTimestamp")) return INT64_MAX;
  return configs::kInCommitTimestampsVersion.from(snapshot.metadata().configuration);
}

/// In rising order, with the times of their files.
std::vector<Commit> listCommits(const LogListing& listing, int64_t first, int64_t last) {
  std::vector<Commit> commits;
  for (const auto& [version, file] : listing.commits) {
    if (version < first || version > last) continue;
    const int64_t earliest = commits.empty() ? INT64_MIN : commits.back().timestamp + 1;
    commits.push_back({version, std::max(file.modifiedMillis, earliest)});
  }
  return commits;
}

std::string describeTime(const DeltaLog& log, int64_t micros) {
  return formatTimestamp(Timestamp{micros},
                         TimeZone::of(log.context().conf.get(conf::kSessionTimeZone)));
}

}  // namespace

std::vector<Commit> getHistory(const DeltaLog& log, const Snapshot& snapshot,
                               std::optional<size_t> limit) {
  std::vector<Commit> commits = listCommits(log.list(), 0, snapshot.version());
  std::ranges::reverse(commits);
  if (limit && *limit < commits.size()) commits.resize(*limit);
  const int64_t firstWithTimestamp = firstVersionWithTimestamp(snapshot);
  for (Commit& commit : commits) {
    commit.info = readCommitInfo(log, commit.version);
    if (commit.version >= firstWithTimestamp) {
      commit.timestamp = inCommitTimestampOf(log, commit.version, commit.info);
    }
  }
  return commits;
}

int64_t getActiveCommitAtTime(const DeltaLog& log, const Snapshot& latest, int64_t micros,
                              bool mayBeLater) {
  const LogListing listing = log.list();
  const std::vector<Commit> commits =
      listCommits(listing, listing.earliestRecreatableVersion().value_or(0), latest.version());
  if (commits.empty()) throw errors::logFileNotFound(log.commitPath(latest.version()));
  const int64_t firstWithTimestamp = firstVersionWithTimestamp(latest);
  const int64_t since = configs::kInCommitTimestampsSince.from(latest.metadata().configuration);
  const auto timeOf = [&](const Commit& commit) {
    if (commit.version >= firstWithTimestamp) {
      return inCommitTimestampOf(log, commit.version, readCommitInfo(log, commit.version));
    }
    // A copy of the table has new files, which would seem to follow the later versions.
    return firstWithTimestamp == INT64_MAX ? commit.timestamp : std::min(commit.timestamp, since);
  };
  const int64_t millis = floorDivide(micros, int64_t{1000});
  const auto after = std::ranges::upper_bound(commits, millis, {}, timeOf);
  const auto describe = [&](const Commit& commit) {
    return describeTime(log, std::clamp(timeOf(commit), INT64_MIN / 1000, INT64_MAX / 1000) * 1000);
  };
  if (after == commits.begin()) {
    throw errors::timestampEarlierThanCommits(describeTime(log, micros), describe(commits.front()));
  }
  if (after == commits.end() && !mayBeLater && timeOf(commits.back()) < millis) {
    throw errors::timestampLaterThanCommits(describeTime(log, micros), describe(commits.back()));
  }
  return std::prev(after)->version;
}

int64_t commitTimestampOf(const DeltaLog& log, const Snapshot& snapshot) {
  const int64_t version = snapshot.version();
  const LogSegment& segment = snapshot.logSegment();
  const std::optional<FileStatus> commit = segment.deltas.empty()
                                               ? log.fileSystem()->status(log.commitPath(version))
                                               : segment.deltas.back();
  if (!commit) return segment.checkpoint->files.front().modifiedMillis;
  if (version < firstVersionWithTimestamp(snapshot)) return commit->modifiedMillis;
  return inCommitTimestampOf(log, version, readCommitInfo(log, version));
}

}  // namespace cerium::delta
