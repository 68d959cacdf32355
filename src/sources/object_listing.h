#pragma once

// What file_listing.h does for local paths, for those in object stores. Nothing here is cached,
// since a store has no cheap way to tell that a folder is unchanged.

#include <span>

#include "sources/location.h"

namespace cerium {

bool hasWildcards(std::string_view path);

/// The files and folders that a URL names, which may be a glob, in sorted order.
std::vector<FileStatus> matchObjects(const FileSystem& files, const std::string& pattern);

/// `entries` are those of Location::listEntries. The filter may be null.
FolderTreePtr treeOfEntries(const Location& root, std::span<const FileStatus> entries,
                            ListingDepth depth, const ModifiedTimeFilter* filter);

/// Whether it, or a folder that it lies in, has a hidden name.
bool isHiddenPath(std::string_view relative);

}  // namespace cerium
