#include "functions/adapter/nested_writers.h"

#include "base/ambient_memory.h"
#include "functions/collection/collection_errors.h"
#include "vector/copy.h"
#include "vector/lists.h"
#include "vector/vector_builder.h"

namespace cerium {

ElementList::ElementList(size_t numNulls) : entries_(AmbientMemory::tracker(), numNulls) {}

void ElementList::add(const Element& element, size_t copies) {
  entries_.resize(size() + copies);
  if (element) std::fill(entries_.end() - copies, entries_.end(), *element);
}

VectorPtr ElementList::finish(const DataType& type) const {
  // A counting sort by source: `starts` has where each source's values begin among the copies.
  absl::flat_hash_map<const Vector*, Row> starts;
  for (const AnyValue& entry : entries_) ++starts[entry.vector];
  Row total = 0;
  for (auto& [source, start] : starts) total += std::exchange(start, total);

  const MemoryTrackerPtr memory = AmbientMemory::tracker();
  TrackedArray<Row> rows(memory, size());
  TrackedArray<Row> places(memory, size());
  for (size_t i = 0; i < size(); ++i) {
    places[i] = starts[entries_[i].vector]++;
    rows[places[i]] = entries_[i].row;
  }

  VectorBuilder copies(type, memory);
  copies.reserve(size());
  for (const auto& [source, end] : starts) {
    if (source == nullptr) {
      copies.appendNulls(end - copies.size());
    } else {
      copies.append(*source, {rows.data() + copies.size(), rows.data() + end});
    }
  }
  return starts.size() > 1 ? gather(copies.finish(), places) : copies.finish();
}

ListWriter::ListWriter(DataType type, const EvalContext& /*context*/, Row numRows)
    : lists_(Vector::makeFlat(std::move(type), numRows)) {
  std::fill_n(lists_->mutableValues<ListRange>(), numRows, ListRange{});
  std::fill_n(lists_->mutableNulls(), numRows, 1);
}

void ListWriter::begin(Row row) {
  row_ = row;
  lists_->mutableNulls()[row] = 0;
  lists_->mutableValues<ListRange>()[row].offset = numElements_;
}

void ListWriter::grow(size_t count) {
  numElements_ = checkedElementCount(numElements_ + count);
  lists_->mutableValues<ListRange>()[row_].size += count;
}

VectorPtr ListWriter::finishWith(std::vector<VectorPtr> children) {
  lists_->setChildren(std::move(children));
  return lists_;
}

void ArrayWriter::add(const Element& element, size_t copies) {
  grow(copies);
  elements_.add(element, copies);
}

void ArrayWriter::addAll(const ArrayView& elements) {
  for (const Element element : elements) add(element);
}

ComputedArrayWriter::ComputedArrayWriter(DataType type, const EvalContext& context, Row numRows)
    : ListWriter(std::move(type), context, numRows),
      width_(widthOf(this->type().elementType().storage())),
      bytes_(AmbientMemory::tracker()),
      heap_(std::make_shared<StringHeap>(AmbientMemory::tracker())) {}

std::byte* ComputedArrayWriter::extendBy(size_t count) {
  grow(count);
  bytes_.resize(bytes_.size() + (count * width_));
  return bytes_.end() - (count * width_);
}

VectorPtr ComputedArrayWriter::finish() {
  Reservation reservation(AmbientMemory::tracker(), bytes_.size());
  const MutableVectorPtr elements = Vector::makeFlat(type().elementType(), bytes_.size() / width_);
  std::ranges::copy(bytes_, elements->mutableValues<std::byte>());
  elements->charge(std::move(reservation));
  elements->setHeap(heap_);
  return finishWith({elements});
}

void MapWriter::add(const Element& key, const Element& value) {
  if (!key) throw errors::nullMapKey();
  const auto [number, isNew] = seen_.insert(key);
  if (isNew) {
    grow(1);
    keys_.add(key);
    values_.add(value);
  } else if (lastKeyWins_) {
    values_.set(currentList().offset + number, value);
  } else {
    throw errors::duplicatedMapKey(key->vector->valueAt(key->row));
  }
}

void MapWriter::addAll(const ArrayView& keys, const ArrayView& values) {
  for (Row i = 0; i < keys.size(); ++i) add(keys[i], values[i]);
}

void MapWriter::begin(Row row) {
  ListWriter::begin(row);
  seen_.clear();
}

VectorPtr MapWriter::finish() {
  return finishWith({keys_.finish(type().keyType()), values_.finish(type().valueType())});
}

}  // namespace cerium
