#include "sources/table_model.h"

#include <fmt/format.h>

#include <cmath>

#include "sources/table/uuid.h"
#include "types/calendar.h"

namespace cerium {
namespace {

Int128 powerOfTen(int exponent) { return exponent == 0 ? 1 : 10 * powerOfTen(exponent - 1); }

int scaleOf(const DataType& type) { return type.isDecimal() ? type.scale() : 0; }

Value widenValue(const Value& value, const DataType& to) {
  const DataType& from = value.type();
  if (from == to) return value;
  if (from.isFloatingPoint()) return Value::ofDouble(value.asDouble());
  if (to == kDoubleType) return Value::ofDouble(static_cast<double>(value.asInt64()));
  const Int128 factor = from == kDateType ? kMicrosPerDay : powerOfTen(scaleOf(to) - scaleOf(from));
  return Value::ofInteger(to, value.asInt128() * factor);
}

}  // namespace

FileSchemaPtr ModelField::asSchema() const {
  return std::make_shared<FileSchema>(field.type.fields(), mapping.children);
}

ModelField partOf(const ModelField& parent, size_t index) {
  return {parent.field.type.fields()[index], parent.mapping.children[index]};
}

ModelField TableGenerator::named(DataType type, std::vector<FieldMapping> children) {
  const int32_t id = nextId_++;
  return {{fmt::format("c{}", id), std::move(type), below(4) != 0},
          {.id = id, .names = {fmt::format("stored{}", id)}, .children = std::move(children)}};
}

ModelField TableGenerator::nested(TypeKind kind, std::vector<ModelField> parts) {
  Schema fields;
  std::vector<FieldMapping> mappings;
  for (const ModelField& part : parts) {
    fields.push_back(part.field);
    mappings.push_back(part.mapping);
  }
  if (kind == TypeKind::kStruct) return named(DataType::structOf(fields), mappings);
  return named(kind == TypeKind::kArray
                   ? DataType::array(fields[0].type, fields[0].nullable)
                   : DataType::map(fields[0].type, fields[1].type, fields[1].nullable),
               mappings);
}

ModelField TableGenerator::field(int depth) {
  switch (depth < 3 ? below(12) : 11) {
    case 0:
      return nested(TypeKind::kArray, {field(depth + 1)});
    case 1:
      return nested(TypeKind::kMap, {named(kIntegerType), field(depth + 1)});
    case 2:
    case 3:
      return nested(TypeKind::kStruct, {field(depth + 1), field(depth + 1)});
    case 4: {
      ModelField fixed = named(oneOf<DataType>({kStringType, kBinaryType}));
      fixed.mapping.fixedLength = fixed.field.type.isString() ? Uuid::kSize : oneOf<int>({3, 20});
      return fixed;
    }
    default:
      return named(oneOf<DataType>({kBooleanType, kByteType, kShortType, kIntegerType, kLongType,
                                    kFloatType, kDoubleType, DataType::decimal(5, 2),
                                    DataType::decimal(15, 2), DataType::decimal(30, 4), kStringType,
                                    kBinaryType, kDateType, kTimestampType, kTimestampNtzType}));
  }
}

ModelField TableGenerator::table() {
  std::vector<ModelField> columns = {named(kLongType)};
  for (int i = 0; i < 4; ++i) columns.push_back(field(0));
  ModelField table = nested(TypeKind::kStruct, columns);
  table.field.nullable = false;
  return table;
}

Value TableGenerator::value(const ModelField& field) {
  const DataType& type = field.field.type;
  if (field.field.nullable && below(6) == 0) return Value::null(type);
  if (type.isNested()) {
    Values parts;
    for (int64_t count = type.is(TypeKind::kStruct) ? 1 : below(3); count > 0; --count) {
      for (size_t i = 0; i < type.fields().size(); ++i) parts.push_back(value(partOf(field, i)));
    }
    return Value::ofNested(type, parts);
  }
  const int64_t number = below(41) - 20;
  if (type.isFloatingPoint()) {
    return Value::ofFloating(type, oneOf<double>({number / 4.0, 0.0, -0.0, std::nan("")}));
  }
  if (type.storage() != Storage::kString) {
    return Value::ofInteger(type, type == kBooleanType ? number & 1 : number);
  }
  const uint32_t length = field.mapping.fixedLength;
  const std::string bytes(
      length > 0 ? length : oneOf<int>({0, 2, 30}),
      static_cast<char>(type.isString() && length == 0 ? 'U' + number : number));
  return Value::ofBytes(type,
                        type.isString() && length > 0 ? Uuid::fromBytes(bytes)->toString() : bytes);
}

DataType TableGenerator::widen(const DataType& type) {
  if (type.isDecimal()) return DataType::decimal(type.precision() + 5, type.scale() + below(2));
  if (type == kLongType) return DataType::decimal(22, 2);
  if (type.isIntegral()) {
    return oneOf<DataType>({kIntegerType, kLongType, kDoubleType, DataType::decimal(12, 1)});
  }
  if (type == kFloatType) return kDoubleType;
  return type == kDateType ? kTimestampNtzType : type;
}

ModelField TableGenerator::evolve(const ModelField& before, bool isTable) {
  const DataType& type = before.field.type;
  ModelField after = before;
  if (!type.isNested()) {
    if (below(2) == 0) after.field.type = widen(type);
    return after;
  }
  std::vector<ModelField> parts;
  for (size_t i = 0; i < type.fields().size(); ++i) {
    parts.push_back(isTable && i == 0 ? partOf(before, i) : evolve(partOf(before, i), false));
  }
  if (type.is(TypeKind::kStruct)) {
    const std::span changing = std::span(parts).subspan(isTable ? 1 : 0);
    std::swap(changing.front().field.name, changing.back().field.name);
    std::ranges::shuffle(changing, random_);
    for (ModelField& part : changing) {
      if (below(4) != 0) continue;
      // It is dropped, and another is added under its name.
      ModelField added = field(2);
      added.field.name = part.field.name;
      added.field.nullable = true;
      if (below(2) == 0) added.mapping.initialDefault = value(added);
      part = added;
    }
  }
  const ModelField rebuilt = nested(type.kind(), parts);
  after.field.type = rebuilt.field.type;
  after.mapping.children = rebuilt.mapping.children;
  return after;
}

Value evolveValue(const Value& value, const ModelField& from, const ModelField& to) {
  const DataType& type = to.field.type;
  if (value.isNull()) return Value::null(type);
  if (!type.isNested()) return widenValue(value, type);
  Values parts;
  const bool isStruct = type.is(TypeKind::kStruct);
  const std::vector<FieldMapping>& written = from.mapping.children;
  for (size_t i = 0; i < (isStruct ? type.fields().size() : value.asNested().size()); ++i) {
    const ModelField part = partOf(to, i % type.fields().size());
    const size_t old =
        std::ranges::find(written, part.mapping.id, &FieldMapping::id) - written.begin();
    parts.push_back(
        old == written.size()
            ? part.mapping.initialDefault.value_or(Value::null(part.field.type))
            : evolveValue(value.asNested()[isStruct ? old : i], partOf(from, old), part));
  }
  return Value::ofNested(type, parts);
}

std::string describe(const ColumnMetrics& metrics) {
  std::string text = fmt::format(
      "({} values, {} nulls, {} NaNs, {} to {}", metrics.numValues, metrics.numNulls,
      metrics.numNans, metrics.min.value_or(Value()).sql(), metrics.max.value_or(Value()).sql());
  for (const ColumnMetrics& child : metrics.children) text += describe(child);
  return text + ")";
}

ColumnMetrics metricsOf(const Values& values, const DataType& type, bool isInList) {
  const size_t numFields = type.fields().size();
  const bool isStruct = type.is(TypeKind::kStruct);
  const auto isLess = [](const Value& left, const Value& right) {
    if (!left.type().isFloatingPoint()) return compare(left, right) < 0;
    return std::strong_order(left.asDouble(), right.asDouble()) < 0;
  };
  ColumnMetrics metrics{.numValues = std::ssize(values)};
  std::vector<Values> parts(numFields);
  for (const Value& value : values) {
    if (value.isNull()) {
      ++metrics.numNulls;
      for (size_t i = 0; isStruct && i < numFields; ++i) parts[i].emplace_back();
    } else if (type.isNested()) {
      for (size_t i = 0; const Value& part : value.asNested())
        parts[i++ % numFields].push_back(part);
    } else if (type.isFloatingPoint() && std::isnan(value.asDouble())) {
      ++metrics.numNans;
    } else if (!isInList) {
      metrics.min = std::min(metrics.min.value_or(value), value, isLess);
      metrics.max = std::max(metrics.max.value_or(value), value, isLess);
    }
  }
  for (size_t i = 0; i < numFields; ++i) {
    metrics.children.push_back(metricsOf(parts[i], type.fields()[i].type, isInList || !isStruct));
  }
  return metrics;
}

}  // namespace cerium
