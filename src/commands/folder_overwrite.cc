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
#include "sources/commit/table_lock.h"
#include "sources/file_format.h"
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
  OverwriteGuard(const fs::path& target, const Catalog& catalog)
      : target_(target), realTarget_(fs::weakly_canonical(target)), catalog_(catalog) {}

  /// Raises if the target is, or holds, a folder that has another use.
  void checkPlace() const {
    checkOutside(fs::current_path(), "the current folder");
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe)
    if (home != nullptr && *home != '\0') checkOutside(home, "your home folder");
    const SqlConf& conf = catalog_.conf();
    ExternalCatalog& external = catalog_.external();
    if (const auto warehouse = tryLocalPathOf(external.warehouseLocation(), conf)) {
      checkOutside(*warehouse, "the warehouse");
    }
    for (const std::string& database : external.listDatabases()) {
      if (const auto folder = tryLocalPathOf(external.getDatabase(database).location, conf)) {
        checkOutside(*folder, fmt::format("the folder of the database `{}`", database));
      }
      for (const CatalogTable& table : external.listTables(database)) {
        // An external table often names the folder that a job fills.
        const auto folder = table.isView() ? std::nullopt : tryLocalPathOf(table.location, conf);
        if (folder && table.type == CatalogTableType::kManaged && holds(*folder) &&
            fs::weakly_canonical(*folder) != realTarget_) {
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
      throw errors::overwriteOfOtherFile(
          target_.native(), path == target_ ? "" : path.lexically_relative(target_).native(),
          kOverwritesAnyFile.key);
    }
  }

 private:
  /// An empty file, such as a job's flag that it is done, has nothing to lose.
  bool isReplaceable(const fs::directory_entry& entry) const {
    if (isNamedLike(entry.path(), kDataFiles)) return true;
    if (!entry.is_regular_file()) return false;
    const auto recognizes = [&](const FileFormatPtr& format) {
      return format->recognizes({entry.path()});
    };
    return entry.file_size() == 0 || std::ranges::any_of(binaryFormats_, recognizes);
  }

  bool holds(const fs::path& folder) const {
    std::error_code unreachable;
    const fs::path real = fs::weakly_canonical(folder, unreachable);
    return std::ranges::mismatch(realTarget_, real).in1 == realTarget_.end();
  }

  void checkOutside(const fs::path& folder, std::string_view what) const {
    if (!holds(folder)) return;
    const bool isIt = fs::weakly_canonical(folder) == realTarget_;
    refuse(fmt::format("it {} {}", isIt ? "is" : "holds", what));
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    throw errors::refusedOverwrite(target_.native(), reason);
  }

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

}  // namespace

void overwriteFolder(const fs::path& target, const Catalog& catalog,
                     absl::FunctionRef<void(const fs::path&)> fill) try {
  const OverwriteGuard guard(target, catalog);
  guard.checkPlace();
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
  throw errors::failedWrite(target.native(), error);
}

}  // namespace cerium
