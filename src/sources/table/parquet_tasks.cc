#include "sources/table/parquet_tasks.h"

#include "sources/parquet/parquet_scan.h"
#include "sources/table/delete_filter.h"

namespace cerium {
namespace {

using parquet::ColumnMapping;
using parquet::OpenRowGroup;
using parquet::RowSet;

class PositionMask final : public parquet::RowMask {
 public:
  /// Null if no row of the group is deleted.
  static std::unique_ptr<RowMask> of(const RowPositions& deleted, const OpenRowGroup& group) {
    const uint64_t first = group.get().firstRow;
    std::unique_ptr<PositionMask> mask;
    deleted.forEachBetween(first, first + group.get().numRows - 1, [&](uint64_t position) {
      if (!mask) mask = std::make_unique<PositionMask>(group);
      mask->isDeleted_[position - first] = 1;
    });
    return mask;
  }

  explicit PositionMask(const OpenRowGroup& group)
      : isDeleted_(group.context.buffers.tracker(), group.get().numRows) {}

  Row select(RowSet rows, Row* passed) override {
    const uint8_t* isDeleted = isDeleted_.data();
    Row count = 0;
    for (Row i = 0; i < rows.size(); ++i) {
      const Row row = rows[i];
      passed[count] = row;
      count += 1 - isDeleted[row];
    }
    return count;
  }

 private:
  TrackedArray<uint8_t> isDeleted_;
};

class EqualityMask final : public parquet::RowMask {
 public:
  EqualityMask(DeleteFilter::KeyTest test, std::vector<ColumnMapping> columns,
               const OpenRowGroup& group)
      : test_(std::move(test)), columns_(std::move(columns)) {
    for (const ColumnMapping& column : columns_) readers_.push_back(group.newReader(column));
  }

  Row select(RowSet rows, Row* passed) override {
    const auto selectLive = [&](RowSet slice) {
      Batch keys{.numRows = slice.size()};
      for (const auto& reader : readers_) keys.columns.push_back(reader->consume(slice));
      return test_.selectLive(keys, live_.data());
    };
    return parquet::selectInSlices(rows, selectLive, passed);
  }

 private:
  DeleteFilter::KeyTest test_;
  std::vector<ColumnMapping> columns_;
  parquet::ColumnReaders readers_;
  std::array<Row, kVectorSize> live_;
};

class ParquetTasks final : public parquet::ScannedFiles {
 public:
  ParquetTasks(TaskColumns columns, FileScanTasks tasks, MemoryTrackerPtr memory,
               const SourceOptions& options, const TableContext& context)
      : columns_(std::move(columns)),
        tasks_(std::move(tasks)),
        options_(parquetOptionsOf(*columns_.schema, options, context.conf)),
        deletes_(tasks_, std::move(memory), context) {}

  size_t size() const override { return tasks_.size(); }
  const DataFile& at(size_t file) const override { return tasks_[file].file; }

  ColumnMapping map(size_t file, const parquet::Footer& footer,
                    const StructField& column) const override {
    if (auto supplied = columns_.supplied(tasks_[file], column)) return *std::move(supplied);
    return mapColumn(footer, column, *columns_.schema, options_);
  }

  parquet::RowMasks masksOf(size_t file, const OpenRowGroup& group) const override {
    parquet::RowMasks masks;
    if (const RowPositions* deleted = deletes_.positionsOf(file)) {
      if (auto mask = PositionMask::of(*deleted, group)) masks.push_back(std::move(mask));
    }
    for (DeleteFilter::KeyTest& test : deletes_.keyTestsOf(file)) {
      std::vector<ColumnMapping> keys = mapKeys(tasks_[file], group.footer, *test.schema);
      masks.push_back(std::make_unique<EqualityMask>(std::move(test), std::move(keys), group));
    }
    return masks;
  }

 private:
  std::vector<ColumnMapping> mapKeys(const FileScanTask& task, const parquet::Footer& footer,
                                     const FileSchema& keys) const {
    std::vector<ColumnMapping> columns;
    for (size_t i = 0; i < keys.schema.size(); ++i) {
      std::optional<ColumnMapping> supplied = columns_.suppliedKey(task, keys, i);
      columns.push_back(supplied ? *std::move(supplied)
                                 : mapColumn(footer, keys.schema[i], keys, options_));
    }
    return columns;
  }

  TaskColumns columns_;
  FileScanTasks tasks_;
  parquet::ReadOptions options_;
  mutable DeleteFilter deletes_;
};

}  // namespace

parquet::ReadOptions parquetOptionsOf(const FileSchema& schema, const SourceOptions& given,
                                      const SqlConf& conf) {
  parquet::ReadOptions options;
  if (schema.followsFileSettings) options = parquet::ReadOptions::of(given, conf);
  options.caseSensitive = !schema.ignoresCase;
  // Iceberg finds the fields of a file without ids by their names. Delta's protocol forbids that.
  options.ignoresMissingIds = !schema.followsFileSettings || !schema.matchesIds;
  return options;
}

std::unique_ptr<FileScan> scanParquetTasks(TaskColumns columns, FileScanTasks tasks,
                                           ScanRequest request, const SourceOptions& options,
                                           const TableContext& context) {
  auto files = std::make_unique<ParquetTasks>(std::move(columns), std::move(tasks), request.memory,
                                              options, context);
  return std::make_unique<parquet::ParquetScan>(
      std::move(files), std::move(request),
      std::make_shared<ReadWarnings>(ReadWarnings::policyOf(context.conf)));
}

}  // namespace cerium
