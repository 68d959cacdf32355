#include "sources/table/equality_keys.h"

#include "vector/keys.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

constexpr const char* kFileNumber = "__delete_file_number";

FileScanTasks numberedTasks(std::span<const EqualityDeletes* const> files) {
  FileScanTasks tasks;
  for (const EqualityDeletes* deletes : files) {
    const auto constants = std::make_shared<std::map<std::string, Value>>();
    constants->emplace(kFileNumber, Value::ofInt(static_cast<int32_t>(tasks.size())));
    tasks.push_back({.file = deletes->file, .format = deletes->format, .constants = constants});
  }
  return tasks;
}

std::array<uint64_t, kVectorSize> hashesOf(const Batch& keys) {
  std::array<uint64_t, kVectorSize> hashes;
  hashKeys(keys.columns, keys.numRows, hashes.data());
  return hashes;
}

}  // namespace

EqualityKeys::EqualityKeys(std::span<const EqualityDeletes* const> files,
                           const MemoryTrackerPtr& memory, const TableContext& context)
    : entries_(memory), buckets_(memory) {
  const FileSchemaPtr& schema = files.front()->keys;
  std::vector<VectorBuilder> builders;
  for (const StructField& column : schema->schema) builders.emplace_back(column.type, memory);
  Schema columns = schema->schema;
  columns.push_back({kFileNumber, kIntegerType});
  const auto add = [&](const Batch& keys) {
    for (size_t i = 0; i < builders.size(); ++i) {
      builders[i].append(*keys.columns[i], 0, keys.numRows);
    }
    addEntries({{keys.columns.begin(), keys.columns.end() - 1}, keys.numRows},
               keys.columns.back()->valueAt(0).asInt64());
  };
  readTasks(schema, numberedTasks(files), {.output = toAttributes(columns), .memory = memory},
            context, add);
  for (VectorBuilder& builder : builders) columns_.push_back(builder.finish());

  buckets_.resize(std::bit_ceil((2 * entries_.size()) + 1));
  for (Row entry = 0; entry < entries_.size(); ++entry) {
    Row& head = buckets_[entries_[entry].hash & (buckets_.size() - 1)];
    entries_[entry].next = std::exchange(head, entry + 1);
  }
}

void EqualityKeys::addEntries(const Batch& keys, uint32_t file) {
  const size_t first = entries_.size();
  if (!std::in_range<Row>(first + keys.numRows)) {
    throw errors::notImplemented("a scan with more than four billion equality deletes");
  }
  entries_.resize(first + keys.numRows);
  const auto hashes = hashesOf(keys);
  for (Row row = 0; row < keys.numRows; ++row) entries_[first + row] = {hashes[row], kNone, file};
}

bool EqualityKeys::hasKey(Row entry, const Batch& keys, Row row) const {
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (compareKeys(*columns_[i], entry, *keys.columns[i], row) != 0) return false;
  }
  return true;
}

Selection EqualityKeys::selectLive(const Batch& keys, const std::vector<bool>& applies,
                                   Row* passed) const {
  const auto hashes = hashesOf(keys);
  const auto isDeleted = [&](Row row) {
    for (Row link = buckets_[hashes[row] & (buckets_.size() - 1)]; link != kNone;) {
      const Entry& entry = entries_[link - 1];
      if (entry.hash == hashes[row] && applies[entry.file] && hasKey(link - 1, keys, row)) {
        return true;
      }
      link = entry.next;
    }
    return false;
  };
  Row count = 0;
  for (Row row = 0; row < keys.numRows; ++row) {
    if (!isDeleted(row)) passed[count++] = row;
  }
  return {{passed, count}, keys.numRows};
}

}  // namespace cerium
