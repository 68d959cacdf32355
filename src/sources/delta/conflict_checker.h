#pragma once

#include <functional>
#include <set>

#include "sources/delta/actions.h"

namespace cerium::delta {

class FileIndex;

using FileSelector = std::function<AddFiles(const FileIndex&)>;

/// What a transaction's outcome depends on.
struct ReadSet {
  std::vector<FileSelector> predicates;
  AddFiles files;
  std::set<std::string> appIds;
};

struct TableDefinition;

/// Decides whether a transaction may follow commits that it has not seen. It may if the table ends
/// up as though it had started after them.
class ConflictChecker {
 public:
  /// `read` is the definition that the transaction started from.
  ConflictChecker(std::string table, std::shared_ptr<const TableDefinition> read,
                  const ReadSet& reads, const Actions& actions);

  /// Raises for a conflict with the winning commit of a version.
  void checkConflicts(int64_t version, Actions winner) const;

 private:
  void checkRemoval(int64_t version, const RemoveFile& removal) const;
  void checkAddedFiles(int64_t version, AddFiles added) const;

  std::string table_;
  std::shared_ptr<const TableDefinition> read_;
  const ReadSet& reads_;
  std::set<std::string> readPaths_;
  std::set<std::string> removedPaths_;
  std::set<std::string> domains_;
  bool changesProtocol_ = false;
  bool onlyRearranges_;
};

}  // namespace cerium::delta
