#pragma once

// The record of a commit's moves. While it exists, the commit has not happened.
//
//   cerium journal 1
//   <from> TAB <to>
//   ...

#include <filesystem>
#include <vector>

namespace cerium {

/// The renaming of a file or a whole folder. Both paths are relative to the table's folder.
struct Move {
  std::filesystem::path from;
  std::filesystem::path to;
};

using Moves = std::vector<Move>;

/// The journal appears whole or not at all.
void writeJournal(const std::filesystem::path& path, const Moves& moves);

/// Raises if it is of another version, is damaged, or names a path outside the table.
Moves readJournal(const std::filesystem::path& path);

/// Takes back those of the moves that were made. It may be cut short, and be called again.
void undoMoves(const std::filesystem::path& table, const Moves& moves);

/// Makes the outcome of the moves, or of their undoing, outlast a loss of power.
void syncMoves(const std::filesystem::path& table, const Moves& moves);

}  // namespace cerium
