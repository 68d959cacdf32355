#include "sources/table/column_metrics.h"

#include <cmath>

#include "sources/parquet/shredder.h"
#include "sources/table/uuid.h"

namespace cerium {
namespace {

using parquet::RowSet;

/// SQL's order, but that -0.0 comes before 0.0, as it does for Iceberg's readers.
template <class T>
bool isBelow(const T& left, const T& right) {
  if constexpr (std::floating_point<T>) {
    if (left == right) return std::signbit(left) && !std::signbit(right);
  }
  return left < right;
}

bool isBelow(const Value& left, const Value& right) {
  return left.type().isFloatingPoint() ? isBelow(left.asDouble(), right.asDouble())
                                       : compare(left, right) < 0;
}

void widen(ColumnMetrics& metrics, Value least, Value greatest) {
  if (!metrics.min || isBelow(least, *metrics.min)) metrics.min = std::move(least);
  if (!metrics.max || isBelow(*metrics.max, greatest)) metrics.max = std::move(greatest);
}

template <class T>
void addValues(ColumnMetrics& metrics, const Vector& vector, RowSet rows, bool hasBounds) {
  const T* values = vector.values<T>();
  const T* least = nullptr;
  const T* greatest = nullptr;
  for (Row i = 0; i < rows.size(); ++i) {
    const T& value = values[rows[i]];
    if constexpr (std::floating_point<T>) {
      if (std::isnan(value)) {
        ++metrics.numNans;
        continue;
      }
    }
    if (least == nullptr) least = greatest = &value;
    if (isBelow(value, *least)) least = &value;
    if (isBelow(*greatest, value)) greatest = &value;
  }
  if (hasBounds && least != nullptr) {
    widen(metrics, vector.valueAt(least - values), vector.valueAt(greatest - values));
  }
}

/// Their texts may be in either case, and so are not in their order.
void addUuids(ColumnMetrics& metrics, const Vector& texts, RowSet rows) {
  std::vector<Uuid> uuids;
  for (Row i = 0; i < rows.size(); ++i) {
    if (const auto uuid = Uuid::parse(texts.values<String>()[rows[i]].view()))
      uuids.push_back(*uuid);
  }
  if (uuids.empty()) return;
  const auto [least, greatest] = std::ranges::minmax(uuids);
  widen(metrics, Value::ofString(least.toString()), Value::ofString(greatest.toString()));
}

void addLeaf(ColumnMetrics& metrics, const Vector& vector, const FieldMapping& mapping, RowSet rows,
             bool isInList) {
  const DataType& type = vector.type();
  if (!type.isOrderable() || (isInList && !type.isFloatingPoint())) return;
  if (type.isString() && mapping.fixedLength > 0) return addUuids(metrics, vector, rows);
  visitStorage(vector.storage(), [&]<class T> {
    if constexpr (!std::same_as<T, CalendarInterval>)
      addValues<T>(metrics, vector, rows, !isInList);
  });
}

std::vector<Row> elementsOf(const Vector& lists, RowSet rows) {
  std::vector<Row> elements;
  for (Row i = 0; i < rows.size(); ++i) {
    const ListRange range = lists.values<ListRange>()[rows[i]];
    for (Row element = 0; element < range.size; ++element)
      elements.push_back(range.offset + element);
  }
  return elements;
}

/// Of `numValues`, those that are not among the rows lie in a struct that is NULL.
void addRows(ColumnMetrics& metrics, const Vector& vector, const FieldMapping& mapping, RowSet rows,
             Row numValues, bool isInList) {
  std::vector<Row> kept;
  if (vector.mayHaveNulls()) {
    for (Row i = 0; i < rows.size(); ++i) {
      if (!vector.isNull(rows[i])) kept.push_back(rows[i]);
    }
    rows = RowSet::of(kept.data(), kept.size());
  }
  metrics.numValues += numValues;
  metrics.numNulls += numValues - rows.size();
  if (!vector.type().isNested()) return addLeaf(metrics, vector, mapping, rows, isInList);

  if (vector.storage() == Storage::kList) {
    kept = elementsOf(vector, rows);
    rows = RowSet::of(kept.data(), kept.size());
    numValues = rows.size();
    isInList = true;
  }
  metrics.children.resize(vector.children().size());
  for (size_t i = 0; i < metrics.children.size(); ++i) {
    addRows(metrics.children[i], *vector.children()[i], mapping.children[i], rows, numValues,
            isInList);
  }
}

}  // namespace

void ColumnMetrics::add(const Vector& column, const FieldMapping& mapping, Row offset, Row count) {
  addRows(*this, column, mapping, RowSet::range(offset, count), count, /*isInList=*/false);
}

void ColumnMetrics::takeSizes(const DataType& type, std::span<const int64_t>& leafSizes) {
  const size_t numLeaves = parquet::numLeavesOf(type);
  std::span<const int64_t> own = leafSizes.first(numLeaves);
  leafSizes = leafSizes.subspan(numLeaves);
  sizeInBytes = std::ranges::fold_left(own, int64_t{0}, std::plus());
  for (size_t i = 0; i < children.size(); ++i) children[i].takeSizes(type.fields()[i].type, own);
}

}  // namespace cerium
