#include "sources/partitioned_writer.h"

#include <fmt/format.h>

#include "functions/cast/cast.h"
#include "functions/hash/murmur3.h"
#include "sources/partition_paths.h"
#include "types/calendar.h"
#include "vector/copy.h"

namespace cerium {

PartitionedWriter::PartitionedWriter(const FileTable& table, const OutputWriterFactory& format,
                                     Options options)
    : table_(table),
      format_(format),
      options_(std::move(options)),
      shards_({.schema = Schema(std::from_range, table.dataColumns()),
               .maxRecordsPerFile = options_.maxRecordsPerFile,
               .memory = options_.memory,
               .threads = options_.threads}) {
  for (const StructField& column : table.partitionColumns()) {
    casts_.push_back(makeCastKernel(column.type, kStringType, {.timeZone = options_.timeZone}));
  }
  for (const std::string& name : table.bucketSpec.value_or(BucketSpec()).bucketColumnNames) {
    const auto column = std::ranges::find(table.schema, name, &StructField::name);
    require(column != table.schema.end(), "A bucket column is not spelt as in its table");
    bucketColumns_.push_back(column - table.schema.begin());
  }
}

size_t PartitionedWriter::addPartition(const std::string& path) {
  const auto [entry, isNew] = numberOfPath_.try_emplace(path, partitionPaths_.size());
  if (isNew) {
    std::filesystem::create_directories(options_.folder / path);
    partitionPaths_.push_back(path);
    if (!table_.bucketSpec) findShard(entry->second, 0);
  }
  return entry->second;
}

size_t PartitionedWriter::findShard(size_t partition, int bucket) {
  const auto [entry, isNew] = numberOfShard_.try_emplace({partition, bucket});
  if (isNew) {
    const auto newFile = [this, bucket,
                          folder = options_.folder / partitionPaths_[partition]](size_t number) {
      return format_.newWriter(folder / fileName(number, bucket));
    };
    // With no rows at all, a table of one shard gets a file that holds its schema or its header.
    entry->second = shards_.addShard(newFile, /*needsFile=*/hasOneShard());
  }
  return entry->second;
}

std::string PartitionedWriter::fileName(size_t number, int bucket) const {
  constexpr size_t kFilesPerPart = 1000;
  return fmt::format("part-{:05}-{}{}{}c{:03}{}", number / kFilesPerPart, options_.writeId,
                     table_.bucketSpec ? fmt::format("_{:05}", bucket) : "",
                     hasOneShard() ? '-' : '.', number % kFilesPerPart, format_.fileExtension());
}

std::vector<size_t> PartitionedWriter::partitionsOf(const Batch& batch) {
  if (casts_.empty()) return std::vector<size_t>(batch.numRows, addPartition(""));
  const Selection all = Selection::all(batch.numRows);
  const auto columns = std::span(batch.columns).last(casts_.size());
  std::vector<VectorPtr> texts;
  for (size_t i = 0; i < casts_.size(); ++i) {
    texts.push_back(flatten(casts_[i]->apply(columns.subspan(i, 1), all), all));
  }
  const auto textAt = [](const VectorPtr& column, Row row) {
    return column->isNull(row) ? std::string_view() : column->values<String>()[row].view();
  };

  std::vector<size_t> numbers(batch.numRows);
  std::string path;
  for (Row row = 0; row < batch.numRows; ++row) {
    const auto repeats = [&](const VectorPtr& column) {
      return textAt(column, row) == textAt(column, row - 1);
    };
    if (row > 0 && std::ranges::all_of(texts, repeats)) {
      numbers[row] = numbers[row - 1];
      continue;
    }
    path.clear();
    for (size_t i = 0; i < texts.size(); ++i) {
      appendPartitionName(path, table_.partitionColumns()[i].name, textAt(texts[i], row));
    }
    numbers[row] = addPartition(path);
  }
  return numbers;
}

std::vector<size_t> PartitionedWriter::shardsOf(const Batch& batch) {
  // Without buckets, each shard has the number of its partition.
  std::vector<size_t> numbers = partitionsOf(batch);
  if (!table_.bucketSpec) return numbers;
  std::vector<VectorPtr> keys;
  for (const size_t column : bucketColumns_) keys.push_back(batch.columns[column]);
  std::vector<int32_t> hashes(batch.numRows);
  murmur3(keys, Selection::all(batch.numRows), hashes.data());
  for (Row row = 0; row < batch.numRows; ++row) {
    const int64_t bucket = floorModulo(hashes[row], table_.bucketSpec->numBuckets);
    numbers[row] = findShard(numbers[row], static_cast<int>(bucket));
  }
  return numbers;
}

void PartitionedWriter::write(const Batch& batch) {
  if (batch.numRows > 0) shards_.write(batch, shardsOf(batch));
}

std::vector<std::string> PartitionedWriter::finish() {
  shards_.finish();
  return partitionPaths_;
}

}  // namespace cerium
