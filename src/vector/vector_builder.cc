#include "vector/vector_builder.h"

#include <limits>

namespace cerium {

VectorBuilder::VectorBuilder(DataType type, MemoryTrackerPtr tracker)
    : type_(std::move(type)),
      tracker_(std::move(tracker)),
      vector_(Vector::makeFlat(type_, 0)),
      reservation_(tracker_) {
  for (const StructField& field : type_.fields()) children_.emplace_back(field.type, tracker_);
}

void VectorBuilder::reserve(size_t capacity) {
  if (capacity <= vector_->size()) return;
  constexpr size_t kMaxRows = std::numeric_limits<Row>::max();
  if (capacity >= kMaxRows) throw errors::notImplemented("more than 2^32 values in one column");
  capacity = std::min(std::max<size_t>(capacity, size_t{2} * vector_->size()), kMaxRows);

  const size_t width = widthOf(vector_->storage());
  Reservation reservation(tracker_, capacity * (width + (vector_->nulls() ? 1 : 0)));
  MutableVectorPtr larger = Vector::makeFlat(type_, capacity);
  std::memcpy(larger->mutableValues<std::byte>(), vector_->values<std::byte>(), size_ * width);
  if (vector_->nulls()) std::memcpy(larger->mutableNulls(), vector_->nulls(), size_);
  vector_ = std::move(larger);
  reservation_ = std::move(reservation);
}

void VectorBuilder::append(const Vector& source, std::span<const Row> rows) {
  appendRows(source, rows.size(), [rows = rows.data()](Row i) { return rows[i]; });
}

void VectorBuilder::append(const Vector& source, Row offset, Row count) {
  appendRows(source, count, [offset](size_t i) { return offset + i; });
}

template <class Rows>
void VectorBuilder::appendRows(const Vector& source, Row count, Rows rowAt) {
  reserve(size_t{size_} + count);
  if (source.isDictionary()) {
    appendFlat(*source.dictionary(), count,
               [indices = source.indices(), rowAt](Row i) { return indices[rowAt(i)]; });
  } else {
    appendFlat(source, count, rowAt);
  }
  size_ += count;
}

template <class Rows>
void VectorBuilder::appendFlat(const Vector& source, Row count, Rows rowAt) {
  const uint8_t* nulls = source.nulls();
  if (nulls != nullptr) {
    uint8_t* target = vector_->mutableNulls() + size_;
    for (size_t i = 0; i < count; ++i) target[i] = nulls[rowAt(i)];
  }
  if (type_.isNested()) {
    for (Row i = 0; i < count; ++i) appendChildren(source, rowAt(i), size_ + i);
    return;
  }
  const auto copy = [&]<class From, class To>(const From* __restrict from, To* __restrict to) {
    for (size_t i = 0; i < count; ++i) to[i] = from[rowAt(i)];
  };
  if (source.storage() != vector_->storage()) {
    copy(source.values<int64_t>(), vector_->mutableValues<Int128>() + size_);
    return;
  }
  visitStorage(source.storage(),
               [&]<class T> { copy(source.values<T>(), vector_->mutableValues<T>() + size_); });
  if (source.storage() == Storage::kString) ownStrings(count);
}

void VectorBuilder::appendChildren(const Vector& source, Row row, Row targetRow) {
  const bool isNull = source.isNull(row);
  ListRange range{row, 1};
  if (source.storage() == Storage::kList) {
    range = isNull ? ListRange{} : source.values<ListRange>()[row];
    vector_->mutableValues<ListRange>()[targetRow] = {children_.front().size(), range.size};
  }
  for (size_t i = 0; i < children_.size(); ++i) {
    if (isNull) {
      children_[i].appendNulls(range.size);
    } else {
      children_[i].append(*source.children()[i], range.offset, range.size);
    }
  }
}

void VectorBuilder::ownStrings(Row count) {
  if (!heap_) heap_ = std::make_shared<StringHeap>(tracker_);
  String* strings = vector_->mutableValues<String>();
  const uint8_t* nulls = vector_->nulls();
  for (Row row = size_; row < size_ + count; ++row) {
    if (nulls != nullptr && nulls[row] != 0) {
      strings[row] = String("");
    } else if (!strings[row].isInline()) {
      strings[row] = heap_->add(strings[row].view());
    }
  }
}

void VectorBuilder::appendNulls(Row count) {
  if (count == 0) return;
  reserve(size_t{size_} + count);
  const size_t width = widthOf(vector_->storage());
  std::memset(vector_->mutableNulls() + size_, 1, count);
  std::memset(vector_->mutableValues<std::byte>() + (size_ * width), 0, count * width);
  if (type_.is(TypeKind::kStruct)) {
    for (VectorBuilder& field : children_) field.appendNulls(count);
  }
  size_ += count;
}

void VectorBuilder::appendValue(const Value& value) {
  if (value.isNull()) {
    appendNulls(1);
    return;
  }
  reserve(size_t{size_} + 1);
  if (type_.isNested()) {
    const std::vector<Value>& values = value.asNested();
    if (vector_->storage() == Storage::kList) {
      const auto numEntries = static_cast<Row>(values.size() / children_.size());
      vector_->mutableValues<ListRange>()[size_] = {children_.front().size(), numEntries};
    }
    for (size_t i = 0; i < values.size(); ++i) {
      children_[i % children_.size()].appendValue(values[i]);
    }
  } else {
    visitStorage(vector_->storage(), [&]<class T> {
      T& slot = vector_->mutableValues<T>()[size_];
      if constexpr (std::same_as<T, String>) {
        slot = String(value.asBytes());
        ownStrings(1);
      } else if constexpr (std::same_as<T, CalendarInterval>) {
        slot = value.asInterval();
      } else if constexpr (std::floating_point<T>) {
        slot = static_cast<T>(value.asDouble());
      } else {
        slot = static_cast<T>(value.asInt128());
      }
    });
  }
  ++size_;
}

VectorPtr VectorBuilder::current() {
  std::vector<VectorPtr> children;
  for (VectorBuilder& child : children_) children.push_back(child.current());
  vector_->setChildren(std::move(children));
  return vector_;
}

VectorPtr VectorBuilder::finish() {
  const MutableVectorPtr result = std::exchange(vector_, Vector::makeFlat(type_, 0));
  result->truncate(std::exchange(size_, 0));
  if (heap_) result->setHeap(std::exchange(heap_, nullptr));
  result->charge(std::exchange(reservation_, Reservation(tracker_)));
  std::vector<VectorPtr> children;
  for (VectorBuilder& child : children_) children.push_back(child.finish());
  result->setChildren(std::move(children));
  return result;
}

}  // namespace cerium
