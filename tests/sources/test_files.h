#pragma once

// Parquet files for tests, written by libparquet, and ways to read them back.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "catalyst/catalog/file_relation.h"
#include "sources/parquet/metadata.h"
#include "sources/parquet/page_header.h"

namespace cerium::parquet {

using Values = std::vector<Value>;

struct TestColumn {
  std::string name;
  DataType type;
  PhysicalType physicalType;
  Values values;
  bool isOptional = true;
  Encoding encoding = Encoding::kPlain;
  bool usesDictionary = true;
  bool isUnsigned = false;
  bool isMillis = false;
  bool isRepeated = false;
};

struct FileLayout {
  std::string codec = "snappy";
  int64_t rowsPerGroup = 1 << 20;
  int64_t rowsPerPage = 1000;
  int64_t dictionaryBytes = 1 << 20;
  bool hasV2Pages = false;
  bool hasStatistics = true;
  bool hasPageIndex = true;
  std::map<std::string, std::string> metadata;
};

void writeParquet(const std::filesystem::path& path, const std::vector<TestColumn>& columns,
                  const FileLayout& layout = {});

/// A required BIGINT column with `valueAt` each row's number.
TestColumn longColumn(std::string name, int64_t numRows,
                      absl::FunctionRef<int64_t(int64_t)> valueAt);

/// A folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(path_); }

  /// Makes the folders above the result.
  std::string operator/(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

FileRelationPtr openTable(const std::string& path, std::optional<Schema> schema = std::nullopt,
                          std::map<std::string, std::string> options = {});

std::vector<Batch> readBatches(Scan& scan);
Values columnOf(const std::vector<Batch>& batches, size_t column);
/// The rows, as `1,a;2,null`.
std::string readAsText(const FileRelation& table);

/// What `action` raises, as `[CONDITION] message`.
std::string errorOf(absl::FunctionRef<void()> action);

/// So that a failed comparison shows values.
std::string firstDifference(const Values& actual, const Values& expected);

}  // namespace cerium::parquet
