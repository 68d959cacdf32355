#include "sources/commit/table_lock.h"

#include <vector>

#include "sources/commit/journal.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

void undoCommit(const fs::path& table, const fs::path& journal) try {
  undoMoves(table, readJournal(journal));
  fs::remove(journal);
  Descriptor::openFolder(journal.parent_path()).sync();
} catch (const fs::filesystem_error& error) {
  throw errors::cannotUndoCommit(journal.native(), error);
}

/// A journal is seen under the lock only if its commit was cut short. What else a dead writer left
/// is harmless, so a reader that may not remove it goes on.
void recoverTable(const fs::path& table) {
  const fs::path staging = table / kStagingFolder;
  std::error_code ignored;
  const std::vector<fs::path> writes(fs::directory_iterator(staging, ignored), {});
  for (const fs::path& write : writes) {
    if (!fs::is_directory(fs::symlink_status(write))) continue;
    if (fs::exists(write / kJournalFile)) undoCommit(table, write / kJournalFile);
    if (Descriptor::openFolder(write).tryLockExclusive()) fs::remove_all(write, ignored);
  }
  fs::remove(staging, ignored);
}

bool hasStaging(const fs::path& table) {
  return fs::is_directory(fs::symlink_status(table / kStagingFolder));
}

}  // namespace

TableLock TableLock::forReading(const fs::path& table) {
  {
    Descriptor folder = Descriptor::openFolder(table);
    folder.lockShared();
    if (!hasStaging(table)) return TableLock(std::move(folder));
  }
  return forWriting(table);
}

TableLock TableLock::forWriting(const fs::path& table) {
  Descriptor folder = Descriptor::openFolder(table);
  folder.lockExclusive();
  if (hasStaging(table)) recoverTable(table);
  return TableLock(std::move(folder));
}

}  // namespace cerium
