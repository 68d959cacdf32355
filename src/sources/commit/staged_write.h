#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sources/commit/journal.h"
#include "sources/descriptor.h"

namespace cerium {

/// A change to a table's folder, which happens as a whole or not at all. Spark's name is
/// FileCommitProtocol. A failure of the file system throws std::filesystem::filesystem_error.
class StagedWrite {
 public:
  /// Files or folders, relative to the table's.
  using Paths = std::vector<std::filesystem::path>;

  /// Makes the table's folder if there is none.
  explicit StagedWrite(std::filesystem::path table);
  StagedWrite(const StagedWrite&) = delete;
  StagedWrite& operator=(const StagedWrite&) = delete;
  /// Leaves nothing behind but what was committed.
  ~StagedWrite();

  /// A UUID. Those of later writes sort after it.
  const std::string& id() const { return id_; }
  /// Where to put the new files, laid out as in the table. No reader sees them yet.
  std::filesystem::path folder() const { return table_ / home_ / "new"; }

  /// Has the commit also rename something that the table has, once the new files are in.
  void addMove(Move move) { lastMoves_.push_back(std::move(move)); }

  /// Makes a write to another folder part of this one's commit. `follower` must live until then.
  void join(StagedWrite& follower, std::function<Paths()> chooseReplaced);

  /// Under the table's lock, takes out what `chooseReplaced` names and puts the new files in.
  /// `afterStep` is called after each change to the file system.
  void commit(
      absl::FunctionRef<Paths()> chooseReplaced, const std::function<void()>& afterStep = [] {});

 private:
  struct Follower {
    StagedWrite* write;
    std::function<Paths()> chooseReplaced;
  };

  std::filesystem::path journalPath() const;
  Moves planMoves(const Paths& replaced) const;

  std::filesystem::path table_;
  std::string id_;
  /// Relative to the table's folder.
  std::filesystem::path home_;
  Moves lastMoves_;
  /// By their folders, which is the order in which they are locked.
  std::map<std::filesystem::path, Follower> followers_;
  /// Whether the table's folder is there only for this write's sake.
  bool ownsTable_;
  /// Locked, to show that this write is alive.
  std::optional<Descriptor> sign_;
};

/// A UUID of version 7, which starts with the time.
std::string newWriteId();

/// The name, or else the first of `name_copy_1.ext`, `name_copy_2.ext` and so on that none of the
/// folders has.
std::filesystem::path unusedName(const std::filesystem::path& name,
                                 std::initializer_list<std::filesystem::path> folders);
std::filesystem::path unusedName(const std::filesystem::path& name,
                                 absl::FunctionRef<bool(const std::filesystem::path&)> isTaken);

}  // namespace cerium
