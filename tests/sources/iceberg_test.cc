// Iceberg's transforms against the specification's values, and seeded properties of manifests and
// of pruning.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <cmath>
#include <random>

#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "sources/iceberg/delete_file_index.h"
#include "sources/iceberg/deletion_vector.h"
#include "sources/iceberg/file_evaluator.h"
#include "sources/iceberg/manifest_reader.h"
#include "sources/iceberg/manifest_writer.h"
#include "sources/iceberg/spark_schema.h"
#include "test_files.h"
#include "types/calendar.h"
#include "types/datetime_text.h"

namespace cerium::iceberg {
namespace {

using parquet::errorOf;
using parquet::TemporaryFolder;
using parquet::Values;

Value valueOf(std::string_view type, Int128 number) {
  return Value::ofInteger(valueType(Type::parsePrimitive(type)), number);
}

Value dateValue(std::string_view text) { return valueOf("date", parseDate(text)->days); }

Value timeValue(std::string_view text) {
  return valueOf("timestamp", parseTimestampNtz(text)->micros);
}

/// Checks that a vector gives the same.
Value applied(std::string_view transformName, std::string_view typeName, const Value& value) {
  const Transform transform = Transform::parse(transformName);
  const Type type = Type::parsePrimitive(typeName);
  const Value result = transform.apply(type, *fromSparkValue(type, value));
  const Values rows = {Value::null(value.type()), value};
  const VectorPtr results = transform.apply(type, Vector::fromValues(value.type(), rows), nullptr);
  EXPECT_TRUE(results->isNull(0));
  EXPECT_EQ(results->valueAt(1).sql(), result.sql());
  return result;
}

TEST(IcebergTransforms, BucketsByTheSpecificationsHashes) {
  const Value bytes = Value::ofBytes(kBinaryType, {0, 1, 2, 3});
  const std::vector<std::tuple<const char*, Value, int32_t>> hashes = {
      {"int", Value::ofInt(34), 2017239379},
      {"long", Value::ofLong(34), 2017239379},
      {"decimal(9, 2)", valueOf("decimal(9, 2)", 1420), -500754589},
      {"decimal(38, 2)", valueOf("decimal(38, 2)", 1420), -500754589},
      {"date", dateValue("2017-11-16"), -653330422},
      {"time", Value::ofLong(81068 * kMicrosPerSecond), -662762989},
      {"timestamp", timeValue("2017-11-16 22:31:08"), -2047944441},
      {"timestamp", timeValue("2017-11-16 22:31:08.000001"), -1207196810},
      {"string", Value::ofString("iceberg"), 1210000089},
      {"uuid", Value::ofString("f79c3e09-677c-4bbd-a479-3f349cb785e7"), 1488055340},
      {"fixed[4]", bytes, -188683207},
      {"binary", bytes, -188683207}};
  for (const auto& [type, value, hash] : hashes) {
    EXPECT_EQ(applied("bucket[2147483647]", type, value).asInt64(), hash & INT32_MAX) << type;
  }
}

TEST(IcebergTransforms, TruncatesDownwardsAndByCodePoints) {
  EXPECT_EQ(applied("truncate[10]", "int", Value::ofInt(1)).toString(), "0");
  EXPECT_EQ(applied("truncate[10]", "long", Value::ofLong(-1)).toString(), "-10");
  EXPECT_EQ(applied("truncate[50]", "decimal(9, 2)", valueOf("decimal(9, 2)", 1065)).toString(),
            "10.50");
  EXPECT_EQ(applied("truncate[2]", "string", Value::ofString("é😀z")).asBytes(), "é😀");
  EXPECT_EQ(applied("truncate[1]", "binary", Value::ofBytes(kBinaryType, "é")).asBytes(), "\xC3");
}

TEST(IcebergTransforms, CountsUnitsOfTimeDownwards) {
  const Value time = timeValue("1969-12-31 23:59:59.999999");
  for (const auto& [unit, text] : {std::pair{"year", "1969"},
                                   {"month", "1969-12"},
                                   {"day", "1969-12-31"},
                                   {"hour", "1969-12-31-23"}}) {
    const Value result = applied(unit, "timestamp", time);
    EXPECT_EQ(result.asInt64(), -1);
    EXPECT_EQ(Transform::parse(unit).toHumanString({TypeId::kTimestamp}, result), text);
  }
  EXPECT_EQ(applied("month", "date", dateValue("2017-11-16")).asInt64(), 574);
}

TEST(IcebergTransforms, KeepsTheNamesOfUnknownOnes) {
  for (const char* name : {"zorder", "bucket", "bucket[0]", "bucket[99999999999]", "Day[2]"}) {
    EXPECT_TRUE(Transform::parse(name).is(Transform::Kind::kUnknown)) << name;
    EXPECT_EQ(Transform::parse(name).toString(), name);
  }
}

/// With the one column `c`. Spec 0 has no field, and spec 1 has the transform.
TableMetadata tableOf(std::string_view type, std::string_view transform, int version = 2) {
  return {.formatVersion = version,
          .schemas = {{.columns = {{1, "c", Type::parsePrimitive(type)}}}},
          .defaultSpecId = 1,
          .specs = {{}, {1, {{1, 1000, "c part", Transform::parse(transform)}}}}};
}

class RandomFiles {
 public:
  RandomFiles(const TableMetadata& table, uint64_t seed)
      : type_(table.schema().columns[0].type),
        transform_(table.spec().fields[0].transform),
        random_(seed) {}

  uint64_t below(uint64_t limit) { return random_() % limit; }

  /// As single_value.h has them. They are few, so that they meet, and lie at the edges.
  Value value() {
    const DataType type = valueType(type_);
    if (below(8) == 0) return Value::null(type);
    if (type.isFloatingPoint()) {
      return Value::ofFloating(type,
                               std::array{-1.5, -0.0, 0.0, 2.0, HUGE_VAL, std::nan("")}[below(6)]);
    }
    if (type_.is(TypeId::kUuid))
      return Value::ofBytes(type, std::string(16, static_cast<char>(64 * below(4))));
    if (type.storage() == Storage::kString) {
      std::string text;
      for (size_t size = below(4); size > 0; --size) {
        text += std::array{"a", "b", type.isString() ? "é" : "\xFF"}[below(3)];
      }
      return Value::ofBytes(type, text);
    }
    const auto step = [&] { return static_cast<int64_t>(below(5)) - 2; };
    if (type == kIntegerType && below(4) == 0)
      return Value::ofInt(below(2) ? INT32_MIN : INT32_MAX);
    if (!type.isDatetime()) return Value::ofInteger(type, (10 * step()) + step());
    const int64_t days = std::array{0, 31, 365}[below(3)] * step();
    return Value::ofInteger(type, (type == kDateType ? days : days * kMicrosPerDay) + step());
  }

  /// Its rows, of one partition, go to `rows` as Spark's values.
  ContentFilePtr file(Values& rows) {
    Values values = {value()};
    const Value partition = transform_.apply(type_, values[0]);
    for (size_t tries = below(20); tries > 0; --tries) {
      if (Value next = value(); transform_.apply(type_, next) == partition) values.push_back(next);
    }
    ContentFile file{
        .path = "f", .specId = 1, .partition = {partition}, .recordCount = std::ssize(values)};
    if (below(2) == 0) file.metrics = {metricsOf(values)};
    for (const Value& each : values) rows.push_back(toSparkValue(type_, each));
    return std::make_shared<ContentFile>(file);
  }

  ExprPtr condition(const AttributePtr& column, int depth = 2) {
    const auto constant = [&] { return literal(toSparkValue(type_, value())); };
    const auto inner = [&] { return condition(column, depth - 1); };
    switch (below(depth == 0 ? 5 : 8)) {
      case 0:
        return make<IsNull>(column);
      case 1:
        return make<In>(column, Expressions{constant(), constant()});
      case 5:
        return make<Not>(inner());
      case 6:
        return conjunction({inner(), inner()});
      case 7:
        return disjunction({inner(), inner()});
      default:
        using enum ComparisonOp;
        const std::array ops = {kEqual,       kEqualNullSafe, kLess,
                                kLessOrEqual, kGreater,       kGreaterOrEqual};
        return make<BinaryComparison>(ops[below(ops.size())], column, constant());
    }
  }

 private:
  FieldMetrics metricsOf(Values values) {
    FieldMetrics metrics{.fieldId = 1, .valueCount = std::ssize(values)};
    metrics.nullCount = std::erase_if(values, [](const Value& each) { return each.isNull(); });
    const auto numNans = std::erase_if(values, [](const Value& each) {
      return each.type().isFloatingPoint() && std::isnan(each.asDouble());
    });
    if (below(2) == 0) metrics.nanCount = numNans;
    if (values.empty()) return metrics;
    std::ranges::sort(
        values, [](const Value& left, const Value& right) { return compare(left, right) < 0; });
    metrics.lowerBound = toBytes(values.front());
    metrics.upperBound = toBytes(values.back());
    return metrics;
  }

  Type type_;
  Transform transform_;
  std::mt19937_64 random_;
};

void forEachPartitioning(absl::FunctionRef<void(TableMetadata)> visit) {
  for (const char* type : {"int", "long", "float", "double", "decimal(9, 2)", "decimal(30, 2)",
                           "date", "timestamp", "timestamptz", "string", "binary", "uuid"}) {
    for (const char* transform : {"identity", "bucket[3]", "truncate[2]", "truncate[10]", "year",
                                  "month", "day", "hour", "void"}) {
      if (!Transform::parse(transform).canTransform(Type::parsePrimitive(type))) continue;
      SCOPED_TRACE(fmt::format("{} of {}", transform, type));
      visit(tableOf(type, transform));
    }
  }
}

TEST(IcebergPruning, AgreesWithTheRows) {
  const TemporaryFolder folder;
  size_t numRuledOut = 0;
  size_t numWhollyMatched = 0;
  forEachPartitioning([&](const TableMetadata& table) {
    RandomFiles random(table, 1);
    const Attributes columns = toAttributes(toFileSchema(table.schema().columns)->schema);
    for (int round = 0; round < 6; ++round) {
      std::array<Values, 3> rows;
      ManifestEntries entries;
      for (Values& each : rows) entries.push_back({.file = random.file(each)});
      const ManifestFile manifest = writeManifest({}, table, folder / "manifest", 1, entries);
      for (int i = 0; i < 20; ++i) {
        const ExprPtr condition = random.condition(columns[0]);
        const FileEvaluator evaluator(table, table.schema(), {condition});
        RowFilter filter(condition, columns);
        for (size_t file = 0; file < rows.size(); ++file) {
          const auto numRows = static_cast<Row>(rows[file].size());
          const Batch batch{{Vector::fromValues(columns[0]->type, rows[file])}, numRows};
          const Row numPassed = filter.select(batch, Selection::all(numRows)).size();
          const bool isRuledOut =
              !evaluator.mayMatch(manifest) || !evaluator.mayMatch(*entries[file].file);
          const bool isWhollyMatched = evaluator.allRowsMatch(*entries[file].file);
          ASSERT_FALSE(isRuledOut && numPassed > 0) << condition->toString();
          ASSERT_FALSE(isWhollyMatched && numPassed < numRows) << condition->toString();
          numRuledOut += isRuledOut;
          numWhollyMatched += isWhollyMatched;
        }
      }
    }
  });
  EXPECT_GT(numRuledOut, 5000);
  EXPECT_GT(numWhollyMatched, 2000);
}

std::string describe(const ManifestEntry& entry) {
  const ContentFile& file = *entry.file;
  std::string text = fmt::format("{} {} {}", std::to_underlying(entry.status), file.recordCount,
                                 file.partition[0].sql());
  for (const FieldMetrics& each : file.metrics) {
    for (const Value& part : {boxed(each.valueCount), boxed(each.nullCount), boxed(each.nanCount),
                              boxed(each.lowerBound), boxed(each.upperBound)}) {
      text += ' ' + part.sql();
    }
  }
  return text;
}

TEST(IcebergManifests, ComeBackWithWhatTheyInherit) {
  const TemporaryFolder folder;
  int64_t round = 0;
  forEachPartitioning([&](TableMetadata table) {
    table.formatVersion = 1 + (++round % 3);
    table.properties["write.avro.compression-codec"] =
        std::array{"gzip", "zstd", "snappy", "uncompressed"}[round % 4];
    RandomFiles random(table, 2);
    Values rows;
    const ManifestEntries entries = {{EntryStatus::kExisting, 5, 3, 4, random.file(rows)},
                                     {EntryStatus::kDeleted, round, 2, 2, random.file(rows)},
                                     {.file = random.file(rows)}};
    const Snapshot snapshot{
        .snapshotId = round, .sequenceNumber = 7, .manifestList = folder / "list"};
    const ManifestFile written = writeManifest({}, table, folder / "manifest", round, entries);
    writeManifestList({}, table, snapshot, {&written, 1});

    const ManifestFile manifest = readManifestList({}, table, snapshot)->at(0);
    const ManifestEntries read = *readManifest({}, table, manifest);
    const int64_t hasNumbers = table.formatVersion > 1 ? 1 : 0;
    EXPECT_EQ(manifest.minSequenceNumber, 3 * hasNumbers);
    EXPECT_EQ(manifest.existingRowsCount, entries[0].file->recordCount);
    ASSERT_EQ(read.size(), entries.size());
    for (size_t i = 0; i < read.size(); ++i) {
      EXPECT_EQ(describe(read[i]), describe(entries[i]));
      EXPECT_EQ(read[i].snapshotId, entries[i].snapshotId.value_or(round));
      EXPECT_EQ(read[i].dataSequenceNumber, entries[i].dataSequenceNumber.value_or(7) * hasNumbers);
      EXPECT_EQ(read[i].fileSequenceNumber, entries[i].fileSequenceNumber.value_or(7) * hasNumbers);
    }
  });
}

TEST(IcebergManifests, AreNamedIfTheyAreDamaged) {
  const TemporaryFolder folder;
  TableMetadata table = tableOf("decimal(9, 2)", "identity");
  table.properties["write.avro.compression-codec"] = "uncompressed";
  RandomFiles random(table, 3);
  Values rows;
  ManifestEntries entries;
  while (entries.size() < 40) entries.push_back({.file = random.file(rows)});
  const std::string path = folder / "manifest";
  ManifestFile manifest = writeManifest({}, table, path, 1, entries);
  const FileSystemPtr files = FileIO().fileSystem(path);
  const std::string sound = *files->read(path);
  const size_t headerSize = sound.find(sound.substr(sound.size() - 16)) + 16;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = sound;
    const bool isCut = round % 4 == 0;
    if (isCut) bytes.resize(round == 0 ? headerSize : random.below(bytes.size()));
    if (!isCut) bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
    files->write(path, bytes);
    manifest.addedSnapshotId = round;
    try {
      readManifest({}, table, manifest);
      EXPECT_FALSE(isCut);
    } catch (const Error& error) {
      EXPECT_TRUE(error.message().contains(path)) << error.what();
    }
  }
}

ManifestEntry entryAt(int64_t sequenceNumber, ContentFile file, std::optional<int32_t> partition) {
  if (partition) {
    file.specId = 1;
    file.partition = {Value::ofInt(*partition)};
  }
  return {.dataSequenceNumber = sequenceNumber,
          .file = std::make_shared<ContentFile>(std::move(file))};
}

TEST(IcebergDeletes, ApplyBySequenceNumberPartitionAndFile) {
  using enum FileContent;
  const TableMetadata table = tableOf("int", "bucket[4]");
  const auto keys = [](int32_t lower, int32_t upper) {
    return std::vector<FieldMetrics>{{.fieldId = 1,
                                      .nullCount = 0,
                                      .lowerBound = toBytes(Value::ofInt(lower)),
                                      .upperBound = toBytes(Value::ofInt(upper))}};
  };
  const DeleteFileIndex index(
      table,
      {entryAt(5, {kPositionDeletes, "positions"}, 0),
       entryAt(5, {kPositionDeletes, "unpartitioned"}, {}),
       entryAt(5, {.content = kPositionDeletes, .path = "own", .referencedDataFile = "b"}, 0),
       entryAt(6,
               {.content = kPositionDeletes,
                .path = "vector",
                .format = "PUFFIN",
                .referencedDataFile = "c"},
               0),
       entryAt(5, {.content = kEqualityDeletes, .path = "keys", .equalityIds = {1}}, 0),
       entryAt(5,
               {.content = kEqualityDeletes,
                .path = "global",
                .metrics = keys(1, 3),
                .equalityIds = {1}},
               {})});
  const auto deletesOf = [&](int64_t sequenceNumber, ContentFile file,
                             std::optional<int32_t> partition) {
    std::string paths;
    for (const ManifestEntry& each :
         index.forDataFile(entryAt(sequenceNumber, std::move(file), partition))) {
      paths += each.file->path + ' ';
    }
    return paths;
  };
  EXPECT_EQ(deletesOf(4, {kData, "a"}, 0), "global positions keys ");
  EXPECT_EQ(deletesOf(5, {kData, "b"}, 0), "positions own ");
  EXPECT_EQ(deletesOf(6, {kData, "b"}, 0), "");
  EXPECT_EQ(deletesOf(4, {kData, "c"}, 0), "global keys vector ");
  EXPECT_EQ(deletesOf(4, {kData, "a"}, {}), "global unpartitioned ");
  EXPECT_EQ(deletesOf(4, {.path = "a", .metrics = keys(3, 9)}, 1), "global ");
  EXPECT_EQ(deletesOf(4, {.path = "a", .metrics = keys(4, 9)}, 1), "");
}

TEST(IcebergDeletes, VectorsAreCheckedByteForByte) {
  RowPositions rows;
  for (const uint64_t position : {0UL, 70'000UL, 5'000'000'000UL}) rows.add(position);
  const std::string body = "\xD1\xD3\x39\x64" + rows.serialize();
  const auto word = [](uint32_t value) { return toBytes(Value::ofInt(std::byteswap(value))); };
  const std::string file = "PFA1" + word(body.size()) + body +
                           word(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  const ContentFile vector{.path = "/v.puffin",
                           .recordCount = 3,
                           .contentOffset = 4,
                           .contentSizeInBytes = file.size() - 4};
  EXPECT_EQ(readDeletionVector(file, vector).serialize(), rows.serialize());
  for (size_t place = 4; place < file.size(); ++place) {
    std::string damaged = file;
    damaged[place] ^= 1;
    EXPECT_TRUE(errorOf([&] { readDeletionVector(damaged, vector); }).contains(vector.path));
    EXPECT_TRUE(
        errorOf([&] { readDeletionVector(file.substr(0, place), vector); }).contains(vector.path));
  }
}

}  // namespace
}  // namespace cerium::iceberg
