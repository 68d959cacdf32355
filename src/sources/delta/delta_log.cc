#include "sources/delta/delta_log.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "base/log.h"
#include "sources/delta/action_json.h"
#include "sources/delta/checkpoints.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/json_text.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/log_replay.h"
#include "sources/io/io_threads.h"
#include "sources/lru_cache.h"

namespace cerium::delta {
namespace {

/// By the path of the log, with the version for any but the latest. One is used only if a fresh
/// listing shows the very files that it was made from.
LruCache<const Snapshot>& snapshotCache() {
  static LruCache<const Snapshot> cache(size_t{512} << 20);
  return cache;
}

size_t weightOf(const Snapshot& snapshot) {
  constexpr size_t kPerAction = 600;
  size_t bytes = 4 * snapshot.metadata().schemaString.size();
  bytes += kPerAction * (snapshot.tombstones().size() + snapshot.logSegment().deltas.size());
  for (const AddFilePtr& file : snapshot.allFiles()) {
    bytes += kPerAction + (file->stats ? file->stats->size() : 0);
  }
  return bytes;
}

/// A number in a file that only helps, so that it may be missing or damaged.
std::optional<int64_t> readHint(const FileSystem& fileSystem, const std::string& path,
                                std::string_view key) {
  const std::optional<JsonObject> object = fileSystem.read(path).and_then(JsonObject::parse);
  const std::string* text = object ? object->find(key) : nullptr;
  int64_t number = 0;
  return text && absl::SimpleAtoi(*text, &number) && number >= 0 ? std::optional(number)
                                                                 : std::nullopt;
}

/// Only a version's checksum shows that a commit has lost whole lines. One that is older than the
/// commit was left by an earlier table.
void validateChecksum(const FileSystem& fileSystem, const LogListing& listing,
                      const Snapshot& snapshot) {
  const auto checksum = listing.checksums.find(snapshot.version());
  const auto commit = listing.commits.find(snapshot.version());
  if (checksum == listing.checksums.end() || commit == listing.commits.end() ||
      checksum->second.modifiedMillis < commit->second.modifiedMillis) {
    return;
  }
  const std::optional<int64_t> expected = readHint(fileSystem, checksum->second.path, "numFiles");
  const int64_t found = std::ssize(snapshot.allFiles());
  if (expected && expected != found) {
    throw errors::failedIntegrityCheck(checksum->second.path, *expected, found);
  }
}

std::string_view withoutTrailingSlash(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/') && !path.ends_with(":/")) path.remove_suffix(1);
  return path;
}

}  // namespace

DeltaLog::DeltaLog(std::string_view dataPath, TableContext context, Properties options)
    : dataPath_(withoutTrailingSlash(dataPath)),
      logPath_(joinPath(dataPath_, "_delta_log")),
      context_(std::move(context)),
      options_(std::move(options)),
      fileSystem_(FileSystem::of(dataPath_, context_.conf, options_)) {}

std::string DeltaLog::commitPath(int64_t version) const {
  return joinPath(logPath_, commitFileName(version));
}

std::string DeltaLog::absolutePath(std::string_view uri) const {
  return resolveUri(dataPath_, uri);
}

DataFile DeltaLog::dataFile(std::string path, uint64_t size) const {
  const bool isInside = path.starts_with(dataPath_) && path[dataPath_.size()] == '/';
  FileSystemPtr store = isInside ? fileSystem_ : FileSystem::of(path, context_.conf, options_);
  return {std::move(path), size, std::move(store)};
}

LogListing DeltaLog::list(int64_t fromVersion) const {
  return LogListing::of(*fileSystem_, logPath_, fromVersion);
}

Actions DeltaLog::readCommit(int64_t version) const {
  const std::string path = commitPath(version);
  const std::optional<std::string> text = fileSystem_->read(path);
  if (!text) throw errors::logFileNotFound(path);
  return parseActions(*text, path);
}

SnapshotPtr DeltaLog::update() const {
  LogListing listing = listFromLastCheckpoint(std::nullopt);
  const std::optional<int64_t> version = listing.latestVersion;
  return version ? load(std::move(listing), *version, /*isLatest=*/true) : nullptr;
}

SnapshotPtr DeltaLog::getSnapshotAt(int64_t version) const {
  LogListing listing = listFromLastCheckpoint(version);
  if (!listing.latestVersion) throw errors::tableNotFound(dataPath_);
  const int64_t latest = *listing.latestVersion;
  if (version > latest || version < listing.earliestRecreatableVersion().value_or(0)) {
    throw errors::versionNotFound(version, list().earliestRecreatableVersion().value_or(0), latest);
  }
  return load(std::move(listing), version, version == latest);
}

LogListing DeltaLog::listFromLastCheckpoint(std::optional<int64_t> version) const {
  const int64_t newest = version.value_or(INT64_MAX);
  const auto hint = readHint(*fileSystem_, joinPath(logPath_, kLastCheckpointName), "version");
  if (hint && *hint <= newest) {
    LogListing listing = list(*hint);
    if (listing.checkpointFor(newest)) return listing;
  }
  return list();
}

SnapshotPtr DeltaLog::load(LogListing listing, int64_t version, bool isLatest) const {
  LogSegment segment = listing.segmentFor(version);
  const std::string key = isLatest ? logPath_ : fmt::format("{}@{}", logPath_, version);
  SnapshotPtr base = snapshotCache().find(key);
  if (base && !base->logSegment().isPrefixOf(segment)) base = nullptr;
  if (base && base->version() == version) return base;
  SnapshotPtr snapshot = replay(std::move(segment), base.get());
  validateChecksum(*fileSystem_, listing, *snapshot);
  snapshotCache().insert(key, snapshot, weightOf(*snapshot));
  return snapshot;
}

Actions DeltaLog::readCheckpointOrEarlier(LogSegment& segment) const {
  try {
    return readCheckpoint(*this, *segment.checkpoint);
  } catch (const Error& damage) {
    if (!damage.condition().starts_with("FAILED_READ_FILE")) throw;
    try {
      LogListing listing = list();
      std::erase_if(listing.checkpoints, [&](const CheckpointInstance& other) {
        return other.version >= segment.checkpoint->version;
      });
      segment = listing.segmentFor(segment.version);
      Actions actions = segment.checkpoint ? readCheckpointOrEarlier(segment) : Actions();
      logWarning(fmt::format("{} Earlier files of the log serve in its place.", damage.message()));
      return actions;
    } catch (const Error&) {
      throw damage;
    }
  }
}

SnapshotPtr DeltaLog::replay(LogSegment segment, const Snapshot* base) const {
  LogReplay state(base ? base->state() : TableState());
  if (!base && segment.checkpoint) state.append(readCheckpointOrEarlier(segment));
  const int64_t first =
      base ? base->version() + 1 : segment.version + 1 - std::ssize(segment.deltas);
  // In groups, which are read side by side: each commit is a request to an object store.
  constexpr int64_t kGroupSize = 64;
  for (int64_t start = first; start <= segment.version; start += kGroupSize) {
    std::vector<Actions> commits(std::min(kGroupSize, segment.version + 1 - start));
    ioThreads().parallelFor(commits.size(), [&](size_t i) {
      commits[i] = readCommit(start + static_cast<int64_t>(i));
    });
    for (Actions& actions : commits) state.append(std::move(actions));
  }
  return std::make_shared<const Snapshot>(dataPath_, std::move(segment), std::move(state).finish());
}

}  // namespace cerium::delta
