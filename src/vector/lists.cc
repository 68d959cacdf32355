#include "vector/lists.h"

#include <limits>
#include <numeric>

#include "base/ambient_memory.h"
#include "vector/copy.h"
#include "vector/vector_builder.h"

namespace cerium {

VectorPtr fieldOf(const VectorPtr& structs, size_t ordinal, const Selection& rows) {
  const VectorPtr flat = flatten(structs, rows);
  const VectorPtr& field = flat->children()[ordinal];
  if (flat->nulls() == nullptr) return field;
  std::vector<Row> present;
  present.reserve(rows.size());
  rows.forEach([&](Row row) {
    if (!flat->isNull(row)) present.push_back(row);
  });
  if (present.size() == rows.size()) return field;
  const VectorPart part{field, {present, rows.extent()}};
  return interleave(field->type(), {&part, 1}, rows.extent());
}

VectorPtr withChildren(const Vector& lists, Row size, DataType type,
                       std::vector<VectorPtr> children) {
  MutableVectorPtr result = Vector::makeFlat(std::move(type), size);
  std::copy_n(lists.values<ListRange>(), size, result->mutableValues<ListRange>());
  if (lists.nulls()) std::copy_n(lists.nulls(), size, result->mutableNulls());
  result->setChildren(std::move(children));
  return result;
}

Row checkedElementCount(size_t count) {
  if (count > std::numeric_limits<int32_t>::max()) {
    throw errors::notImplemented("more than 2^31 elements in the arrays of one batch of rows");
  }
  return static_cast<Row>(count);
}

ListLayout::ListLayout(const Selection& rows, absl::FunctionRef<std::optional<Row>(Row)> sizeOf)
    : ranges_(rows.extent()), parents_(AmbientMemory::tracker()) {
  Row count = 0;
  rows.forEach([&](Row row) {
    const std::optional<Row> size = sizeOf(row);
    if (!size) return;
    rows_.push_back(row);
    ranges_[row] = {count, *size};
    count = checkedElementCount(size_t{count} + *size);
  });
  parents_.resize(count);
  for (const Row row : rows_) {
    std::fill_n(parents_.data() + ranges_[row].offset, ranges_[row].size, row);
  }
}

ListLayout::ListLayout(const Vector& lists, const Selection& rows)
    : ListLayout(rows, [&](Row row) -> std::optional<Row> {
        if (lists.isNull(row)) return std::nullopt;
        return lists.values<ListRange>()[row].size;
      }) {}

VectorPtr ListLayout::elementsOf(const Vector& lists, size_t child) const {
  const VectorPtr& source = lists.children()[child];
  const auto* from = lists.values<ListRange>();
  if (std::ranges::any_of(rows_, [&](Row row) { return from[row].size < ranges_[row].size; })) {
    VectorBuilder padded(source->type(), AmbientMemory::tracker());
    for (const Row row : rows_) {
      padded.append(*source, from[row].offset, from[row].size);
      padded.appendNulls(ranges_[row].size - from[row].size);
    }
    return padded.finish();
  }
  TrackedArray<Row> elements(AmbientMemory::tracker(), numElements());
  for (const Row row : rows_) {
    std::ranges::iota(std::span(elements).subspan(ranges_[row].offset, ranges_[row].size),
                      from[row].offset);
  }
  return gather(source, elements);
}

VectorPtr ListLayout::positions() const {
  MutableVectorPtr result = Vector::makeFlat(kIntegerType, numElements());
  auto* positions = result->mutableValues<int32_t>();
  for (const Row row : rows_) {
    std::ranges::iota(std::span(positions + ranges_[row].offset, ranges_[row].size), 0);
  }
  return result;
}

VectorPtr ListLayout::build(DataType type, std::vector<VectorPtr> children) const {
  MutableVectorPtr result = Vector::makeFlat(std::move(type), ranges_.size());
  std::ranges::copy(ranges_, result->mutableValues<ListRange>());
  if (rows_.size() < ranges_.size()) {
    uint8_t* nulls = result->mutableNulls();
    std::fill_n(nulls, ranges_.size(), 1);
    for (const Row row : rows_) nulls[row] = 0;
  }
  result->setChildren(std::move(children));
  return result;
}

}  // namespace cerium
