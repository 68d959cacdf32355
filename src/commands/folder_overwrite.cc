#include "commands/folder_overwrite.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include <cstdio>
#include <cstdlib>

#include "catalog/folders.h"
#include "catalyst/catalog/save_errors.h"
#include "sources/commit/staged_write.h"
#include "sources/commit/store_commit.h"
#include "sources/commit/table_lock.h"
#include "sources/file_format.h"
#include "sources/io/io_threads.h"
#include "sources/io/object_url.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

constexpr ConfEntry<bool> kOverwritesAnyFile{"cerium.write.overwriteAnyFile"};

/// The files and folders that writers and file browsers leave beside data.
constexpr std::string_view kSideEntries =
    "_success _success.* .*.crc _metadata _common_metadata _temporary _spark_metadata _delta_log "
    "_committed_* _started_* _cerium .cerium-* .spark-staging-* .hive-staging* .ds_store "
    "._* thumbs.db *._copying_ *_$folder$";
/// The names that Spark, Hadoop and Hive give their output, and the extensions of data.
constexpr std::string_view kDataFiles =
    "part-* [0-9][0-9][0-9][0-9][0-9][0-9]_[0-9]* "
    "*.@(parquet|parq|orc|avro|csv|tsv|psv|json|jsonl|ndjson)"
    "?(.gz|.bz2|.zst|.zstd|.lz4|.snappy|.deflate|.xz)";

bool isNamedLike(const fs::path& path, std::string_view patterns) {
  const std::string name = absl::AsciiStrToLower(path.filename().native());
  const std::vector<std::string> each = absl::StrSplit(patterns, ' ');
  return std::ranges::any_of(each, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), FNM_EXTMATCH) == 0;
  });
}

FileFormatPtr plainFormat(std::string_view name) {
  return lookUpFormat(name, SourceOptions({}), SqlConf());
}

class OverwriteGuard {
 public:
  OverwriteGuard(const Location& target, const Catalog& catalog)
      : location_(target),
        target_(target.path()),
        realTarget_(realPathOf(target.path())),
        catalog_(catalog) {}

  /// Raises if the target is, or holds, a folder that has another use.
  void checkPlace() const {
    if (location_.isRemote() && ObjectUrl(location_.path()).key.empty())
      refuse("it is a whole bucket");
    checkOutside(fs::current_path(), "the current folder");
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe)
    if (home != nullptr && *home != '\0') checkOutside(home, "your home folder");
    const SqlConf& conf = catalog_.conf();
    ExternalCatalog& external = catalog_.external();
    if (const auto warehouse = tryResolvePath(external.warehouseLocation(), conf)) {
      checkOutside(*warehouse, "the warehouse");
    }
    for (const std::string& database : external.listDatabases()) {
      if (const auto folder = tryResolvePath(external.getDatabase(database).location, conf)) {
        checkOutside(*folder, fmt::format("the folder of the database `{}`", database));
      }
      for (const CatalogTable& table : external.listTables(database)) {
        // An external table often names the folder that a job fills.
        const auto folder = table.isView() ? std::nullopt : tryResolvePath(table.location, conf);
        if (folder && table.type == CatalogTableType::kManaged && holds(*folder) &&
            realPathOf(*folder) != realTarget_) {
          refuse("it holds the table " + table.identifier.quoted());
        }
      }
    }
  }

  /// What a commit takes out of the target. Raises unless it is all data.
  StagedWrite::Paths checkedContents() const {
    StagedWrite::Paths paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(target_)) {
      if (entry.path().filename() == kStagingFolder) continue;
      checkEntry(entry);
      paths.push_back(entry.path().filename());
    }
    return paths;
  }

  /// A link is judged by its name, since what it leads to stays.
  void checkEntry(const fs::directory_entry& entry) const {
    const fs::path& path = entry.path();
    if (takesAnyFile_ || isNamedLike(path, kSideEntries)) return;
    const bool isFolder = entry.is_directory() && !entry.is_symlink();
    if (isFolder && !path.filename().native().starts_with('.')) {
      for (const fs::directory_entry& inner : fs::directory_iterator(path)) checkEntry(inner);
    } else if (!isReplaceable(entry)) {
      refuseFile(path == target_ ? fs::path() : path.lexically_relative(target_));
    }
  }

  /// As `checkedContents`, for a target in an object store, which may be a file.
  std::vector<FileStatus> checkedObjects() const {
    std::vector<FileStatus> entries = location_.listEntries();
    if (auto own = entries.empty() ? location_.status() : std::nullopt; own && !own->isFolder) {
      entries.push_back({.size = own->size});
    }
    ioThreads().parallelFor(entries.size(), [&](size_t i) { checkObject(entries[i]); });
    return entries;
  }

 private:
  void checkObject(const FileStatus& entry) const {
    const auto isSideEntry = [](const fs::path& name) { return isNamedLike(name, kSideEntries); };
    if (takesAnyFile_ || std::ranges::any_of(fs::path(entry.path), isSideEntry)) return;
    const Location object = location_.child(entry.path);
    if (isNamedLike(object.path(), kDataFiles)) return;
    if (entry.isFolder ? object.name().starts_with('.') : !holdsData(object.asFile(entry.size)))
      refuseFile(entry.path);
  }

  bool isReplaceable(const fs::directory_entry& entry) const {
    return isNamedLike(entry.path(), kDataFiles) ||
           (entry.is_regular_file() && holdsData({entry.path(), entry.file_size()}));
  }

  /// An empty file, such as a job's flag that it is done, has nothing to lose.
  bool holdsData(const DataFile& file) const {
    const auto recognizes = [&](const FileFormatPtr& format) { return format->recognizes(file); };
    return file.size == 0 || std::ranges::any_of(binaryFormats_, recognizes);
  }

  [[noreturn]] void refuseFile(const fs::path& relative) const {
    throw errors::overwriteOfOtherFile(target_.native(), relative.native(), kOverwritesAnyFile.key);
  }

  bool holds(const fs::path& folder) const {
    const fs::path real = realPathOf(folder);
    return std::ranges::mismatch(realTarget_, real).in1 == realTarget_.end();
  }

  void checkOutside(const fs::path& folder, std::string_view what) const {
    if (!holds(folder)) return;
    const bool isIt = realPathOf(folder) == realTarget_;
    refuse(fmt::format("it {} {}", isIt ? "is" : "holds", what));
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    throw errors::refusedOverwrite(target_.native(), reason);
  }

  const Location& location_;
  fs::path target_;
  fs::path realTarget_;
  const Catalog& catalog_;
  bool takesAnyFile_ = catalog_.conf().get(kOverwritesAnyFile);
  /// Those whose files show what they are, under any name.
  std::array<FileFormatPtr, 3> binaryFormats_ = {plainFormat("parquet"), plainFormat("orc"),
                                                 plainFormat("avro")};
};

/// A folder and a file trade places in one step.
void exchangePaths(const fs::path& first, const fs::path& second) {
  if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) != 0) {
    throw fs::filesystem_error("", second, std::error_code(errno, std::generic_category()));
  }
  Descriptor::openFolder(second.parent_path()).sync();
}

void overwriteObjects(const Location& target, const OverwriteGuard& guard,
                      absl::FunctionRef<void(const fs::path&)> fill) {
  if (target.isGlob())
    throw errors::failedWrite(target.path(), "it is a pattern, and not a folder");
  // It checks again at the end. This spares a long query whose rows would be refused.
  guard.checkedObjects();
  const StagingFolder staging;
  fill(staging.path());
  StoreCommit commit;
  commit.addStaged(staging.path(), target);
  commit.remove(target, guard.checkedObjects());
  commit.run();
}

}  // namespace

void overwriteFolder(const Location& location, const Catalog& catalog,
                     absl::FunctionRef<void(const fs::path&)> fill) try {
  const OverwriteGuard guard(location, catalog);
  guard.checkPlace();
  if (location.isRemote()) {
    overwriteObjects(location, guard, fill);
    return;
  }
  const fs::path target = location.path();
  if (fs::exists(target) && !fs::is_directory(target)) {
    guard.checkEntry(fs::directory_entry(target));
    ScratchFolder::removeAbandoned(target.parent_path());
    const ScratchFolder staging(target);
    fill(staging.path());
    exchangePaths(staging.path(), target);
    return;
  }
  if (fs::exists(target)) {
    // The commit checks again. This spares a long query whose rows would be refused.
    const TableLock lock = TableLock::forReading(target);
    guard.checkedContents();
  }
  StagedWrite staged(target);
  fill(staged.folder());
  staged.commit([&] { return guard.checkedContents(); });
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(location.path(), error);
}

}  // namespace cerium
