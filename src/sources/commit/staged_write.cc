#include "sources/commit/staged_write.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <set>

#include "sources/commit/table_lock.h"
#include "sources/file_listing.h"
#include "sources/file_table_glob.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// Adds the moves that merge a staged folder into the table's. A folder that the table lacks moves
/// in one step. A file that it has stays as it is, and new data of that name gets another.
void planAdditions(const fs::path& table, const fs::path& staged, const fs::path& target,
                   const std::set<fs::path>& replaced, Moves& moves) {
  for (const fs::directory_entry& entry : fs::directory_iterator(table / staged)) {
    const fs::path name = entry.path().filename();
    if (replaced.contains(target / name) || !fs::exists(table / target / name)) {
      moves.push_back({staged / name, target / name});
    } else if (entry.is_directory()) {
      if (!fs::is_directory(table / target / name)) {
        throw fs::filesystem_error("", table / target / name,
                                   std::make_error_code(std::errc::not_a_directory));
      }
      planAdditions(table, staged / name, target / name, replaced, moves);
    } else if (!isHiddenName(name.native())) {
      moves.push_back({staged / name, target / unusedName(name, {table / target, table / staged})});
    }
  }
}

/// A folder of a pattern's name would hide the files that the pattern matches.
fs::path checkedTarget(fs::path table) {
  if (isGlobLocation(table))
    throw errors::failedWrite(table.native(), "it is a pattern, and not a folder");
  return table;
}

void syncFoldersIn(const fs::path& root) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (entry.is_directory()) Descriptor::openFolder(entry).sync();
  }
}

}  // namespace

std::string newWriteId() {
  const uint64_t micros =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
  const uint64_t millis = micros / 1000;
  std::random_device device;
  const uint64_t random = std::uniform_int_distribution<uint64_t>()(device);
  return fmt::format("{:08x}-{:04x}-7{:03x}-{:04x}-{:012x}", millis >> 16, millis & 0xFFFF,
                     micros % 1000, 0x8000 | (random >> 50), random & 0xFFFF'FFFF'FFFF);
}

fs::path unusedName(const fs::path& name, std::initializer_list<fs::path> folders) {
  return unusedName(name, [&](const fs::path& candidate) {
    return std::ranges::any_of(folders, [&](const fs::path& folder) {
      return fs::exists(fs::symlink_status(folder / candidate));
    });
  });
}

fs::path unusedName(const fs::path& name, absl::FunctionRef<bool(const fs::path&)> isTaken) {
  fs::path candidate = name;
  for (int copy = 1; isTaken(candidate); ++copy) {
    candidate = fmt::format("{}_copy_{}{}", name.stem().native(), copy, name.extension().native());
  }
  return candidate;
}

StagedWrite::StagedWrite(fs::path table)
    : table_(checkedTarget(std::move(table))),
      id_(newWriteId()),
      home_(fs::path(kStagingFolder) / id_),
      ownsTable_(fs::create_directories(table_)) {
  const TableLock lock = TableLock::forWriting(table_);
  fs::create_directories(folder());
  fs::create_directory(table_ / home_ / "old");
  sign_.emplace(Descriptor::openFolder(table_ / home_));
  sign_->lockExclusive();
}

StagedWrite::~StagedWrite() {
  std::error_code ignored;
  // The bulk goes without the lock. A commit that failed still needs it all.
  if (!fs::exists(journalPath(), ignored) && !ignored) {
    fs::remove_all(folder(), ignored);
    fs::remove_all(table_ / home_ / "old", ignored);
  }
  sign_.reset();
  try {
    const TableLock lock = TableLock::forWriting(table_);
    if (ownsTable_) fs::remove(table_, ignored);
  } catch (const std::exception&) {
    return;  // Whoever takes the lock next tries again, and can report the failure.
  }
}

void StagedWrite::join(StagedWrite& follower, std::function<Paths()> chooseReplaced) {
  const fs::path other = fs::canonical(follower.table_);
  if (other == fs::canonical(table_) ||
      !followers_.try_emplace(other, &follower, std::move(chooseReplaced)).second) {
    throw errors::failedWrite(other.native(), "the write would change this folder twice");
  }
}

fs::path StagedWrite::journalPath() const { return fs::absolute(table_ / home_ / kJournalFile); }

Moves StagedWrite::planMoves(const Paths& replaced) const {
  Moves moves;
  for (const fs::path& path : replaced) {
    moves.push_back({path, home_ / "old" / std::to_string(moves.size())});
  }
  planAdditions(table_, home_ / "new", {}, {replaced.begin(), replaced.end()}, moves);
  moves.append_range(lastMoves_);
  return moves;
}

void StagedWrite::commit(absl::FunctionRef<Paths()> chooseReplaced,
                         const std::function<void()>& afterStep) {
  std::vector<TableLock> locks;
  std::vector<std::pair<StagedWrite*, Journal>> parts;
  const auto prepare = [&](StagedWrite& write, absl::FunctionRef<Paths()> choose) {
    syncFoldersIn(write.table_ / write.home_);
    locks.push_back(TableLock::forWriting(write.table_));
    parts.emplace_back(&write, Journal{write.planMoves(choose())});
  };
  prepare(*this, chooseReplaced);
  for (const auto& [other, follower] : followers_) {
    prepare(*follower.write, follower.chooseReplaced);
    parts.back().second.leader = journalPath();
    parts.front().second.followers.push_back(other);
  }
  afterStep();

  // If anything fails from here on, the next to take the lock undoes the moves.
  for (const auto& [write, journal] : parts) {
    writeJournal(write->journalPath(), journal);
    afterStep();
    for (const Move& move : journal.moves) {
      fs::rename(write->table_ / move.from, write->table_ / move.to);
      afterStep();
    }
    syncMoves(write->table_, journal.moves);
  }
  // The first removal is the commit.
  for (StagedWrite* write : parts | std::views::keys) {
    fs::remove(write->journalPath());
    write->ownsTable_ = false;
    write->sign_->sync();
    afterStep();
  }
}

}  // namespace cerium
