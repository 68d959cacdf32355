#pragma once

#include "sources/commit/staged_write.h"
#include "sources/file_table.h"

namespace cerium {

/// What a write does to a partition that has a location of its own.
struct RelocatedChange {
  /// As the table spells it.
  std::string path;
  /// As the write spells it, if it has rows for it.
  std::optional<std::string> stagedPath;
  bool replaces = false;
};

/// Takes the paths of such partitions out of `written`. Raises if one that is left is the location
/// of another.
std::vector<RelocatedChange> takeRelocatedChanges(const FileTable& table,
                                                  const WriteRequest& request,
                                                  std::vector<std::string>& written,
                                                  const SqlConf& conf);

/// Commits what is staged in the table's folder, in the partitions at the paths `written`. The
/// files of a partition that has a location of its own go there, in the same commit.
///
/// Returns the paths as the table spells them.
std::vector<std::string> commitToTable(const FileTable& table, const WriteRequest& request,
                                       StagedWrite& staged, std::vector<std::string> written,
                                       const SqlConf& conf);

/// Gives `to` the file's content, so that it outlasts a loss of power. With `mayLink`, both may
/// then be one file.
void stageFile(const std::filesystem::path& from, const std::filesystem::path& to, bool mayLink);

}  // namespace cerium
