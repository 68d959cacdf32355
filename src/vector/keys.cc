#include "vector/keys.h"

#include <numeric>

namespace cerium {
namespace {

constexpr uint64_t kNullHash = 0x5851F42D4C957F2D;

/// A row of a flat vector.
struct Cell {
  Cell(const Vector& source, Row sourceRow)
      : vector(source.isDictionary() ? *source.dictionary() : source),
        row(source.isDictionary() ? source.indices()[sourceRow] : sourceRow) {}

  bool isNull() const { return vector.isNull(row); }
  Int128 decimal() const {
    return vector.storage() == Storage::kInt64 ? vector.values<int64_t>()[row]
                                               : vector.values<Int128>()[row];
  }
  /// The rows of the children that make up a nested value.
  ListRange range() const {
    return vector.storage() == Storage::kList ? vector.values<ListRange>()[row] : ListRange{row, 1};
  }

  const Vector& vector;
  Row row;
};

uint64_t hashCell(const Cell& cell) {
  if (cell.isNull()) return kNullHash;
  if (!cell.vector.type().isNested()) {
    return visitStorage(cell.vector.storage(),
                        [&]<class T> { return hashKey(cell.vector.values<T>()[cell.row]); });
  }
  const bool isMap = cell.vector.type().is(TypeKind::kMap);
  uint64_t hash = 0;
  const ListRange range = cell.range();
  for (Row row = range.offset; row < range.offset + range.size; ++row) {
    uint64_t entry = isMap ? 0 : hash;
    for (const VectorPtr& child : cell.vector.children()) {
      entry = combineHashes(entry, hashCell({*child, row}));
    }
    hash = isMap ? hash + entry : entry;
  }
  return hash;
}

template <class HashRow>
void addHashes(Row numRows, bool isFirst, uint64_t* __restrict hashes, HashRow hashRow) {
  if (isFirst) {
    for (Row row = 0; row < numRows; ++row) hashes[row] = hashRow(row);
  } else {
    for (Row row = 0; row < numRows; ++row) hashes[row] = combineHashes(hashes[row], hashRow(row));
  }
}

void hashColumn(const Vector& column, Row numRows, bool isFirst, uint64_t* hashes) {
  if (column.type().isNested()) {
    addHashes(numRows, isFirst, hashes, [&](Row row) { return hashCell({column, row}); });
    return;
  }
  const Vector& flat = column.isDictionary() ? *column.dictionary() : column;
  const Row* indices = column.isDictionary() ? column.indices() : nullptr;
  if (indices != nullptr && flat.size() < numRows / 2) {
    std::vector<uint64_t> entries(flat.size());
    hashColumn(flat, flat.size(), true, entries.data());
    addHashes(numRows, isFirst, hashes, [&](Row row) { return entries[indices[row]]; });
    return;
  }
  visitStorage(flat.storage(), [&]<class T> {
    const T* values = flat.values<T>();
    const uint8_t* nulls = flat.nulls();
    if (indices == nullptr && nulls == nullptr) {
      addHashes(numRows, isFirst, hashes, [&](Row row) { return hashKey(values[row]); });
      return;
    }
    addHashes(numRows, isFirst, hashes, [&](Row row) {
      const Row index = indices ? indices[row] : row;
      return nulls && nulls[index] ? kNullHash : hashKey(values[index]);
    });
  });
}

/// Compares one row of each of two nested vectors' children.
std::weak_ordering compareChildren(const Vector& left, Row leftRow, const Vector& right,
                                   Row rightRow) {
  for (size_t i = 0; i < left.children().size(); ++i) {
    const std::weak_ordering order =
        compareKeys(*left.children()[i], leftRow, *right.children()[i], rightRow);
    if (order != 0) return order;
  }
  return std::weak_ordering::equivalent;
}

std::vector<Row> entriesByKey(const Cell& map) {
  const Vector& keys = *map.vector.children().front();
  std::vector<Row> entries(map.range().size);
  std::ranges::iota(entries, map.range().offset);
  std::ranges::sort(entries, [&](Row a, Row b) { return compareKeys(keys, a, keys, b) < 0; });
  return entries;
}

std::weak_ordering compareNested(const Cell& left, const Cell& right) {
  const auto compare = [&](Row leftRow, Row rightRow) {
    return compareChildren(left.vector, leftRow, right.vector, rightRow);
  };
  if (left.vector.type().is(TypeKind::kMap)) {
    const std::vector<Row> first = entriesByKey(left);
    const std::vector<Row> second = entriesByKey(right);
    return std::lexicographical_compare_three_way(first.begin(), first.end(), second.begin(),
                                                  second.end(), compare);
  }
  const ListRange leftRange = left.range();
  const ListRange rightRange = right.range();
  for (Row i = 0; i < std::min(leftRange.size, rightRange.size); ++i) {
    const std::weak_ordering order = compare(leftRange.offset + i, rightRange.offset + i);
    if (order != 0) return order;
  }
  return leftRange.size <=> rightRange.size;
}

}  // namespace

void hashKeys(std::span<const VectorPtr> columns, Row numRows, uint64_t* hashes) {
  if (columns.empty()) std::fill_n(hashes, numRows, 0);
  for (const VectorPtr& column : columns) {
    hashColumn(*column, numRows, &column == columns.data(), hashes);
  }
}

uint64_t hashKeyAt(const Vector& vector, Row row) { return hashCell({vector, row}); }

std::weak_ordering compareKeys(const Vector& left, Row leftRow, const Vector& right, Row rightRow) {
  const Cell first(left, leftRow);
  const Cell second(right, rightRow);
  if (first.isNull() || second.isNull()) return second.isNull() <=> first.isNull();
  if (left.type().isNested()) return compareNested(first, second);
  if (left.type().isDecimal()) return first.decimal() <=> second.decimal();
  return visitStorage(left.storage(), [&]<class T> {
    const T& a = first.vector.values<T>()[first.row];
    const T& b = second.vector.values<T>()[second.row];
    if (keyEquals(a, b)) return std::weak_ordering::equivalent;
    return keyLess(a, b) ? std::weak_ordering::less : std::weak_ordering::greater;
  });
}

void matchKeys(const Vector& left, std::span<const Row> leftRows, const Vector& right,
               std::span<const Row> rightRows, uint8_t* __restrict equal) {
  if (left.type().isNested() || left.storage() != right.storage()) {
    for (size_t i = 0; i < leftRows.size(); ++i) {
      if (compareKeys(left, leftRows[i], right, rightRows[i]) != 0) equal[i] = 0;
    }
    return;
  }
  visitStorage(left.storage(), [&]<class T> {
    if (left.isDictionary() || right.isDictionary() || left.nulls() || right.nulls()) {
      for (size_t i = 0; i < leftRows.size(); ++i) {
        const Cell a(left, leftRows[i]);
        const Cell b(right, rightRows[i]);
        equal[i] &= a.isNull() || b.isNull()
                        ? a.isNull() == b.isNull()
                        : keyEquals(a.vector.values<T>()[a.row], b.vector.values<T>()[b.row]);
      }
      return;
    }
    const T* a = left.values<T>();
    const T* b = right.values<T>();
    for (size_t i = 0; i < leftRows.size(); ++i) {
      equal[i] &= keyEquals(a[leftRows[i]], b[rightRows[i]]);
    }
  });
}

}  // namespace cerium
