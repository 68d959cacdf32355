#include "sources/iceberg/field_ranges.h"

#include "sources/table/file_filter.h"
#include "types/calendar.h"

namespace cerium::iceberg {
namespace {

using Bounds = ValueFilter::Bounds;

std::optional<Value> boundOf(const Type& type, const std::optional<std::string>& bytes) {
  // Writers differ on the order of UUIDs.
  return bytes && !type.is(TypeId::kUuid) ? fromBytes(type, *bytes) : std::nullopt;
}

/// The first microsecond of a year, a month, a day or an hour.
Int128 startOfUnit(Transform::Kind unit, int64_t ordinal) {
  if (unit == Transform::Kind::kHour) return Int128{ordinal} * kMicrosPerHour;
  if (unit == Transform::Kind::kDay) return Int128{ordinal} * kMicrosPerDay;
  // No date has such a year.
  constexpr int64_t kMaxYears = 10'000'000;
  const int64_t months = unit == Transform::Kind::kYear ? ordinal * kMonthsPerYear : ordinal;
  const int64_t years = std::clamp(floorDivide(months, kMonthsPerYear), -kMaxYears, kMaxYears);
  const CivilDate first{static_cast<int32_t>(kEpochYear + years),
                        static_cast<int32_t>(1 + floorModulo(months, kMonthsPerYear)), 1};
  return Int128{toEpochDay(first)} * kMicrosPerDay;
}

/// Iceberg's Java library has put rows from before 1970 in the wrong partition: up to its version
/// 0.10 in the next one, and since then some of a unit's first second in the one before.
Bounds invertTimeUnit(Transform::Kind unit, const Type& source, const Bounds& results) {
  const int64_t first = results.min.asInt64();
  const int64_t last = results.max.asInt64();
  const DataType type = valueType(source);
  if (source.is(TypeId::kDate) && unit == Transform::Kind::kDay) return results;
  const Int128 start = startOfUnit(unit, first <= 0 ? first - 1 : first);
  const Int128 end = startOfUnit(unit, last + 1);
  if (source.is(TypeId::kDate)) {
    return {Value::ofInteger(type, start / kMicrosPerDay),
            Value::ofInteger(type, (end / kMicrosPerDay) - 1)};
  }
  return {Value::ofInteger(type, start),
          Value::ofInteger(type, end - 1 + (last < -1 ? kMicrosPerSecond : 0))};
}

/// A bound above all that start with the prefix.
std::optional<Value> boundAbovePrefix(const Value& prefix) {
  std::string bytes = prefix.asBytes();
  // This is above every character, and itself starts with the prefix, which LIKE gains from.
  if (prefix.type().isString()) return Value::ofString(bytes + "\xFF\xFF\xFF\xFF");
  while (bytes.ends_with('\xFF')) bytes.pop_back();
  if (bytes.empty()) return std::nullopt;
  ++bytes.back();
  return Value::ofBytes(prefix.type(), std::move(bytes));
}

std::optional<Bounds> invertTruncation(int32_t width, const Bounds& results) {
  const DataType& type = results.max.type();
  if (type.storage() == Storage::kString) {
    return boundAbovePrefix(results.max).transform([&](Value max) {
      return Bounds{results.min, std::move(max)};
    });
  }
  const Int128 last = results.max.asInt128();
  Int128 end = 0;
  if (__builtin_add_overflow(last, width - 1, &end)) return std::nullopt;
  // The least integers wrap around to the partition of the greatest, also those that a BIGINT held
  // while it was an INT.
  const bool mayHaveWrapped =
      end > INT64_MAX || (results.min.asInt128() <= INT32_MAX && end > INT32_MAX);
  if (mayHaveWrapped && !type.isDecimal()) return std::nullopt;
  return Bounds{results.min, Value::ofInteger(type, end)};
}

std::optional<Bounds> invertBounds(const Transform& transform, const Type& source,
                                   const Bounds& results) {
  const auto inSourceType = [&] {
    return Bounds{toSparkValue(source, demote(results.min, source)),
                  toSparkValue(source, demote(results.max, source))};
  };
  switch (transform.kind) {
    case Transform::Kind::kIdentity:
      return inSourceType();
    case Transform::Kind::kTruncate:
      return invertTruncation(transform.argument, inSourceType());
    case Transform::Kind::kBucket:
      return std::nullopt;
    default:
      return invertTimeUnit(transform.kind, source, results);
  }
}

}  // namespace

ValueRange rangeInFile(const ContentFile& file, const FieldPath& path) {
  const Type& type = path.back()->type;
  const FieldMetrics* metrics = file.metricsOf(path.back()->id);
  if (metrics == nullptr || valueType(type) == kNullType) return {};
  ValueRange range = FieldSummary{.lower = boundOf(type, metrics->lowerBound),
                                  .upper = boundOf(type, metrics->upperBound),
                                  .numValues = metrics->valueCount,
                                  .numNulls = metrics->nullCount,
                                  .numNans = metrics->nanCount}
                         .range();
  // Not every writer counts the rows in which a struct around the field is NULL.
  range.mayHaveNulls |= path.size() > 1 && metrics->valueCount != file.recordCount;
  return range;
}

ValueRange rangeOfSummary(const PartitionFieldSummary& summary, const Type& resultType) {
  const bool mayHaveNans = resultType.isFloatingPoint() && summary.containsNan != false;
  ValueRange range = FieldSummary{.lower = boundOf(resultType, summary.lowerBound),
                                  .upper = boundOf(resultType, summary.upperBound),
                                  .numNans = mayHaveNans ? 1 : 0}
                         .range();
  range.mayHaveNulls = summary.containsNull;
  range.mayHaveValues = summary.lowerBound || mayHaveNans || !summary.containsNull;
  return range;
}

ValueRange invertTransform(const Transform& transform, const Type& source, ValueRange results) {
  if (transform.is(Transform::Kind::kVoid) || !transform.canTransform(source)) return {};
  // The others give NULL for NULL, and for nothing else.
  if (results.bounds) results.bounds = invertBounds(transform, source, *results.bounds);
  return results;
}

ValueRange intersect(ValueRange left, const ValueRange& right) {
  left.mayHaveNulls &= right.mayHaveNulls;
  left.mayHaveValues &= right.mayHaveValues;
  if (!left.bounds) {
    left.bounds = right.bounds;
  } else if (right.bounds) {
    if (compare(right.bounds->min, left.bounds->min) > 0) left.bounds->min = right.bounds->min;
    if (compare(right.bounds->max, left.bounds->max) < 0) left.bounds->max = right.bounds->max;
  }
  return left;
}

}  // namespace cerium::iceberg
