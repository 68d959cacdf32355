#include "sources/parquet/footer_writer.h"

#include <arrow/io/interfaces.h>
#include <arrow/result.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/file_writer.h>
#include <parquet/metadata.h>
#include <parquet/page_index.h>
#include <parquet/schema.h>
#include <parquet/size_statistics.h>
#include <parquet/statistics.h>

#include "sources/parquet/leaf_writer.h"
#include "sources/parquet/spark_schema.h"
#include "sources/source_errors.h"
#include "vector/variant_parts.h"

namespace cerium::parquet {

struct FooterTemplate {
  ::parquet::SchemaDescriptor schema;
  std::shared_ptr<::parquet::WriterProperties> properties;
  std::shared_ptr<const ::arrow::KeyValueMetadata> metadata;
};

namespace {

using ::parquet::LogicalType;
using ::parquet::Repetition;
using ::parquet::schema::GroupNode;
using ::parquet::schema::NodePtr;
using ::parquet::schema::NodeVector;
using ::parquet::schema::PrimitiveNode;

constexpr int kNoFieldId = -1;

/// Makes the nodes of one column.
class NodeMaker {
 public:
  NodeMaker(const StructField& column, const WriteOptions& options)
      : column_(column), options_(options) {}

  NodePtr make(const StructField& field, const FieldMapping& mapping) const {
    return make(mapping.names.empty() ? field.name : mapping.names.front(), field, mapping);
  }

 private:
  NodePtr make(const std::string& name, const StructField& field,
               const FieldMapping& mapping) const {
    const DataType& type = field.type;
    const auto repetition = field.nullable ? Repetition::OPTIONAL : Repetition::REQUIRED;
    const int id = mapping.id.value_or(kNoFieldId);
    if (type.is(TypeKind::kVariant)) {
      return GroupNode::Make(name, repetition, makeVariantParts(),
                             options_.annotatesVariants ? LogicalType::Variant() : nullptr, id);
    }
    if (type.is(TypeKind::kStruct)) {
      return GroupNode::Make(name, repetition, makeFields(type, mapping), nullptr, id);
    }
    if (type.is(TypeKind::kArray)) {
      return GroupNode::Make(name, repetition, {makeElements(type, mapping)}, LogicalType::List(),
                             id);
    }
    if (type.is(TypeKind::kMap)) {
      return GroupNode::Make(name, repetition, {makeEntries(type, mapping)}, LogicalType::Map(),
                             id);
    }
    if (mapping.fixedLength > 0) {
      return PrimitiveNode::Make(name, repetition,
                                 type.isString() ? LogicalType::UUID() : LogicalType::None(),
                                 ::parquet::Type::FIXED_LEN_BYTE_ARRAY, mapping.fixedLength, id);
    }
    const std::optional<StoredType> stored = storedTypeOf(type, options_);
    if (!stored) throw errors::unsupportedTypeForFormat("Parquet", column_);
    return PrimitiveNode::Make(name, repetition, annotationOf(type),
                               static_cast<::parquet::Type::type>(stored->physicalType),
                               stored->width, id);
  }

  NodeVector makeVariantParts() const {
    NodeVector nodes;
    for (const StructField& part : variantPartFields()) {
      nodes.push_back(make({part.name, part.type, false}, {}));
    }
    return nodes;
  }

  NodeVector makeFields(const DataType& type, const FieldMapping& mapping) const {
    if (type.fields().empty()) throw errors::emptySchemaNotSupported("Parquet");
    NodeVector nodes;
    for (const StructField& field : type.fields()) {
      nodes.push_back(make(field, mapping.children.at(nodes.size())));
    }
    return nodes;
  }

  NodePtr makeElements(const DataType& array, const FieldMapping& mapping) const {
    const bool isLegacy = options_.isLegacyFormat;
    return GroupNode::Make(
        isLegacy ? "bag" : "list", Repetition::REPEATED,
        {make(isLegacy ? "array" : "element", array.fields()[0], mapping.children.at(0))});
  }

  NodePtr makeEntries(const DataType& map, const FieldMapping& mapping) const {
    return GroupNode::Make("key_value", Repetition::REPEATED,
                           {make("key", map.fields()[0], mapping.children.at(0)),
                            make("value", map.fields()[1], mapping.children.at(1))},
                           options_.isLegacyFormat ? ::parquet::ConvertedType::MAP_KEY_VALUE
                                                   : ::parquet::ConvertedType::NONE);
  }

  std::shared_ptr<const LogicalType> annotationOf(const DataType& type) const {
    using Unit = LogicalType::TimeUnit;
    switch (type.kind()) {
      case TypeKind::kNull:
        return LogicalType::Null();
      case TypeKind::kByte:
        return LogicalType::Int(8, true);
      case TypeKind::kShort:
        return LogicalType::Int(16, true);
      case TypeKind::kDecimal:
        return LogicalType::Decimal(type.precision(), type.scale());
      case TypeKind::kString:
        return LogicalType::String();
      case TypeKind::kDate:
        return LogicalType::Date();
      case TypeKind::kTimestamp:
        if (options_.timestamps == TimestampLayout::kInt96) return LogicalType::None();
        return LogicalType::Timestamp(
            true, options_.timestamps == TimestampLayout::kMillis ? Unit::MILLIS : Unit::MICROS);
      case TypeKind::kTimestampNtz:
        return LogicalType::Timestamp(false, Unit::MICROS);
      case TypeKind::kTime:
        return LogicalType::Time(false, Unit::MICROS);
      default:
        return LogicalType::None();
    }
  }

  const StructField& column_;
  const WriteOptions& options_;
};

/// Spark takes the columns' types and the calendar from these.
std::shared_ptr<const ::arrow::KeyValueMetadata> sparkMetadataOf(const Schema& schema,
                                                                 const WriteOptions& options) {
  const auto metadata = std::make_shared<::arrow::KeyValueMetadata>();
  const auto add = [&](std::string_view key, std::string_view value) {
    metadata->Append(std::string(key), std::string(value));
  };
  add(kSparkVersionKey, kWrittenSparkVersion);
  if (options.notesSparkSchema) add(kSparkSchemaKey, toSparkJson(DataType::structOf(schema)));
  const bool hasLegacyDatetimes = options.datetimeRebase.mode == RebaseMode::kLegacy;
  const bool hasLegacyInt96 = options.int96Rebase.mode == RebaseMode::kLegacy;
  if (hasLegacyDatetimes) add(kLegacyDateTimeKey, "");
  if (hasLegacyInt96) add(kLegacyInt96Key, "");
  if (hasLegacyDatetimes || hasLegacyInt96) add(kRebaseTimeZoneKey, options.timeZone);
  return metadata;
}

::parquet::EncodedStatistics libraryStatisticsOf(const EncodedStatistics& statistics,
                                                 size_t numEntries,
                                                 const ::parquet::ColumnDescriptor& column) {
  ::parquet::EncodedStatistics converted;
  converted.set_null_count(*statistics.nullCount);
  converted.all_null_value = std::cmp_equal(*statistics.nullCount, numEntries);
  if (statistics.bounds) {
    converted.set_min(statistics.bounds->first).set_max(statistics.bounds->second);
  }
  // It fills the older fields too, whose readers compare all bytes as signed.
  converted.set_is_signed(column.physical_type() < ::parquet::Type::BYTE_ARRAY);
  return converted;
}

void describeChunk(const EncodedChunk& chunk, int64_t offset,
                   ::parquet::ColumnChunkMetaDataBuilder& metadata) {
  using ::parquet::Encoding;
  std::map<Encoding::type, int32_t> numDictionaryPages;
  if (chunk.hasDictionary) numDictionaryPages[Encoding::PLAIN] = 1;
  const std::map<Encoding::type, int32_t> numDataPages = {
      {chunk.hasDictionary ? Encoding::RLE_DICTIONARY : Encoding::PLAIN, chunk.dataPages.size()}};
  metadata.SetStatistics(
      libraryStatisticsOf(chunk.statistics, chunk.numEntries, *metadata.descr()));
  metadata.Finish(chunk.numEntries, chunk.hasDictionary ? offset : 0, /*index_page_offset=*/-1,
                  offset + chunk.dataPages.front().range.offset, chunk.bytes.size(),
                  chunk.uncompressedSize, chunk.hasDictionary, /*dictionary_fallback=*/false,
                  numDictionaryPages, numDataPages);
}

/// The library drops the column index of a chunk in which a page with values has no bounds.
void indexPages(const EncodedChunk& chunk, int64_t offset, int leaf,
                const ::parquet::ColumnDescriptor& column, ::parquet::PageIndexBuilder& index) {
  ::parquet::ColumnIndexBuilder& values = *index.GetColumnIndexBuilder(leaf);
  ::parquet::OffsetIndexBuilder& offsets = *index.GetOffsetIndexBuilder(leaf);
  for (const EncodedPage& page : chunk.dataPages) {
    values.AddPage(libraryStatisticsOf(page.statistics, page.numEntries, column), {});
    offsets.AddPage(page.range.offset, page.range.size, page.firstRow);
  }
  values.Finish();
  offsets.Finish(offset);
}

/// Gathers the end of a file.
class TailStream final : public ::arrow::io::OutputStream {
 public:
  TailStream(uint64_t offset, ByteWriter& bytes) : offset_(offset), bytes_(bytes) {}

  ::arrow::Status Write(const void* data, int64_t size) override {
    bytes_.append({static_cast<const uint8_t*>(data), static_cast<size_t>(size)});
    return ::arrow::Status::OK();
  }
  ::arrow::Result<int64_t> Tell() const override { return offset_ + bytes_.size(); }
  ::arrow::Status Close() override { return ::arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  uint64_t offset_;
  ByteWriter& bytes_;
};

}  // namespace

std::shared_ptr<const FooterTemplate> makeFooterTemplate(const FileSchema& schema,
                                                         const WriteOptions& options) {
  if (schema.schema.empty()) throw errors::emptySchemaNotSupported("Parquet");
  NodeVector nodes;
  for (const StructField& column : schema.schema) {
    nodes.push_back(NodeMaker(column, options).make(column, schema.mappings.at(nodes.size())));
  }
  const auto common = std::make_shared<FooterTemplate>();
  common->schema.Init(GroupNode::Make("spark_schema", Repetition::REQUIRED, nodes));
  for (int i = 0; i < common->schema.num_columns(); ++i) {
    if (common->schema.Column(i)->max_definition_level() > UINT8_MAX) {
      throw errors::notImplemented("a Parquet column with more than 255 levels");
    }
  }
  common->properties = ::parquet::WriterProperties::Builder()
                           .compression(static_cast<::arrow::Compression::type>(
                               libraryNumberOf(options.pages.codec)))
                           ->build();
  common->metadata = sparkMetadataOf(schema.schema, options);
  return common;
}

struct FooterWriter::Builders {
  std::unique_ptr<::parquet::FileMetaDataBuilder> metadata;
  std::unique_ptr<::parquet::PageIndexBuilder> index;
};

FooterWriter::FooterWriter(const FooterTemplate& common)
    : common_(common),
      builders_(std::make_unique<Builders>(
          ::parquet::FileMetaDataBuilder::Make(&common.schema, common.properties),
          ::parquet::PageIndexBuilder::Make(&common.schema))) {}

FooterWriter::~FooterWriter() = default;

void FooterWriter::addRowGroup(Row numRows, std::span<const EncodedChunk> chunks, uint64_t offset) {
  ::parquet::RowGroupMetaDataBuilder& group = *builders_->metadata->AppendRowGroup();
  builders_->index->AppendRowGroup();
  size_t uncompressedSize = 0;
  for (int leaf = 0; leaf < std::ssize(chunks); ++leaf) {
    const EncodedChunk& chunk = chunks[leaf];
    describeChunk(chunk, offset, *group.NextColumnChunk());
    indexPages(chunk, offset, leaf, *common_.schema.Column(leaf), *builders_->index);
    offset += chunk.bytes.size();
    uncompressedSize += chunk.uncompressedSize;
  }
  group.set_num_rows(numRows);
  group.Finish(uncompressedSize);
}

ByteWriter FooterWriter::finish(uint64_t offset) {
  ByteWriter bytes;
  TailStream tail(offset, bytes);
  builders_->index->Finish();
  const auto [columnIndexes, offsetIndexes] = builders_->index->WriteTo(&tail);
  builders_->metadata->SetIndexLocations(::parquet::IndexKind::kColumnIndex, columnIndexes);
  builders_->metadata->SetIndexLocations(::parquet::IndexKind::kOffsetIndex, offsetIndexes);
  ::parquet::WriteFileMetaData(*builders_->metadata->Finish(common_.metadata), &tail);
  return bytes;
}

}  // namespace cerium::parquet
