#include "sources/table_ownership.h"

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include "sources/commit/table_lock.h"
#include "sources/partition_paths.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

size_t depthOf(const fs::path& path) { return std::ranges::distance(path) - 1; }

}  // namespace

TableOwnership::TableOwnership(const FileTable& table, const SqlConf& conf)
    : root_(table.location, conf, table.options),
      partitionColumns_(table.partitionColumns()),
      format_(lookUpFormat(table.format, SourceOptions(table.options), conf)),
      globFilter_(SourceOptions(table.options).get("pathGlobFilter").value_or("*")) {}

void TableOwnership::checkFolder(const fs::path& path) const {
  const std::optional<PartitionName> name = parsePartitionName(path.filename().native());
  if (!name || depthOf(path) >= partitionColumns_.size() ||
      !absl::EqualsIgnoreCase(name->column, partitionColumns_[depthOf(path)].name)) {
    refuse(path);
  }
}

void TableOwnership::checkFile(const fs::path& path, uint64_t size) const {
  const Location file = root_.child(path.native());
  if (depthOf(path) != partitionColumns_.size() ||
      !(file.isRemote() || fs::is_regular_file(file.path())) ||
      fnmatch(globFilter_.c_str(), path.filename().c_str(), 0) != 0 ||
      !format_->recognizes(file.asFile(size))) {
    refuse(path);
  }
}

void TableOwnership::refuse(const fs::path& path) const {
  throw errors::failedWrite(
      root_.path(),
      fmt::format("that would remove '{}', which is no partition or {} file of the table. "
                  "Move it away, or give the table a folder of its own",
                  path.native(), format_->name()));
}

bool describesDataFiles(std::string_view name) {
  return name.ends_with(".crc") || name == "_metadata" || name == "_common_metadata";
}

bool isLeftByWriters(std::string_view name) {
  return describesDataFiles(name) || name == "_SUCCESS" || name == "_temporary" ||
         name == kStagingFolder || name.starts_with(".cerium-");
}

}  // namespace cerium
