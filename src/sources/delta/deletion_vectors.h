#pragma once

#include "sources/delta/delta_log.h"

namespace cerium::delta {

/// The absolute path of the file that holds a vector. Nothing for one that is in the log itself.
std::optional<std::string> deletionVectorPath(const DeltaLog& log,
                                              const DeletionVectorDescriptor& vector);

/// Reads the vectors of one scan.
class DeletionVectorStore {
 public:
  explicit DeletionVectorStore(const DeltaLog& log) : log_(log) {}

  /// Reads the file's vector when it is called, on any thread, and raises if that is missing or
  /// damaged. It may outlive the store.
  std::function<RowPositions()> loaderOf(const AddFile& file);

 private:
  class File;

  const DeltaLog& log_;
  std::map<std::string, std::shared_ptr<File>> files_;
};

/// Gathers the new vectors of a commit in one file.
class DeletionVectorWriter {
 public:
  explicit DeletionVectorWriter(const DeltaLog& log);

  DeletionVectorDescriptor add(const RowPositions& rows);
  /// Writes the file, if there is any vector.
  void finish();
  /// Removes it again, if it can.
  void discard() const;

 private:
  FileSystemPtr fileSystem_;
  std::string encodedId_;
  std::string path_;
  std::string bytes_;
};

}  // namespace cerium::delta
