#include "sources/parquet/schema_converter.h"

#include <arrow/util/key_value_metadata.h>
#include <fmt/format.h>
#include <parquet/metadata.h>
#include <parquet/schema.h>

#include "sources/parquet/byte_reader.h"
#include "sources/parquet/field_finder.h"
#include "sources/parquet/parquet_errors.h"
#include "sources/parquet/spark_schema.h"
#include "sources/rebase.h"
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

/// As for other readers, an annotation from a later version of the format counts as none.
Annotation annotationOf(const LogicalType& logical) {
  if (logical.is_none() || !logical.is_valid()) return Annotation::kNone;
  if (logical.is_decimal()) return Annotation::kDecimal;
  if (logical.is_time()) return Annotation::kTime;
  if (logical.is_UUID()) return Annotation::kUuid;
  if (logical.is_float16()) return Annotation::kFloat16;
  return logical.is_null() ? Annotation::kUnknown : Annotation::kOther;
}

TimeUnit timeUnitOf(const LogicalType& logical) {
  LogicalType::TimeUnit::unit unit = LogicalType::TimeUnit::MICROS;
  if (logical.is_timestamp()) {
    unit = static_cast<const ::parquet::TimestampLogicalType&>(logical).time_unit();
  } else if (logical.is_time()) {
    unit = static_cast<const ::parquet::TimeLogicalType&>(logical).time_unit();
  }
  if (unit == LogicalType::TimeUnit::MILLIS) return TimeUnit::kMillis;
  return unit == LogicalType::TimeUnit::NANOS ? TimeUnit::kNanos : TimeUnit::kMicros;
}

DataType primitiveType(const PrimitiveNode& node) {
  const LogicalType& logical = *node.logical_type();
  if (annotationOf(logical) == Annotation::kNone || logical.is_null() || logical.is_BSON()) {
    return plainTypeOf(static_cast<PhysicalType>(node.physical_type()));
  }
  if (logical.is_string() || logical.is_enum() || logical.is_JSON() || logical.is_UUID()) {
    return kStringType;
  }
  if (logical.is_float16()) return kFloatType;
  if (logical.is_date()) return kDateType;
  if (logical.is_int()) return integerType(static_cast<const ::parquet::IntLogicalType&>(logical));
  if (logical.is_decimal()) {
    const auto& decimal = static_cast<const ::parquet::DecimalLogicalType&>(logical);
    return DataType::decimal(decimal.precision(), decimal.scale());
  }
  if (logical.is_timestamp()) {
    const auto& timestamp = static_cast<const ::parquet::TimestampLogicalType&>(logical);
    return timestamp.is_adjusted_to_utc() ? kTimestampType : kTimestampNtzType;
  }
  if (logical.is_time()) {
    return DataType::time(timeUnitOf(logical) == TimeUnit::kMillis ? 3 : kMaxTimePrecision);
  }
  if (logical.is_interval()) throw errors::parquetTypeNotSupported(node.name(), describe(node));
  throw errors::illegalParquetType(node.name(), describe(node));
}

size_t countLeaves(const Node& node) {
  if (node.is_primitive()) return 1;
  const auto& group = static_cast<const GroupNode&>(node);
  size_t count = 0;
  for (int i = 0; i < group.field_count(); ++i) count += countLeaves(*group.field(i));
  return count;
}

std::optional<std::string> noteOf(const ::parquet::FileMetaData& file, std::string_view key) {
  const auto& entries = file.key_value_metadata();
  const int index = entries ? entries->FindKey(key) : -1;
  return index < 0 ? std::nullopt : std::optional(entries->value(index));
}

LeafColumn convertLeaf(const ::parquet::ColumnDescriptor& column) {
  const LogicalType& logical = *column.logical_type();
  const std::array widths = {1, 4, 8, 12, 4, 8, 0, column.type_length()};
  checkFormat(static_cast<size_t>(column.physical_type()) < widths.size(), "a type is unknown");
  LeafColumn leaf{.physicalType = static_cast<PhysicalType>(column.physical_type()),
                  .width = static_cast<uint32_t>(widths.at(column.physical_type())),
                  .maxDefinition = static_cast<uint8_t>(column.max_definition_level()),
                  .maxRepetition = static_cast<uint8_t>(column.max_repetition_level()),
                  .isNested = column.max_repetition_level() > 0 ||
                              column.schema_node()->parent()->parent() != nullptr};
  checkFormat(column.max_definition_level() == leaf.maxDefinition, "a column is nested too deeply");
  leaf.isUnsigned =
      logical.is_int() && !static_cast<const ::parquet::IntLogicalType&>(logical).is_signed();
  leaf.annotation = annotationOf(logical);
  leaf.timeUnit = timeUnitOf(logical);
  const bool isInt96 = leaf.physicalType == PhysicalType::kInt96;
  // Before files stated their sort orders, writers compared all numbers and bytes as signed.
  const bool statesOrder =
      column.column_order().get_order() == ::parquet::ColumnOrder::TYPE_DEFINED_ORDER;
  const bool isSignedNumber = leaf.physicalType < PhysicalType::kByteArray && !leaf.isUnsigned;
  leaf.hasOrderedBounds = !isInt96 && logical.is_valid() && (statesOrder || isSignedNumber);
  return leaf;
}

/// The only child of a list or a map, which repeats.
const Node& repeatedChild(const GroupNode& group) {
  if (group.field_count() != 1 || !group.field(0)->is_repeated()) {
    throw errors::illegalParquetType(group.name(), "a list or map without one repeated field");
  }
  return *group.field(0);
}

/// The node that wraps a list's element. Null in older layouts, where the repeated node is the
/// element itself.
const GroupNode* elementWrapper(const GroupNode& list) {
  const Node& repeated = repeatedChild(list);
  if (!repeated.is_group() || repeated.name() == "array" ||
      repeated.name() == list.name() + "_tuple") {
    return nullptr;
  }
  const auto& group = static_cast<const GroupNode&>(repeated);
  return group.field_count() == 1 ? &group : nullptr;
}

/// Gives a nested field the type that its children make.
void setNestedType(FileField& field, TypeKind kind) {
  Schema parts;
  for (const FileField& child : field.children) {
    parts.push_back({child.name, child.type});
    if (!field.typeError) field.typeError = child.typeError;
  }
  field.type = nestedTypeOf(kind, std::move(parts));
}

/// Whether the group has the two parts of a variant.
bool hasVariantParts(const GroupNode& group) {
  const auto hasLeaf = [&](const std::string& name) {
    const int index = group.FieldIndex(name);
    return index >= 0 && group.field(index)->is_primitive();
  };
  return hasLeaf("metadata") && hasLeaf("value");
}

/// Walks the schema, and so meets the leaves in their order.
class FieldConverter {
 public:
  /// `sparkTypes` has one for each variant and for each leaf outside them, or none.
  explicit FieldConverter(std::vector<std::optional<DataType>> sparkTypes)
      : sparkTypes_(std::move(sparkTypes)) {}

  /// `definition` is the level at which the group is there.
  std::vector<FileField> convertFields(const GroupNode& group, int definition) {
    std::vector<FileField> fields;
    for (int i = 0; i < group.field_count(); ++i) {
      fields.push_back(convertField(*group.field(i), definition));
    }
    return fields;
  }

 private:
  FileField startField(const Node& node, int definition) const {
    return {.name = node.name(),
            .parquetType = describe(node),
            .leaf = nextLeaf_,
            .definition = static_cast<uint8_t>(definition),
            .isGroup = node.is_group(),
            .id = node.field_id() < 0 ? std::nullopt : std::optional(node.field_id())};
  }

  /// A repeated node outside a list or a map is an array by itself.
  FileField convertField(const Node& node, int definition) {
    if (!node.is_repeated()) return convertValue(node, definition + (node.is_optional() ? 1 : 0));
    FileField array = startField(node, definition);
    array.children.push_back(convertValue(node, definition + 1));
    setNestedType(array, TypeKind::kArray);
    return array;
  }

  /// One occurrence of the node.
  FileField convertValue(const Node& node, int definition) {
    FileField field = startField(node, definition);
    try {
      if (node.is_primitive()) {
        field.type = refine(primitiveType(static_cast<const PrimitiveNode&>(node)));
      } else {
        convertGroup(static_cast<const GroupNode&>(node), field);
      }
    } catch (const Error& error) {
      field.typeError = error;
    }
    nextLeaf_ = field.leaf + countLeaves(node);
    return field;
  }

  void convertGroup(const GroupNode& group, FileField& field) {
    const LogicalType& logical = *group.logical_type();
    // Spark 4.0 tells only in its own schema that a group is a variant.
    if (logical.is_variant() || (nextSparkType() == kVariantType && hasVariantParts(group))) {
      convertVariant(group, field);
    } else if (logical.is_list()) {
      const GroupNode* wrapper = elementWrapper(group);
      field.children.push_back(wrapper ? convertField(*wrapper->field(0), field.definition + 1)
                                       : convertValue(*group.field(0), field.definition + 1));
      setNestedType(field, TypeKind::kArray);
    } else if (logical.is_map()) {
      const Node& entry = repeatedChild(group);
      if (!entry.is_group() || static_cast<const GroupNode&>(entry).field_count() != 2) {
        throw errors::illegalParquetType(group.name(), "a map without a key and a value");
      }
      field.children = convertFields(static_cast<const GroupNode&>(entry), field.definition + 1);
      setNestedType(field, TypeKind::kMap);
    } else {
      field.children = convertFields(group, field.definition);
      setNestedType(field, TypeKind::kStruct);
    }
  }

  void convertVariant(const GroupNode& group, FileField& field) {
    FieldConverter parts({});
    parts.nextLeaf_ = nextLeaf_;
    field.children = parts.convertFields(group, field.definition);
    setNestedType(field, TypeKind::kStruct);
    field.type = kVariantType;
    numUntypedLeaves_ += countLeaves(group) - 1;
  }

  std::optional<DataType> nextSparkType() const {
    const size_t index = nextLeaf_ - numUntypedLeaves_;
    return index < sparkTypes_.size() ? sparkTypes_[index] : std::nullopt;
  }

  /// The type that Spark's schema gives the next leaf, if that fits what is stored.
  DataType refine(const DataType& stored) const {
    const DataType type = nextSparkType().value_or(stored);
    const bool fits = type == kNullType || type.kind() == stored.kind() ||
                      (stored.isIntegral() && stored.storage() == type.storage());
    return fits ? type : stored;
  }

  std::vector<std::optional<DataType>> sparkTypes_;
  size_t nextLeaf_ = 0;
  /// The leaves so far that Spark's schema does not list: all but the first of each variant.
  size_t numUntypedLeaves_ = 0;
};

}  // namespace

void convertSchema(const ::parquet::FileMetaData& metadata, Footer& footer) {
  const ::parquet::SchemaDescriptor& schema = *metadata.schema();
  for (int i = 0; i < schema.num_columns(); ++i) {
    footer.leaves.push_back(convertLeaf(*schema.Column(i)));
  }
  for (const std::string_view key :
       {kSparkVersionKey, kLegacyDateTimeKey, kLegacyInt96Key, kRebaseTimeZoneKey}) {
    if (auto note = noteOf(metadata, key)) footer.calendarNotes[key] = *std::move(note);
  }
  footer.hasUtcInt96 = metadata.created_by().starts_with("parquet-mr") ||
                       footer.calendarNotes.contains(kSparkVersionKey);
  const std::optional<std::string> sparkSchema = noteOf(metadata, kSparkSchemaKey);
  footer.hasSparkSchema = sparkSchema.has_value();
  if (sparkSchema) footer.sparkFields = fieldsWithMetadata(*sparkSchema);
  std::vector<std::optional<DataType>> sparkTypes = sparkOnlyTypes(sparkSchema.value_or(""));
  if (sparkTypes.size() != footer.leaves.size() &&
      !std::ranges::contains(sparkTypes, std::optional(kVariantType))) {
    sparkTypes.clear();
  }
  footer.fields = FieldConverter(std::move(sparkTypes)).convertFields(*schema.group_node(), 0);
  footer.hasFieldIds = haveFieldIds(footer.fields);
}

DataType plainTypeOf(PhysicalType type) {
  const std::array types = {kBooleanType, kIntegerType, kLongType,   kTimestampType,
                            kFloatType,   kDoubleType,  kBinaryType, kBinaryType};
  return types.at(std::to_underlying(type));
}

}  // namespace cerium::parquet
