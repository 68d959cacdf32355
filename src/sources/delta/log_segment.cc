#include "sources/delta/log_segment.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "sources/delta/log_errors.h"

namespace cerium::delta {
namespace {

constexpr size_t kVersionDigits = 20;

bool isSameFile(const FileStatus& left, const FileStatus& right) {
  return left.path == right.path && left.size == right.size &&
         left.modifiedMillis == right.modifiedMillis && left.version == right.version;
}

/// Gathers the parts of checkpoints, of which one version may have several sets.
class CheckpointParts {
 public:
  /// `suffix` is what follows the version. Returns whether the file belongs to a checkpoint.
  bool add(int64_t version, std::string_view suffix, const FileStatus& file) {
    static const RE2 kSingle(R"(\.checkpoint(?:\.parquet|\.[^.]+\.(?:json|parquet)))");
    static const RE2 kPart(R"(\.checkpoint\.(\d{10})\.(\d{10})\.parquet)");
    int64_t part = 1;
    int64_t numParts = 1;
    if (!RE2::FullMatch(suffix, kSingle) && !RE2::FullMatch(suffix, kPart, &part, &numParts)) {
      return false;
    }
    // Some stores show a file, with no bytes, before it is written.
    if (file.size > 0 && part >= 1 && part <= numParts) {
      sets_[{version, numParts, numParts == 1 ? file.path : ""}].push_back(file);
    }
    return true;
  }

  std::vector<CheckpointInstance> complete() const {
    std::vector<CheckpointInstance> checkpoints;
    for (const auto& [key, files] : sets_) {
      const auto& [version, numParts, path] = key;
      if (std::ssize(files) == numParts) checkpoints.push_back({version, files});
    }
    return checkpoints;
  }

 private:
  std::map<std::tuple<int64_t, int64_t, std::string>, std::vector<FileStatus>> sets_;
};

LogListing listOnce(const FileSystem& fileSystem, std::string logPath, int64_t fromVersion) {
  LogListing listing{std::move(logPath)};
  CheckpointParts parts;
  for (const FileStatus& file : fileSystem.list(listing.logPath, versionPrefix(fromVersion))) {
    const std::string_view name = std::string_view(file.path).substr(file.path.rfind('/') + 1);
    int64_t version = 0;
    if (file.isFolder || name.find_first_not_of("0123456789") != kVersionDigits ||
        !absl::SimpleAtoi(name.substr(0, kVersionDigits), &version) || version == INT64_MAX) {
      continue;
    }
    const std::string_view suffix = name.substr(kVersionDigits);
    if (suffix == ".crc") listing.checksums[version] = file;
    if (suffix == ".json") listing.commits[version] = file;
    if (suffix == ".json" || parts.add(version, suffix, file)) listing.latestVersion = version;
  }
  listing.checkpoints = parts.complete();
  return listing;
}

/// Whether any that the latest version needs are missing.
bool lacksCommits(const LogListing& listing) {
  if (!listing.latestVersion) return false;
  const int64_t first = listing.checkpoints.empty() ? 0 : listing.checkpoints.back().version + 1;
  return std::distance(listing.commits.lower_bound(first), listing.commits.end()) <=
         *listing.latestVersion - first;
}

}  // namespace

std::string versionPrefix(int64_t version) {
  return fmt::format("{:0{}}", version, kVersionDigits);
}

std::string commitFileName(int64_t version) { return versionPrefix(version) + ".json"; }

bool LogSegment::isPrefixOf(const LogSegment& later) const {
  if (checkpoint.has_value() != later.checkpoint.has_value()) return false;
  if (checkpoint && !std::ranges::equal(checkpoint->files, later.checkpoint->files, isSameFile)) {
    return false;
  }
  return std::ranges::equal(deltas, later.deltas | std::views::take(deltas.size()), isSameFile);
}

LogListing LogListing::of(const FileSystem& fileSystem, std::string logPath, int64_t fromVersion) {
  LogListing first = listOnce(fileSystem, std::move(logPath), fromVersion);
  if (!lacksCommits(first)) return first;
  // A disk lists in no order, so it may miss a commit that comes meanwhile and show a later one.
  // All up to that one are there by now.
  LogListing second = listOnce(fileSystem, first.logPath, fromVersion);
  second.latestVersion = std::min(first.latestVersion, second.latestVersion);
  return second;
}

const CheckpointInstance* LogListing::checkpointFor(int64_t version) const {
  const auto after =
      std::ranges::upper_bound(checkpoints, version, {}, &CheckpointInstance::version);
  return after == checkpoints.begin() ? nullptr : &*std::prev(after);
}

LogSegment LogListing::segmentFor(int64_t version) const {
  LogSegment segment{version};
  if (const CheckpointInstance* checkpoint = checkpointFor(version))
    segment.checkpoint = *checkpoint;
  for (int64_t next = segment.checkpoint ? segment.checkpoint->version + 1 : 0; next <= version;
       ++next) {
    const auto commit = commits.find(next);
    if (commit == commits.end()) {
      const std::string missing = joinPath(logPath, commitFileName(next));
      throw next == 0 ? errors::truncatedTransactionLog(missing, version)
                      : errors::versionsNotContiguous(missing, version);
    }
    segment.deltas.push_back(commit->second);
  }
  return segment;
}

std::optional<int64_t> LogListing::earliestRecreatableVersion() const {
  if (commits.contains(0)) return 0;
  return checkpoints.empty() ? std::nullopt : std::optional(checkpoints.front().version);
}

}  // namespace cerium::delta
