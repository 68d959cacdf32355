#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "base/thread_pool.h"
#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "sources/file_format.h"
#include "sources/metadata_column.h"
#include "sources/table/removed_rows.h"
#include "sources/table/snapshot_table.h"
#include "sources/table_model.h"
#include "sources/test_files.h"

namespace cerium {
namespace {

using parquet::errorOf;
using parquet::firstDifference;

Value rowOf(const DataType& type, Values values) {
  return Value::ofNested(type, std::move(values));
}

Values columnOf(const Values& rows, size_t column) {
  Values values;
  for (const Value& row : rows) values.push_back(row.asNested()[column]);
  return values;
}

FileScanTask taskOf(const WrittenFile& file) {
  return {.file = {file.path, file.size}, .numRows = file.numRows};
}

RowPositions positionsOf(const std::set<int64_t>& rows) {
  RowPositions positions;
  for (const int64_t row : rows) positions.add(row);
  return positions;
}

class TableFiles : public testing::Test {
 protected:
  DataWriter::Options optionsFor(FileSchemaPtr schema) {
    return {.schema = std::move(schema),
            .newPath =
                [this](std::span<const Value>, std::string_view extension) {
                  return folder_ / fmt::format("{}{}", numFiles_++, extension);
                },
            .fileSystem = FileSystem::of("/", context_.conf),
            .keepsNullability = true};
  }

  static Batch batchOf(const FileSchema& schema, const Values& rows) {
    return {Vector::fromValues(DataType::structOf(schema.schema), rows)->children(),
            static_cast<Row>(rows.size())};
  }

  std::vector<WrittenFile> write(DataWriter::Options options, const Values& rows) {
    const Batch batch = batchOf(*options.schema, rows);
    DataWriter writer(std::move(options), context_);
    writer.write(batch);
    writer.keep();
    return writer.finish();
  }

  /// A file of `ids_`, which counts from `first`.
  FileScanTask writeIds(int64_t first, int64_t count) {
    return taskOf(write(optionsFor(ids_), idRows(first, count)).front());
  }

  Values idRows(int64_t first, int64_t count) const {
    Values rows;
    for (int64_t id = first; id < first + count; ++id) {
      rows.push_back(rowOf(DataType::structOf(ids_->schema), {Value::ofLong(id)}));
    }
    return rows;
  }

  Values read(const FileSchemaPtr& schema, FileScanTasks tasks, ScanRequest request) {
    const DataType type = DataType::structOf(toSchema(request.output));
    Values rows;
    readTasks(schema, std::move(tasks), std::move(request), context_, [&](const Batch& batch) {
      for (Row row = 0; row < batch.numRows; ++row) {
        Values values;
        for (const VectorPtr& column : batch.columns) values.push_back(column->valueAt(row));
        rows.push_back(rowOf(type, values));
      }
    });
    return rows;
  }

  static Values randomRows(TableGenerator& generator, const ModelField& table, int64_t count) {
    Values rows;
    for (int64_t id = 0; id < count; ++id) {
      Values values = generator.value(table).asNested();
      values.front() = Value::ofLong(id);
      rows.push_back(rowOf(table.field.type, values));
    }
    return rows;
  }

  /// Deletes the rows that are like some others in a column, and marks them.
  std::shared_ptr<EqualityDeletes> deleteKeys(TableGenerator& generator, const ModelField& table,
                                              const Values& rows, std::set<int64_t>& deleted) {
    const size_t column = generator.below(std::ssize(table.mapping.children));
    const ModelField key = partOf(table, column);
    if (!key.field.type.isOrderable()) return nullptr;
    const auto schema = std::make_shared<FileSchema>(Schema{key.field}, std::vector{key.mapping});
    const Values values = columnOf(rows, column);
    Values keys;
    for (int i = 0; i < 3; ++i) {
      const Value value = generator.oneOf(values);
      keys.push_back(rowOf(DataType::structOf(schema->schema), {value}));
      for (size_t row = 0; row < values.size(); ++row) {
        if (compare(values[row], value) == 0) deleted.insert(row);
      }
    }
    return std::make_shared<EqualityDeletes>(taskOf(write(optionsFor(schema), keys).front()).file,
                                             "parquet", schema);
  }

  parquet::TemporaryFolder folder_;
  int numFiles_ = 0;
  ThreadPool threads_{3};
  TableContext context_{.threads = &threads_};
  FileSchemaPtr ids_ = std::make_shared<FileSchema>(FileSchema::byName({{"id", kLongType}}));
  AttributePtr id_ = toAttributes(ids_->schema).front();
};

TEST_F(TableFiles, HaveExactMetricsInEachPartition) {
  for (int seed = 0; seed < 40; ++seed) {
    TableGenerator generator(seed);
    const ModelField table = generator.table();
    const Values rows = randomRows(generator, table, generator.oneOf<int>({1, 9, 300}));
    const size_t partitioned = 1 + generator.below(4);
    const bool isPartitioned = !table.field.type.fields()[partitioned].type.isNested();
    DataWriter::Options options = optionsFor(table.asSchema());
    options.keepsNullability = generator.below(2) == 0;
    options.formatOptions = {{"maxRecordsPerFile", "120"}, {"parquet.block.row.count.limit", "50"}};
    if (isPartitioned) {
      options.partitionsOf = [&](const Batch& all) {
        return std::vector{all.columns[partitioned]};
      };
    }

    size_t numRows = 0;
    for (const WrittenFile& file : write(options, rows)) {
      const Values stored =
          read(options.schema, {taskOf(file)}, {.output = toAttributes(options.schema->schema)});
      for (const Value& row : stored) {
        ASSERT_EQ(row.sql(), rows[row.asNested().front().asInt64()].sql()) << "seed " << seed;
        if (isPartitioned) ASSERT_EQ(row.asNested()[partitioned].sql(), file.partition[0].sql());
      }
      for (size_t i = 0; i < file.metrics.size(); ++i) {
        ASSERT_EQ(describe(file.metrics[i]),
                  describe(metricsOf(columnOf(stored, i), options.schema->schema[i].type)))
            << "seed " << seed;
        EXPECT_GT(file.metrics[i].sizeInBytes, 0);
      }
      EXPECT_EQ(file.numRows, stored.size());
      EXPECT_EQ(file.splitOffsets.size(), (file.numRows + 49) / 50);
      EXPECT_EQ(file.size, std::filesystem::file_size(file.path));
      numRows += stored.size();
    }
    ASSERT_EQ(numRows, rows.size()) << "seed " << seed;
  }
}

TEST_F(TableFiles, ReadAsTheModelAfterChangesOfSchemaAndDeletes) {
  for (int seed = 0; seed < 60; ++seed) {
    TableGenerator generator(seed);
    const ModelField written = generator.table();
    const Values rows = randomRows(generator, written, seed % 20 == 0 ? 5000 : 200);
    DataWriter::Options options = optionsFor(written.asSchema());
    options.formatOptions = {{"parquet.block.row.count.limit", seed % 2 == 0 ? "4500" : "70"},
                             {"parquet.page.row.count.limit", "33"}};
    FileScanTask task = taskOf(write(options, rows).front());

    std::set<int64_t> deleted;
    for (int64_t count = generator.oneOf<int>({0, 3, 400}); count > 0; --count) {
      deleted.insert(generator.below(std::ssize(rows)));
    }
    task = withoutRows(task, positionsOf(deleted));
    for (int64_t count = generator.below(3); count > 0; --count) {
      if (auto keys = deleteKeys(generator, written, rows, deleted)) {
        task.equalityDeletes.push_back(keys);
      }
    }

    const ModelField table = generator.evolve(written);
    Values evolved;
    for (const Value& row : rows) evolved.push_back(evolveValue(row, written, table));
    ScanRequest request{.output = toAttributes(table.field.type.fields())};
    const size_t filtered = generator.below(5);
    const Value least = generator.oneOf(columnOf(evolved, filtered));
    const bool isFiltered = !least.isNull() && !least.type().isNested();
    if (isFiltered) {
      request.filters = {make<BinaryComparison>(ComparisonOp::kGreaterOrEqual,
                                                request.output[filtered], literal(least))};
    }
    Values expected;
    for (int64_t row = 0; row < std::ssize(rows); ++row) {
      const bool passes = !isFiltered || compare(evolved[row].asNested()[filtered], least) >= 0;
      if (passes && !deleted.contains(row)) expected.push_back(evolved[row]);
    }
    ASSERT_EQ(firstDifference(read(table.asSchema(), {task}, request), expected), "")
        << "seed " << seed << ": " << written.field.type.sql() << " as " << table.field.type.sql();
  }
}

TEST_F(TableFiles, InOrcAndAvroAreAdaptedToTheTable) {
  const DataType stored = DataType::structOf({{"x", kIntegerType}, {"y", kFloatType}});
  const FileSchema written = FileSchema::byName({{"id", kLongType}, {"old", stored}});
  Values rows;
  for (int id = 0; id < 5000; ++id) {
    const Value point = rowOf(stored, {Value::ofInt(-id), Value::ofFloating(kFloatType, 0.5)});
    rows.push_back(rowOf(DataType::structOf(written.schema), {Value::ofLong(id), point}));
  }
  const DataType point =
      DataType::structOf({{"y", kDoubleType}, {"z", kStringType}, {"x", kLongType}});
  const auto schema =
      std::make_shared<FileSchema>(FileSchema::byName({{"point", point}, {"id", kLongType}}));
  schema->mappings[0].names.emplace_back("old");
  schema->mappings[0].children[1].initialDefault = Value::ofString("new");
  const Attributes output = toAttributes(
      Schema{{"point", point}, {"id", kLongType}, {std::string(kRowIdPosition), kLongType}});
  const ScanRequest request{.output = output,
                            .filters = {make<BinaryComparison>(ComparisonOp::kGreater, output[1],
                                                               literal(Value::ofLong(4996)))}};

  for (const char* format : {"orc", "avro"}) {
    FileScanTask task{.file = {folder_ / format}, .format = format};
    const auto factory =
        lookUpFormat(format, SourceOptions({}), context_.conf)->prepareWrite(written.schema);
    const std::unique_ptr<OutputWriter> writer = factory->newWriter(task.file.path);
    writer->write(batchOf(written, rows), threads_);
    writer->close();
    task.equalityDeletes = {
        std::make_shared<EqualityDeletes>(writeIds(4999, 1).file, "parquet", ids_)};
    const Values found =
        read(schema, {withoutRows(task, positionsOf({4997})), writeIds(7000, 1)}, request);
    ASSERT_EQ(found.size(), 2) << format;
    EXPECT_EQ(found[0].asNested()[1], Value::ofLong(7000));
    const Value expected =
        rowOf(point, {Value::ofDouble(0.5), Value::ofString("new"), Value::ofLong(-4998)});
    EXPECT_EQ(found[1].asNested(), (Values{expected, Value::ofLong(4998), Value::ofLong(4998)}));
  }
}

TEST_F(TableFiles, ApplyOnlyTheirOwnEqualityDeletes) {
  FileScanTasks tasks = {writeIds(0, 4), writeIds(0, 4), writeIds(0, 4)};
  const auto low = std::make_shared<EqualityDeletes>(writeIds(0, 2).file, "parquet", ids_);
  const auto middle = std::make_shared<EqualityDeletes>(writeIds(1, 2).file, "parquet", ids_);
  tasks[0].equalityDeletes = {low, middle};
  tasks[1].equalityDeletes = {middle};
  const Values ids = columnOf(read(ids_, tasks, {.output = {id_}}), 0);
  EXPECT_EQ(fmt::format("{}", fmt::join(ids | std::views::transform(&Value::asInt64), "")),
            "3030123");

  const auto memory = std::make_shared<MemoryTracker>("a query", nullptr, 1 << 20);
  tasks[2].equalityDeletes = {
      std::make_shared<EqualityDeletes>(writeIds(0, 50'000).file, "parquet", ids_)};
  EXPECT_TRUE(
      errorOf([&] { read(ids_, tasks, {.memory = memory}); }).contains("UNABLE_TO_ACQUIRE_MEMORY"));
}

TEST_F(TableFiles, KeepDeletedRowsFromAFilterThatThrows) {
  const ExprPtr remainder =
      make<BinaryArithmetic>(ArithmeticOp::kRemainder, literal(Value::ofLong(6)), id_);
  const ScanRequest request{.filters = {equalTo(remainder, literal(Value::ofLong(0)))}};
  const FileScanTask task = writeIds(0, 10'000);
  EXPECT_TRUE(errorOf([&] { read(ids_, {task}, request); }).contains("BY_ZERO"));
  EXPECT_EQ(read(ids_, {withoutRows(task, positionsOf({0, 2}))}, request).size(), 3);
}

TEST_F(TableFiles, SupplyConstantsAndPlacesToOutputAndFilters) {
  FileScanTasks tasks = {writeIds(10, 3), writeIds(20, 3)};
  for (int64_t i = 0; i < 2; ++i) {
    tasks[i].constants = std::make_shared<std::map<std::string, Value>>(
        std::map<std::string, Value>{{"p", Value::ofLong(21 * i)}});
  }
  const Attributes output = toAttributes(Schema{{"p", kLongType},
                                                {"_file", kStringType},
                                                {"_pos", kLongType},
                                                {"_metadata", fileMetadataType(true)}});
  const auto scan =
      newTableScan(ids_, tasks, {.output = output, .filters = {equalTo(id_, output[0])}}, context_,
                   {"_file", "_pos", "_metadata"});
  const std::vector<Batch> batches = parquet::readBatches(*scan);
  ASSERT_EQ(batches.size(), 1);
  ASSERT_EQ(batches[0].numRows, 1);
  EXPECT_EQ(batches[0].columns[1]->valueAt(0).asBytes(), tasks[1].file.path);
  EXPECT_EQ(batches[0].columns[2]->valueAt(0).asInt64(), 1);
  const Values metadata = batches[0].columns[3]->valueAt(0).asNested();
  EXPECT_EQ(metadata.front().asBytes(), "file:" + tasks[1].file.path);
  EXPECT_EQ(metadata.back().asInt64(), 1);
}

TEST_F(TableFiles, AreCopiedWithoutTheRowsThatACommitRemoves) {
  const FileScanTask task = writeIds(0, 100'000);
  RemovedRows removed;
  const ExprPtr isLow =
      make<BinaryComparison>(ComparisonOp::kLess, id_, literal(Value::ofLong(30'000)));
  EXPECT_EQ(removed.addMatching(ids_, {task}, {isLow}, nullptr, context_), 30'000);
  const Batch rowIds{
      {Vector::makeConstant(Value::ofString(task.file.path), 2),
       Vector::fromValues(kLongType, Values{Value::ofLong(5), Value::ofLong(30'000)})},
      2};
  EXPECT_EQ(removed.add(rowIds), 1);

  DataWriter::Options options = optionsFor(ids_);
  options.targetFileSize = 50'000;
  DataWriter writer(options, context_);
  writer.copy({withoutRows(task, removed.byFile().at(task.file.path))});
  FileScanTasks copies;
  for (const WrittenFile& file : writer.finish()) {
    EXPECT_LT(file.size, 60'000);
    copies.push_back(taskOf(file));
  }
  EXPECT_GT(copies.size(), 3);
  EXPECT_EQ(firstDifference(read(ids_, copies, {.output = {id_}}), idRows(30'001, 69'999)), "");
}

TEST_F(TableFiles, AreRemovedUnlessTheyAreKept) {
  std::string path;
  {
    DataWriter writer(optionsFor(ids_), context_);
    writer.write(batchOf(*ids_, idRows(0, 1)));
    path = writer.finish().front().path;
    EXPECT_TRUE(std::filesystem::exists(path));
  }
  EXPECT_FALSE(std::filesystem::exists(path));
  EXPECT_TRUE(write(optionsFor(ids_), {}).empty());
}

TEST_F(TableFiles, RefuseValuesThatDoNotFitTheirFields) {
  const auto failure = [&](StructField field, uint32_t length, const Value& value) {
    const auto schema = std::make_shared<FileSchema>(
        Schema{field}, std::vector<FieldMapping>{{.fixedLength = length}});
    return errorOf(
        [&] { write(optionsFor(schema), {rowOf(DataType::structOf(schema->schema), {value})}); });
  };
  EXPECT_TRUE(failure({"a", kLongType, false}, 0, Value::null(kLongType)).contains("required"));
  EXPECT_TRUE(failure({"a", kStringType}, 16, Value::ofString("x")).contains("not a UUID"));
  EXPECT_TRUE(failure({"a", kBinaryType}, 3, Value::ofBytes(kBinaryType, "x")).contains("3 bytes"));
  EXPECT_TRUE(std::filesystem::is_empty(folder_ / ""));
}

TEST_F(TableFiles, AreNamedIfMissingOrEmptyUnlessAQueryMaySkipThem) {
  const FileScanTasks tasks = {
      {.file = {folder_ / "missing"}}, {.file = {folder_ / "empty"}}, writeIds(0, 2)};
  std::ofstream(tasks[1].file.path).close();
  context_.conf.set("spark.sql.files.ignoreMissingFiles", "true");
  context_.conf.set("spark.sql.files.ignoreCorruptFiles", "true");
  const auto lenient = std::make_shared<FileSchema>(*ids_);
  lenient->followsFileSettings = true;
  EXPECT_EQ(parquet::readBatches(*newTableScan(lenient, tasks, {}, context_)).size(), 1);
  for (const FileScanTask& task : std::span(tasks).first(2)) {
    EXPECT_TRUE(errorOf([&] { read(lenient, {task}, {}); }).contains(task.file.path));
    EXPECT_TRUE(errorOf([&] {
                  parquet::readBatches(*newTableScan(ids_, {task}, {}, context_));
                }).contains(task.file.path));
  }
}

class ListedTable final : public SnapshotTable {
 public:
  ListedTable(FileSchemaPtr schema, FileScanTasks tasks, TableContext context)
      : SnapshotTable(std::move(context)), schema_(std::move(schema)), tasks_(std::move(tasks)) {}

  const FileSchemaPtr& fileSchema() const override { return schema_; }
  FileScanTasks planFiles(const ScanRequest& /*request*/) const override {
    ++numPlans;
    return tasks_;
  }
  std::string snapshotKey() const override { return tasks_.front().file.path; }

  std::string formatName() const override { return "listed"; }
  std::string name() const override { return {}; }
  std::string location() const override { return {}; }
  CatalogColumns columns() const override { return {}; }
  TablePtr latest(const TableContext& /*context*/) const override { return nullptr; }
  bool operator==(const Table& other) const override { return this == &other; }
  uint64_t hash() const override { return 0; }
  bool hasSameSource(const Table& other) const override { return this == &other; }

  mutable int numPlans = 0;

 private:
  FileSchemaPtr schema_;
  FileScanTasks tasks_;
};

TEST_F(TableFiles, GiveTheEstimatesOfPlainParquetAndShareThem) {
  FileScanTasks tasks = {writeIds(0, 3000), writeIds(3000, 9000)};
  for (int i = 0; i < 2; ++i) {
    tasks[i].constants = std::make_shared<std::map<std::string, Value>>(
        std::map<std::string, Value>{{"p", Value::ofInt(i)}});
  }
  tasks[0].numRows.reset();
  const auto schema =
      std::make_shared<FileSchema>(FileSchema::byName({{"id", kLongType}, {"p", kIntegerType}}));
  const ListedTable table(schema, tasks, context_);
  const FileRelationPtr plain = parquet::openTable(folder_ / "");
  EXPECT_EQ(table.rowCount(), 12'000);
  EXPECT_EQ(table.sizeInBytes(), plain->sizeInBytes());
  EXPECT_EQ(table.columnStat(0).distinctCount, plain->columnStat(0).distinctCount);
  EXPECT_EQ(table.columnStat(0).max, Value::ofLong(11'999));
  EXPECT_EQ(table.columnStat(1).distinctCount, 2);
  const VectorPtr ids = table.sample(0);
  ASSERT_EQ(ids->size(), plain->sample(0)->size());
  for (const Row row : {Row{0}, ids->size() / 2}) {
    EXPECT_EQ(table.sample(1)->valueAt(row).asInt64(), ids->valueAt(row).asInt64() >= 3000 ? 1 : 0);
  }

  const ListedTable again(schema, tasks, context_);
  EXPECT_EQ(again.sample(0), ids);
  EXPECT_EQ(table.numPlans + again.numPlans, 1);
}

}  // namespace
}  // namespace cerium
