#pragma once

#include <ostream>
#include <random>

#include "types/decimal.h"
#include "vector/copy.h"

namespace cerium {

inline void PrintTo(const Value& value, std::ostream* out) { *out << value.sql(); }

/// Seeded values and vectors. Values come from small sets, so that equal ones are common.
class RandomVectors {
 public:
  explicit RandomVectors(uint64_t seed) : random_(seed) {}

  /// A type for each storage, and nested ones.
  static std::vector<DataType> types() {
    const DataType wide = DataType::decimal(38, 2);
    const DataType record = DataType::structOf({{"a", wide}, {"b", DataType::array(kStringType)}});
    return {kNullType,
            kBooleanType,
            kShortType,
            kIntegerType,
            kLongType,
            kFloatType,
            kDoubleType,
            wide,
            kStringType,
            kCalendarIntervalType,
            record,
            DataType::array(record),
            DataType::map(kIntegerType, kDoubleType),
            DataType::structOf({})};
  }

  Row below(Row bound) { return random_() % bound; }

  Value value(const DataType& type) {
    if (type.is(TypeKind::kNull) || (hasNulls_ && below(5) == 0)) return Value::null(type);
    if (type.isNested()) return nestedValue(type);
    const int small = static_cast<int>(below(7)) - 3;
    if (type.is(TypeKind::kBoolean)) return Value::ofBoolean(small > 0);
    if (type.is(TypeKind::kCalendarInterval)) return Value::ofInterval({small, 1, small % 2});
    if (type.storage() == Storage::kString) {
      return Value::ofBytes(type, std::string(6 * below(4), 'a') + (small > 0 ? "b" : "é"));
    }
    if (type.isFloatingPoint()) {
      return Value::ofFloating(type, std::array<double, 5>{NAN, -0.0, 0, 1.5, -INFINITY}[below(5)]);
    }
    const bool isHuge = type.storage() == Storage::kInt128 && below(30) == 0;
    return Value::ofInteger(type, isHuge ? small * powerOfTen(type.precision() - 1) : small);
  }

  /// In any encoding, and perhaps longer than `size`.
  VectorPtr vector(const DataType& type, Row size) {
    hasNulls_ = below(3) != 0;
    const Row encoding = below(5);
    if (encoding == 0) return Vector::makeConstant(value(type), size + below(3));
    if (encoding > 2) return flat(type, size + below(3));
    const MutableVectorPtr encoded = Vector::makeDictionary(flat(type, 1 + below(9)), size);
    std::ranges::copy(rows(size, encoded->dictionary()->size()), encoded->mutableIndices());
    return encoded;
  }

  /// In any order, with repeats.
  std::vector<Row> rows(Row count, Row bound) {
    std::vector<Row> result(count);
    for (Row& row : result) row = below(bound);
    return result;
  }

  /// None, some or all of the rows, ascending.
  std::vector<Row> subset(Row extent) {
    const Row quarters = below(6);
    std::vector<Row> result;
    for (Row row = 0; row < extent; ++row) {
      if (below(4) < quarters) result.push_back(row);
    }
    return result;
  }

 private:
  Value nestedValue(const DataType& type) {
    std::vector<Value> values;
    for (Row count = type.is(TypeKind::kStruct) ? 1 : below(3); count > 0; --count) {
      for (const StructField& field : type.fields()) values.push_back(value(field.type));
    }
    return Value::ofNested(type, std::move(values));
  }

  VectorPtr flat(const DataType& type, Row size) {
    std::vector<Value> values;
    for (Row row = 0; row < size; ++row) values.push_back(value(type));
    const auto isNarrow = [](const Value& each) {
      return each.isNull() || fitsIn64Bits(each.asInt128());
    };
    if (!type.isDecimal() || !std::ranges::all_of(values, isNarrow)) {
      return Vector::fromValues(type, values);
    }
    const MutableVectorPtr narrow = Vector::makeFlat(type, size, Storage::kInt64);
    for (Row row = 0; row < size; ++row) {
      if (values[row].isNull()) narrow->setNull(row);
      narrow->mutableValues<int64_t>()[row] =
          values[row].isNull() ? static_cast<int64_t>(random_()) : values[row].asInt64();
    }
    return narrow;
  }

  std::mt19937_64 random_;
  bool hasNulls_ = true;
};

}  // namespace cerium
