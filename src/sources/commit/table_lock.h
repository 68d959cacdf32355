#pragma once

// A write keeps its work in a hidden folder of the table, which it locks for as long as it lives:
//
//   <table>/_cerium/<id>/new/      the files that it wrote, laid out as in the table
//   <table>/_cerium/<id>/old/      what its commit takes out of the table
//   <table>/_cerium/<id>/journal   the moves of its commit, while they are being made

#include <filesystem>
#include <string_view>

#include "sources/descriptor.h"

namespace cerium {

inline constexpr std::string_view kStagingFolder = "_cerium";
inline constexpr std::string_view kJournalFile = "journal";

/// While this lives, no commit to the table is under way, in any process. Taking it clears up after
/// writers that died: a commit whose journal is there is undone, and any other is finished.
///
/// It is the system's lock on the table's folder, so it leaves no file and ends with its process.
class TableLock {
 public:
  static TableLock forReading(const std::filesystem::path& table);
  static TableLock forWriting(const std::filesystem::path& table);

 private:
  explicit TableLock(Descriptor folder) : folder_(std::move(folder)) {}

  Descriptor folder_;
};

}  // namespace cerium
