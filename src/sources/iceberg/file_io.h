#pragma once

#include "sources/io/file_system.h"

namespace cerium::iceberg {

/// Reaches a table's files, which need not all be in one store.
struct FileIO {
  SqlConf conf;
  /// The catalog's, and those that it gave for the table.
  std::map<std::string, std::string> properties;

  FileSystemPtr fileSystem(std::string_view path) const {
    return FileSystem::of(path, conf, properties);
  }
};

}  // namespace cerium::iceberg
