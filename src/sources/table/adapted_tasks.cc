#include "sources/table/adapted_tasks.h"

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/evaluator.h"
#include "sources/parquet/scanned_files.h"
#include "sources/table/column_adapter.h"
#include "sources/table/delete_filter.h"
#include "sources/table/stored_file.h"
#include "vector/copy.h"

namespace cerium {
namespace {

using parquet::ColumnMapping;
using parquet::FileField;

/// Reads one file, for the columns that are added to it first.
class AdaptedFile {
 public:
  explicit AdaptedFile(const FileScanTask& task)
      : task_(task), file_(StoredFile::open(task.file, task.format)) {}

  void addColumn(const StructField& column, const FileSchema& schema,
                 const std::optional<ColumnMapping>& supplied) {
    if (supplied) return addSupplied(*supplied);
    const parquet::FieldFinder finder{
        .file = task_.file.path,
        .matchesIds = schema.matchesIds && parquet::haveFieldIds(file_->fields()),
        .caseSensitive = !schema.ignoresCase,
        .ignoresMissingIds = true};
    const parquet::DeclaredField wanted({schema.schema, schema.mappings}, column.name);
    const FileField* stored = finder.find(file_->fields(), wanted, column.name);
    if (stored == nullptr) {
      return addSupplied(
          ColumnMapping::ofConstant(finder.valueIfAbsent(wanted, column.type, column.name)));
    }
    const size_t ordinal =
        std::ranges::find(required_, stored->name, &StructField::name) - required_.begin();
    if (ordinal == required_.size()) required_.push_back({stored->name, stored->type});
    columns_.push_back({.adapter = ColumnAdapter(finder, *stored, column.type, wanted, column.name),
                        .ordinal = ordinal});
  }

  /// With no filters, so that rows can be counted.
  void start(const ScanRequest& request, std::shared_ptr<ReadWarnings> warnings) {
    ReadRequest read{.requiredSchema = required_,
                     .files = {&task_.file},
                     .memory = request.memory,
                     .threads = request.threads,
                     .counters = request.counters,
                     .warnings = std::move(warnings)};
    for (const FileField& field : file_->fields()) {
      read.dataSchema.push_back({field.name, field.type});
    }
    factory_ = file_->buildReader(std::move(read));
    reader_ = factory_->newReader();
    reader_->open({&task_.file});
  }

  Row numRowsRead() const { return numRowsRead_; }

  std::optional<Batch> next() {
    const std::optional<Batch> stored = reader_->next();
    if (!stored) return std::nullopt;
    Batch batch{.numRows = stored->numRows};
    const auto rows = parquet::RowSet::range(numRowsRead_, batch.numRows);
    for (const auto& [supplied, adapter, ordinal] : columns_) {
      batch.columns.push_back(supplied ? supplied->read(rows)
                                       : adapter->adapt(stored->columns[ordinal]));
    }
    numRowsRead_ += batch.numRows;
    return batch;
  }

 private:
  struct Column {
    /// Null for one that is read.
    std::unique_ptr<parquet::ColumnReader> supplied;
    std::optional<ColumnAdapter> adapter;
    /// Its place in `required_`.
    size_t ordinal = 0;
  };

  void addSupplied(const ColumnMapping& column) {
    columns_.push_back({parquet::makeSuppliedReader(column, /*firstRow=*/0)});
  }

  const FileScanTask& task_;
  std::unique_ptr<StoredFile> file_;
  Schema required_;
  std::vector<Column> columns_;
  std::unique_ptr<SplitReaderFactory> factory_;
  std::unique_ptr<SplitReader> reader_;
  Row numRowsRead_ = 0;
};

class AdaptedScan final : public FileScan {
 public:
  AdaptedScan(TaskColumns columns, FileScanTasks tasks, ScanRequest request,
              const TableContext& context)
      : table_(std::move(columns)),
        tasks_(std::move(tasks)),
        request_(std::move(request)),
        columns_((AttributeSet(request_.output) + referencesOf(request_.filters)).toVector()),
        deletes_(tasks_, request_.memory, context),
        warnings_(std::make_shared<ReadWarnings>(ReadWarnings::policyOf(context.conf))) {}

  size_t numMorsels() const override { return tasks_.size(); }
  const DataFile& fileOf(size_t morsel) const override { return tasks_[morsel].file; }
  std::unique_ptr<MorselReader> newReader() override;

 private:
  class Reader;

  TaskColumns table_;
  FileScanTasks tasks_;
  ScanRequest request_;
  /// Those of the output and of the filters. In a file's batches, the keys of deletes follow them.
  Attributes columns_;
  DeleteFilter deletes_;
  std::shared_ptr<ReadWarnings> warnings_;
};

class AdaptedScan::Reader final : public MorselReader {
 public:
  explicit Reader(AdaptedScan& scan) : scan_(scan) {
    for (const ExprPtr& filter : scan.request_.filters) {
      filters_.emplace_back(filter, scan.columns_);
    }
  }

  void open(size_t morsel) override {
    const FileScanTask& task = scan_.tasks_[morsel];
    const TaskColumns& table = scan_.table_;
    ++scan_.request_.counters->filesOpened;
    file_.emplace(task);
    for (const StructField& column : toSchema(scan_.columns_)) {
      file_->addColumn(column, *table.schema, table.supplied(task, column));
    }
    deleted_ = scan_.deletes_.positionsOf(morsel);
    keyTests_ = scan_.deletes_.keyTestsOf(morsel);
    for (const DeleteFilter::KeyTest& test : keyTests_) {
      const FileSchema& keys = *test.schema;
      for (size_t i = 0; i < keys.schema.size(); ++i) {
        file_->addColumn(keys.schema[i], keys, table.suppliedKey(task, keys, i));
      }
    }
    file_->start(scan_.request_, scan_.warnings_);
  }

  std::optional<Batch> next() override {
    while (const std::optional<Batch> read = file_->next()) {
      const std::vector<Row> live = liveRowsOf(*read);
      Selection rows(live, read->numRows);
      for (RowFilter& filter : filters_) {
        if (!rows.empty()) rows = filter.select(*read, rows);
      }
      if (rows.empty()) continue;
      Batch batch{.numRows = read->numRows};
      for (const AttributePtr& column : scan_.request_.output) {
        batch.columns.push_back(read->columns[*ordinalOf(column->exprId, scan_.columns_)]);
      }
      return rows.isAll() ? batch : gather(batch, rows.rows());
    }
    return std::nullopt;
  }

 private:
  std::vector<Row> liveRowsOf(const Batch& read) const {
    const Row first = file_->numRowsRead() - read.numRows;
    std::vector<Row> live;
    for (Row row = 0; row < read.numRows; ++row) {
      if (deleted_ == nullptr || !deleted_->contains(first + row)) live.push_back(row);
    }
    auto key = read.columns.begin() + std::ssize(scan_.columns_);
    for (const DeleteFilter::KeyTest& test : keyTests_) {
      const auto end = key + std::ssize(test.schema->schema);
      const Batch keys{{std::exchange(key, end), end}, read.numRows};
      std::vector<Row> passed(live.size());
      passed.resize(test.selectLive(gather(keys, live), passed.data()).size());
      for (Row& row : passed) row = live[row];
      live = std::move(passed);
    }
    return live;
  }

  AdaptedScan& scan_;
  std::vector<RowFilter> filters_;
  std::optional<AdaptedFile> file_;
  const RowPositions* deleted_ = nullptr;
  std::vector<DeleteFilter::KeyTest> keyTests_;
};

std::unique_ptr<MorselReader> AdaptedScan::newReader() { return std::make_unique<Reader>(*this); }

}  // namespace

std::unique_ptr<FileScan> scanAdaptedTasks(TaskColumns columns, FileScanTasks tasks,
                                           ScanRequest request, const TableContext& context) {
  return std::make_unique<AdaptedScan>(std::move(columns), std::move(tasks), std::move(request),
                                       context);
}

}  // namespace cerium
