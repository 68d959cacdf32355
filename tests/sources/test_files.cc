#include "sources/test_files.h"

#include <arrow/io/file.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include "base/thread_pool.h"
#include "sources/data_source.h"

namespace cerium::parquet {
namespace {

using ::parquet::LogicalType;

std::shared_ptr<const LogicalType> annotationOf(const TestColumn& column) {
  const DataType& type = column.type;
  if (column.isUnsigned) {
    return LogicalType::Int(column.physicalType == PhysicalType::kInt32 ? 32 : 64, false);
  }
  if (type.isDecimal()) return LogicalType::Decimal(type.precision(), type.scale());
  if (type.isString()) return LogicalType::String();
  if (type.is(TypeKind::kDate)) return LogicalType::Date();
  if (type.is(TypeKind::kByte)) return LogicalType::Int(8, true);
  if (type.is(TypeKind::kShort)) return LogicalType::Int(16, true);
  if (type.isDatetime() && column.physicalType == PhysicalType::kInt64) {
    return LogicalType::Timestamp(
        type.is(TypeKind::kTimestamp),
        column.isMillis ? LogicalType::TimeUnit::MILLIS : LogicalType::TimeUnit::MICROS);
  }
  return LogicalType::None();
}

int decimalWidth(const DataType& type) { return type.precision() <= 15 ? 7 : 16; }

::parquet::schema::NodePtr nodeOf(const TestColumn& column) {
  auto repetition =
      column.isOptional ? ::parquet::Repetition::OPTIONAL : ::parquet::Repetition::REQUIRED;
  if (column.isRepeated) repetition = ::parquet::Repetition::REPEATED;
  const bool isFixed = column.physicalType == PhysicalType::kFixedLengthByteArray;
  return ::parquet::schema::PrimitiveNode::Make(
      column.name, repetition, annotationOf(column),
      static_cast<::parquet::Type::type>(column.physicalType),
      isFixed ? decimalWidth(column.type) : -1);
}

std::string bytesOf(const Value& value) {
  if (!value.type().isDecimal()) return value.asBytes();
  std::string bytes;
  for (int i = decimalWidth(value.type()); i-- > 0;) {
    bytes += static_cast<char>(value.asInt128() >> (8 * i));
  }
  return bytes;
}

::parquet::Int96 int96Of(const Value& value) {
  const std::chrono::microseconds time(value.asInt64());
  const auto days = std::chrono::floor<std::chrono::days>(time);
  ::parquet::Int96 result{{0, 0, static_cast<uint32_t>(days.count() + 2'440'588)}};
  ::parquet::Int96SetNanoSeconds(result, std::chrono::nanoseconds(time - days).count());
  return result;
}

template <class Type, class Convert>
void writeValues(::parquet::ColumnWriter& writer, std::span<const Value> values, Convert convert) {
  const auto present = std::make_unique<typename Type::c_type[]>(values.size());
  std::vector<int16_t> definitions;
  size_t count = 0;
  for (const Value& value : values) {
    definitions.push_back(value.isNull() ? 0 : 1);
    if (!value.isNull()) present[count++] = convert(value);
  }
  const std::vector<int16_t> repetitions(values.size());
  static_cast<::parquet::TypedColumnWriter<Type>&>(writer).WriteBatch(
      std::ssize(values), definitions.data(), repetitions.data(), present.get());
}

void writeChunk(::parquet::ColumnWriter& writer, const TestColumn& column,
                std::span<const Value> values) {
  const auto integer = [&](const Value& value) {
    return value.asInt64() / (column.isMillis ? 1000 : 1);
  };
  const auto floating = std::mem_fn(&Value::asDouble);
  std::deque<std::string> kept;
  const auto bytes = [&](const Value& value) {
    return ::parquet::ByteArray(kept.emplace_back(bytesOf(value)));
  };
  switch (column.physicalType) {
    case PhysicalType::kBoolean:
      return writeValues<::parquet::BooleanType>(writer, values, integer);
    case PhysicalType::kInt32:
      return writeValues<::parquet::Int32Type>(writer, values, integer);
    case PhysicalType::kInt64:
      return writeValues<::parquet::Int64Type>(writer, values, integer);
    case PhysicalType::kInt96:
      return writeValues<::parquet::Int96Type>(writer, values, int96Of);
    case PhysicalType::kFloat:
      return writeValues<::parquet::FloatType>(writer, values, floating);
    case PhysicalType::kDouble:
      return writeValues<::parquet::DoubleType>(writer, values, floating);
    case PhysicalType::kByteArray:
      return writeValues<::parquet::ByteArrayType>(writer, values, bytes);
    case PhysicalType::kFixedLengthByteArray:
      return writeValues<::parquet::FLBAType>(
          writer, values, [&](const Value& value) { return ::parquet::FLBA(bytes(value).ptr); });
  }
}

std::shared_ptr<::parquet::WriterProperties> propertiesOf(const std::vector<TestColumn>& columns,
                                                          const FileLayout& layout) {
  ::parquet::WriterProperties::Builder builder;
  builder.compression(::arrow::util::Codec::GetCompressionType(layout.codec).ValueOrDie())
      ->compression_level(layout.codec == "brotli" ? 1 : ::arrow::util::kUseDefaultCompressionLevel)
      ->max_rows_per_page(layout.rowsPerPage)
      ->dictionary_pagesize_limit(layout.dictionaryBytes);
  if (layout.hasV2Pages) builder.data_page_version(::parquet::ParquetDataPageVersion::V2);
  if (!layout.hasStatistics) builder.disable_statistics();
  if (!layout.hasPageIndex) builder.disable_write_page_index();
  for (const TestColumn& column : columns) {
    builder.encoding(column.name, static_cast<::parquet::Encoding::type>(column.encoding));
    if (!column.usesDictionary) builder.disable_dictionary(column.name);
  }
  return builder.build();
}

}  // namespace

void writeParquet(const std::filesystem::path& path, const std::vector<TestColumn>& columns,
                  const FileLayout& layout) {
  ::parquet::schema::NodeVector nodes;
  for (const TestColumn& column : columns) nodes.push_back(nodeOf(column));
  const auto root = std::static_pointer_cast<::parquet::schema::GroupNode>(
      ::parquet::schema::GroupNode::Make("schema", ::parquet::Repetition::REQUIRED, nodes));
  const auto metadata = std::make_shared<::arrow::KeyValueMetadata>();
  for (const auto& [key, value] : layout.metadata) metadata->Append(key, value);

  const auto file =
      ::parquet::ParquetFileWriter::Open(::arrow::io::FileOutputStream::Open(path).ValueOrDie(),
                                         root, propertiesOf(columns, layout), metadata);
  const int64_t numRows = std::ssize(columns.front().values);
  for (int64_t first = 0; first < numRows; first += layout.rowsPerGroup) {
    ::parquet::RowGroupWriter* group = file->AppendRowGroup();
    for (const TestColumn& column : columns) {
      writeChunk(
          *group->NextColumn(), column,
          std::span(column.values).subspan(first, std::min(layout.rowsPerGroup, numRows - first)));
    }
  }
  file->Close();
}

TestColumn longColumn(std::string name, int64_t numRows,
                      absl::FunctionRef<int64_t(int64_t)> valueAt) {
  TestColumn column{std::move(name), kLongType, PhysicalType::kInt64, {}, false};
  column.values.reserve(numRows);
  for (int64_t row = 0; row < numRows; ++row) column.values.push_back(Value::ofLong(valueAt(row)));
  return column;
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "cerium-XXXXXX";
  require(mkdtemp(pattern.data()) != nullptr, "Cannot make a temporary folder");
  path_ = pattern;
}

std::string TemporaryFolder::operator/(std::string_view name) const {
  const std::filesystem::path path = path_ / name;
  std::filesystem::create_directories(path.parent_path());
  return path;
}

FileRelationPtr openTable(const std::string& path, std::optional<Schema> schema,
                          std::map<std::string, std::string> options) {
  static ThreadPool threads(2);
  options["PATH"] = path;
  return resolveRelation("Parquet", options, std::move(schema), SqlConf(), threads);
}

std::vector<Batch> readBatches(Scan& scan) {
  std::vector<Batch> batches;
  const std::unique_ptr<MorselReader> reader = scan.newReader();
  for (size_t morsel = 0; morsel < scan.numMorsels(); ++morsel) {
    reader->open(morsel);
    while (std::optional<Batch> batch = reader->next()) {
      require(batch->numRows > 0 && batch->numRows <= kVectorSize,
              "A batch's size is out of range");
      batches.push_back(std::move(*batch));
    }
  }
  return batches;
}

Values columnOf(const std::vector<Batch>& batches, size_t column) {
  Values values;
  for (const Batch& batch : batches) {
    for (Row row = 0; row < batch.numRows; ++row)
      values.push_back(batch.columns[column]->valueAt(row));
  }
  return values;
}

std::string readAsText(const FileRelation& table) {
  std::vector<std::string> rows;
  for (const Batch& batch : readBatches(*table.newScan({.output = toAttributes(table.schema())}))) {
    for (Row row = 0; row < batch.numRows; ++row) {
      rows.push_back(
          absl::StrJoin(batch.columns, ",", [&](std::string* out, const VectorPtr& column) {
            *out += column->valueAt(row).toString();
          }));
    }
  }
  return absl::StrJoin(rows, ";");
}

std::string errorOf(absl::FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string firstDifference(const Values& actual, const Values& expected) {
  for (size_t i = 0; i < std::min(actual.size(), expected.size()); ++i) {
    if (actual[i] == expected[i]) continue;
    return fmt::format("row {} is {}, not {}", i, actual[i].sql(), expected[i].sql());
  }
  if (actual.size() == expected.size()) return "";
  return fmt::format("{} rows, not {}", actual.size(), expected.size());
}

}  // namespace cerium::parquet
