#include "sources/commit/table_commit.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <map>

#include "sources/partition_paths.h"
#include "sources/path_mapping.h"
#include "sources/replaced_files.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// The part of a write that goes to a location outside the table's layout.
class RelocatedWrite {
 public:
  RelocatedWrite(FileTable partition, const SqlConf& conf)
      : partition_(std::move(partition)),
        conf_(conf),
        staged_(localPathOf(partition_.location, conf)) {}

  void replaceOldFiles() { mode_ = WriteMode::kOverwrite; }

  void takeFilesOf(const fs::path& folder) const {
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      stageFile(file, staged_.folder() / unusedName(file.path().filename(), {staged_.folder()}),
                true);
    }
    fs::remove_all(folder);
  }

  void follow(StagedWrite& leader) {
    leader.join(staged_, [this] { return chooseReplaced(); });
  }

 private:
  StagedWrite::Paths chooseReplaced() const {
    return replacedByWrite(partition_, {.mode = mode_}, {}, conf_);
  }

  FileTable partition_;
  WriteMode mode_ = WriteMode::kAppend;
  const SqlConf& conf_;
  StagedWrite staged_;
};

}  // namespace

std::vector<RelocatedChange> takeRelocatedChanges(const FileTable& table,
                                                  const WriteRequest& request,
                                                  std::vector<std::string>& written,
                                                  const SqlConf& conf) {
  std::vector<RelocatedChange> changes;
  for (const Partition& partition : relocatedPartitions(table, conf)) {
    const std::string path =
        partitionPath(table.partitionColumns(), partition.values, conf.get(conf::kSessionTimeZone));
    const bool isWritten = std::erase(written, path) > 0;
    const bool replaces = request.mode == WriteMode::kOverwrite
                              ? matchesSpec(partition, request.staticPartitions)
                              : request.mode == WriteMode::kOverwriteDynamic && isWritten;
    if (!isWritten && !replaces) continue;
    changes.push_back({partition.path, isWritten ? std::optional(path) : std::nullopt, replaces});
  }
  for (const std::string& folder : table.borrowedFolders()) {
    if (!std::ranges::contains(written, folder)) continue;
    throw errors::failedWrite(
        table.location,
        fmt::format("the folder '{}' is the location of another partition", folder));
  }
  return changes;
}

std::vector<std::string> commitToTable(const FileTable& table, const WriteRequest& request,
                                       StagedWrite& staged, std::vector<std::string> written,
                                       const SqlConf& conf) {
  // By folder, which partitions may share.
  std::map<fs::path, RelocatedWrite> elsewhere;
  std::vector<std::string> relocated;
  for (const RelocatedChange& change : takeRelocatedChanges(table, request, written, conf)) {
    const FileTable own = table.relocated(change.path);
    const fs::path folder = fs::weakly_canonical(localPathOf(own.location, conf));
    RelocatedWrite& write = elsewhere.try_emplace(folder, own, conf).first->second;
    if (change.replaces) write.replaceOldFiles();
    if (!change.stagedPath) continue;
    write.takeFilesOf(staged.folder() / *change.stagedPath);
    relocated.push_back(change.path);
  }
  for (auto& [folder, write] : elsewhere) write.follow(staged);
  staged.commit([&] { return replacedByWrite(table, request, written, conf); });
  written.append_range(relocated);
  return written;
}

void stageFile(const fs::path& from, const fs::path& to, bool mayLink) {
  std::error_code refused;
  if (mayLink) fs::create_hard_link(fs::canonical(from), to, refused);
  if (mayLink && !refused) return;
  fs::copy_file(from, to);
  const int copy = open(to.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error(copy < 0 || fsync(copy) != 0 ? errno : 0, std::generic_category());
  if (copy >= 0) close(copy);
  if (error) throw fs::filesystem_error("", to, error);
}

}  // namespace cerium
