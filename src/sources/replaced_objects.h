#pragma once

#include "sources/table_ownership.h"

namespace cerium {

/// What replaced_files.h decides for a local table, for one in an object store. It lists the table
/// once, and names each file and folder that is to go. It too raises for one that is not the
/// table's.
class ReplacedObjects {
 public:
  using Entries = std::vector<FileStatus>;

  /// Both must outlive it.
  ReplacedObjects(const FileTable& table, const SqlConf& conf);

  const Location& root() const { return ownership_.root(); }

  /// For a request that overwrites.
  Entries byWrite(const WriteRequest& request, const std::vector<std::string>& written) const;
  std::vector<std::string> partitionsMatching(const PartitionSpec& spec) const;
  /// All in these folders but the hidden entries that do not describe their data files.
  Entries contentsOf(std::span<const std::string> folders) const;
  /// These folders, and all in them.
  Entries wholeFolders(std::span<const std::string> folders) const;
  /// Whether it has only what the table's writers leave.
  bool ownsHiddenEntries() const;

 private:
  FileIndexPtr index() const;
  std::span<const FileStatus> entriesIn(const std::string& folder) const;
  Entries checked(Entries entries) const;

  const FileTable& table_;
  const SqlConf& conf_;
  TableOwnership ownership_;
  Entries entries_;
};

}  // namespace cerium
