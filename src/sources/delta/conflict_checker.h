#pragma once

#include <functional>
#include <set>

#include "sources/delta/table_definition.h"

namespace cerium::delta {

class DeltaFileIndex;

using FileSelector = std::function<AddFiles(const DeltaFileIndex&)>;

/// What a transaction's outcome depends on.
struct ReadSet {
  std::vector<FileSelector> predicates;
  AddFiles files;
  std::set<std::string> appIds;
};

/// Whether a commit only moves rows between files, so that it need not see new ones.
bool onlyRearranges(const Actions& actions);

/// Decides whether a transaction may follow commits that it has not seen. It may if the table ends
/// up as though it had started after them.
class ConflictChecker {
 public:
  ConflictChecker(std::string table, TableDefinitionPtr definition, const ReadSet& reads,
                  const Actions& actions);

  /// Raises for a conflict with the winning commit of a version.
  void checkConflicts(int64_t version, Actions winner) const;

 private:
  void checkRemoval(int64_t version, const RemoveFile& removal) const;
  void checkAddedFiles(int64_t version, AddFiles added) const;

  std::string table_;
  TableDefinitionPtr definition_;
  const ReadSet& reads_;
  std::set<std::string> readPaths_;
  std::set<std::string> removedPaths_;
  std::set<std::string> domains_;
  bool changesProtocol_ = false;
  bool onlyRearranges_;
};

}  // namespace cerium::delta
