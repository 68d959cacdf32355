#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include "base/log.h"
#include "sources/delta/action_json.h"
#include "sources/delta/action_rows.h"
#include "sources/delta/checkpoints.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/statistics.h"
#include "sources/source_errors.h"

namespace cerium::delta {
namespace {

template <class Kind>
const Kind* findAction(const Actions& actions) {
  for (const Action& action : actions) {
    if (const auto* found = std::get_if<Kind>(&action)) return found;
  }
  return nullptr;
}

class CheckpointReader {
 public:
  explicit CheckpointReader(const DeltaLog& log) : log_(log) {}

  Actions read(const CheckpointInstance& checkpoint) && {
    for (const FileStatus& file : checkpoint.files) readFile(log_.dataFile(file.path, file.size));
    readSidecars();
    const std::string& path = checkpoint.files.front().path;
    const auto* protocol = findAction<Protocol>(actions_);
    const auto* metadata = findAction<TableMetadata>(actions_);
    if (protocol == nullptr || metadata == nullptr) {
      throw errors::damagedLogFile(path, "the checkpoint lacks the protocol or the metadata");
    }
    const auto* stated = findAction<CheckpointMetadata>(actions_);
    if (stated != nullptr && stated->version != checkpoint.version) {
      throw errors::damagedLogFile(path, fmt::format("it holds version {}", stated->version));
    }
    if (lacksStats()) readParsedStats(*TableDefinition::of(*protocol, *metadata, log_.dataPath()));
    return std::move(actions_);
  }

 private:
  void scan(const Schema& columns, FileScanTasks tasks,
            absl::FunctionRef<void(const Batch&)> consume) const {
    readTasks(std::make_shared<const FileSchema>(FileSchema::byName(columns)), std::move(tasks),
              {.output = toAttributes(columns)}, log_.context(), consume);
  }

  void readFile(const DataFile& file) {
    if (file.path.ends_with(".json")) {
      const std::optional<std::string> text = file.fileSystem->read(file.path);
      if (!text) throw errors::fileNotExist(file.path);
      actions_.append_range(parseActions(*text, file.path));
      return;
    }
    const size_t first = actions_.size();
    parquetFiles_.push_back({.file = file});
    scan(checkpointSchema(), {parquetFiles_.back()},
         [&](const Batch& rows) { readActionRows(rows, actions_); });
    if (!std::ranges::all_of(std::span(actions_).subspan(first), isComplete)) {
      throw errors::damagedLogFile(file.path, "one of its actions is not whole");
    }
  }

  void readSidecars() {
    std::vector<DataFile> sidecars;
    for (const Action& action : actions_) {
      if (const auto* sidecar = std::get_if<SidecarFile>(&action)) {
        sidecars.push_back(
            log_.dataFile(resolveUri(joinPath(log_.logPath(), "_sidecars"), sidecar->path),
                          sidecar->sizeInBytes));
      }
    }
    for (const DataFile& sidecar : sidecars) readFile(sidecar);
  }

  bool lacksStats() const {
    return std::ranges::any_of(actions_, [](const Action& action) {
      return std::holds_alternative<AddFile>(action) && !std::get<AddFile>(action).stats;
    });
  }

  /// With `delta.checkpoint.writeStatsAsJson` off, statistics are only in a struct, whose type
  /// comes from the table's. They are turned back into JSON.
  void readParsedStats(const TableDefinition& table) try {
    absl::flat_hash_map<std::string_view, AddFile*> files;
    for (Action& action : actions_) {
      if (auto* file = std::get_if<AddFile>(&action); file && !file->stats)
        files[file->path] = file;
    }
    const DataType add = DataType::structOf(
        {{"path", kStringType}, {std::string(kParsedStatsField), statsSchemaOf(table)}});
    scan({{std::string(AddFile::kName), add}}, parquetFiles_, [&](const Batch& rows) {
      for (Row row = 0; row < rows.numRows; ++row) {
        const Value value = rows.columns[0]->valueAt(row);
        if (value.isNull() || value.asNested()[1].isNull()) continue;
        const auto file = files.find(value.asNested()[0].asBytes());
        if (file != files.end()) file->second->stats = formatStats(value.asNested()[1]);
      }
    });
  } catch (const Error& error) {
    if (!error.condition().starts_with("FAILED_READ_FILE")) throw;
    logWarning(fmt::format("{} The table is read without these statistics.", error.message()));
  }

  const DeltaLog& log_;
  Actions actions_;
  FileScanTasks parquetFiles_;
};

}  // namespace

Actions readCheckpoint(const DeltaLog& log, const CheckpointInstance& checkpoint) {
  return CheckpointReader(log).read(checkpoint);
}

}  // namespace cerium::delta
