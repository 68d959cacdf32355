#include "sources/parquet/schema_converter.h"

#include <arrow/util/key_value_metadata.h>
#include <fmt/format.h>
#include <parquet/metadata.h>
#include <parquet/schema.h>

#include "sources/parquet/byte_reader.h"
#include "sources/source_errors.h"

namespace cerium::parquet {
namespace {

using ::parquet::LogicalType;
using ::parquet::schema::GroupNode;
using ::parquet::schema::Node;
using ::parquet::schema::PrimitiveNode;

std::string describe(const Node& node) {
  if (node.is_group()) return "a group";
  const std::string physical =
      ::parquet::TypeToString(static_cast<const PrimitiveNode&>(node).physical_type());
  const LogicalType& logical = *node.logical_type();
  return logical.is_none() ? physical : fmt::format("{} ({})", physical, logical.ToString());
}

DataType integerType(const ::parquet::IntLogicalType& type) {
  switch (type.is_signed() ? type.bit_width() : 2 * type.bit_width()) {
    case 8:
      return kByteType;
    case 16:
      return kShortType;
    case 32:
      return kIntegerType;
    case 64:
      return kLongType;
    default:
      return DataType::decimal(20, 0);
  }
}

DataType primitiveType(const PrimitiveNode& node) {
  const LogicalType& logical = *node.logical_type();
  if (logical.is_none() || logical.is_null() || logical.is_BSON()) {
    const std::array types = {kBooleanType, kIntegerType, kLongType,   kTimestampType,
                              kFloatType,   kDoubleType,  kBinaryType, kBinaryType};
    return types.at(node.physical_type());
  }
  if (logical.is_string() || logical.is_enum() || logical.is_JSON()) return kStringType;
  if (logical.is_date()) return kDateType;
  if (logical.is_int()) return integerType(static_cast<const ::parquet::IntLogicalType&>(logical));
  if (logical.is_decimal()) {
    const auto& decimal = static_cast<const ::parquet::DecimalLogicalType&>(logical);
    return DataType::decimal(decimal.precision(), decimal.scale());
  }
  if (logical.is_timestamp()) {
    const auto& timestamp = static_cast<const ::parquet::TimestampLogicalType&>(logical);
    if (timestamp.time_unit() != LogicalType::TimeUnit::NANOS) {
      return timestamp.is_adjusted_to_utc() ? kTimestampType : kTimestampNtzType;
    }
  }
  throw errors::illegalParquetType(node.name(), describe(node));
}

DataType fieldType(const Node& node);
DataType valueType(const Node& node);

/// The only child of a list or a map, which repeats.
const Node& repeatedChild(const GroupNode& group) {
  if (group.field_count() != 1 || !group.field(0)->is_repeated()) {
    throw errors::illegalParquetType(group.name(), "a list or map without one repeated field");
  }
  return *group.field(0);
}

/// In older layouts the repeated node is itself the element. In the standard one it wraps it.
DataType listType(const GroupNode& list) {
  const Node& repeated = repeatedChild(list);
  if (repeated.is_group() && repeated.name() != "array" &&
      repeated.name() != list.name() + "_tuple") {
    const auto& wrapper = static_cast<const GroupNode&>(repeated);
    if (wrapper.field_count() == 1) return DataType::array(fieldType(*wrapper.field(0)));
  }
  return DataType::array(valueType(repeated));
}

DataType structType(const GroupNode& group) {
  Schema fields;
  for (int i = 0; i < group.field_count(); ++i) {
    fields.push_back({group.field(i)->name(), fieldType(*group.field(i))});
  }
  return DataType::structOf(std::move(fields));
}

DataType mapType(const GroupNode& map) {
  const Node& repeated = repeatedChild(map);
  const DataType entry =
      repeated.is_group() ? structType(static_cast<const GroupNode&>(repeated)) : kNullType;
  if (entry.fields().size() != 2) {
    throw errors::illegalParquetType(map.name(), "a map without a key and a value");
  }
  return DataType::map(entry.fields()[0].type, entry.fields()[1].type);
}

/// The type of one occurrence of the node.
DataType valueType(const Node& node) {
  if (node.is_primitive()) return primitiveType(static_cast<const PrimitiveNode&>(node));
  const auto& group = static_cast<const GroupNode&>(node);
  if (node.logical_type()->is_list()) return listType(group);
  if (node.logical_type()->is_map()) return mapType(group);
  if (node.logical_type()->is_variant()) throw errors::notImplemented("the VARIANT type");
  return structType(group);
}

DataType fieldType(const Node& node) {
  return node.is_repeated() ? DataType::array(valueType(node)) : valueType(node);
}

size_t countLeaves(const Node& node) {
  if (node.is_primitive()) return 1;
  const auto& group = static_cast<const GroupNode&>(node);
  size_t count = 0;
  for (int i = 0; i < group.field_count(); ++i) count += countLeaves(*group.field(i));
  return count;
}

/// What Spark notes in the files that it writes.
class SparkMetadata {
 public:
  explicit SparkMetadata(const ::parquet::FileMetaData& file)
      : entries_(file.key_value_metadata()) {}

  bool hasLegacyCalendar(bool isInt96) const {
    const std::optional<std::string> version = get("org.apache.spark.version");
    if (!version) return false;
    return isInt96 ? *version < "3.1.0" || get("org.apache.spark.legacyINT96")
                   : *version < "3.0.0" || get("org.apache.spark.legacyDateTime");
  }

  bool isWrittenInUtc() const {
    constexpr std::array kNames = {"UTC", "Etc/UTC", "GMT", "Z"};
    return std::ranges::contains(kNames, get("org.apache.spark.timeZone").value_or(""));
  }

  /// Parquet's own schema shows an interval as a plain integer. Spark's, in JSON, has its type.
  std::optional<DataType> intervalType(const std::string& column, const DataType& stored) const {
    if (!schema_.contains("interval ")) return std::nullopt;
    const bool isYearMonth = stored.is(TypeKind::kInteger);
    const int first = std::to_underlying(isYearMonth ? IntervalField::kYear : IntervalField::kDay);
    const int last =
        std::to_underlying(isYearMonth ? IntervalField::kMonth : IntervalField::kSecond);
    const auto make = isYearMonth ? DataType::yearMonthInterval : DataType::dayTimeInterval;
    for (int start = first; start <= last; ++start) {
      for (int end = start; end <= last; ++end) {
        DataType type = make(static_cast<IntervalField>(start), static_cast<IntervalField>(end));
        if (schema_.contains(
                fmt::format(R"("name":"{}","type":"{}")", column, type.simpleString()))) {
          return type;
        }
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string> get(const std::string& key) const {
    const int index = entries_ ? entries_->FindKey(key) : -1;
    return index < 0 ? std::nullopt : std::optional(entries_->value(index));
  }

  std::shared_ptr<const ::arrow::KeyValueMetadata> entries_;
  std::string schema_ = get("org.apache.spark.sql.parquet.row.metadata").value_or("");
};

LeafColumn convertLeaf(const ::parquet::ColumnDescriptor& column, const SparkMetadata& spark) {
  const LogicalType& logical = *column.logical_type();
  const std::array widths = {1, 4, 8, 12, 4, 8, 0, column.type_length()};
  checkFormat(static_cast<size_t>(column.physical_type()) < widths.size(), "a type is unknown");
  LeafColumn leaf{.physicalType = static_cast<PhysicalType>(column.physical_type()),
                  .width = static_cast<uint32_t>(widths.at(column.physical_type())),
                  .isOptional = column.max_definition_level() > 0};
  leaf.isUnsigned =
      logical.is_int() && !static_cast<const ::parquet::IntLogicalType&>(logical).is_signed();
  leaf.isMillis = logical.is_timestamp() &&
                  static_cast<const ::parquet::TimestampLogicalType&>(logical).time_unit() ==
                      LogicalType::TimeUnit::MILLIS;
  const bool isInt96 = leaf.physicalType == PhysicalType::kInt96;
  leaf.hasLegacyCalendar = spark.hasLegacyCalendar(isInt96);
  leaf.isWrittenInUtc = spark.isWrittenInUtc();
  // Before files stated their sort orders, writers compared all numbers and bytes as signed.
  const bool statesOrder =
      column.column_order().get_order() == ::parquet::ColumnOrder::TYPE_DEFINED_ORDER;
  const bool isSignedNumber = leaf.physicalType < PhysicalType::kByteArray && !leaf.isUnsigned;
  leaf.hasOrderedBounds = !isInt96 && (statesOrder || isSignedNumber);
  return leaf;
}

FileField convertField(const Node& node, size_t leaf, const SparkMetadata& spark) {
  FileField field{.name = node.name(), .parquetType = describe(node), .leaf = leaf};
  try {
    field.type = fieldType(node);
    if (field.type == kIntegerType || field.type == kLongType) {
      field.type = spark.intervalType(field.name, field.type).value_or(field.type);
    }
  } catch (const Error& error) {
    field.typeError = error;
  }
  return field;
}

}  // namespace

void convertSchema(const ::parquet::FileMetaData& metadata, Footer& footer) {
  const ::parquet::SchemaDescriptor& schema = *metadata.schema();
  const SparkMetadata spark(metadata);
  for (int i = 0; i < schema.num_columns(); ++i) {
    footer.leaves.push_back(convertLeaf(*schema.Column(i), spark));
  }
  size_t leaf = 0;
  for (int i = 0; i < schema.group_node()->field_count(); ++i) {
    const Node& node = *schema.group_node()->field(i);
    footer.fields.push_back(convertField(node, leaf, spark));
    leaf += countLeaves(node);
  }
}

}  // namespace cerium::parquet
