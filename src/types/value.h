#pragma once

#include <string>
#include <variant>
#include <vector>

#include "types/data_type.h"
#include "types/scalars.h"

namespace cerium {

/// One boxed value with its type: for literals, statistics and tests, never for work on each row.
class Value {
 public:
  /// NULL, of the NULL type.
  Value() = default;

  static Value null(DataType type) { return {std::move(type), std::monostate{}}; }
  static Value ofBoolean(bool value) { return ofInteger(kBooleanType, value ? 1 : 0); }
  static Value ofInt(int32_t value) { return ofInteger(kIntegerType, value); }
  static Value ofLong(int64_t value) { return ofInteger(kLongType, value); }
  static Value ofDouble(double value) { return ofFloating(kDoubleType, value); }
  static Value ofString(std::string value) { return ofBytes(kStringType, std::move(value)); }

  /// Any type that is stored as an integer: days for a date, the unscaled digits for a decimal.
  static Value ofInteger(DataType type, Int128 value) { return {std::move(type), value}; }
  static Value ofFloating(DataType type, double value) { return {std::move(type), value}; }
  static Value ofBytes(DataType type, std::string value) {
    return {std::move(type), std::move(value)};
  }
  static Value ofInterval(CalendarInterval value) { return {kCalendarIntervalType, value}; }
  /// An array's elements, a struct's fields, or a map's keys and values in turn.
  static Value ofNested(DataType type, std::vector<Value> values) {
    return {std::move(type), std::move(values)};
  }

  const DataType& type() const { return type_; }
  bool isNull() const { return std::holds_alternative<std::monostate>(content_); }

  bool asBoolean() const { return asInt128() != 0; }
  int64_t asInt64() const { return static_cast<int64_t>(asInt128()); }
  Int128 asInt128() const { return std::get<Int128>(content_); }
  double asDouble() const { return std::get<double>(content_); }
  const std::string& asBytes() const { return std::get<std::string>(content_); }
  CalendarInterval asInterval() const { return std::get<CalendarInterval>(content_); }
  const std::vector<Value>& asNested() const { return std::get<std::vector<Value>>(content_); }

  /// As a literal prints in a plan: `1998-09-02`, `0.06`, `null`.
  std::string toString() const;
  /// As a literal is written in SQL: `DATE '1998-09-02'`, `0.06BD`, `CAST(NULL AS INT)`.
  std::string sql() const;

  /// Identity, not SQL's equality: NULL equals NULL, NaN equals NaN, and -0.0 differs from 0.0.
  bool operator==(const Value& other) const;
  uint64_t hash() const;

 private:
  using Content = std::variant<std::monostate, Int128, double, std::string, CalendarInterval,
                               std::vector<Value>>;

  Value(DataType type, Content content) : type_(std::move(type)), content_(std::move(content)) {}

  DataType type_;
  Content content_;
};

/// SQL's ascending order for two values of one orderable type: NULL first, NaN last, -0.0 as 0.0.
std::weak_ordering compare(const Value& left, const Value& right);

}  // namespace cerium
