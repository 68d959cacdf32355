#include "vector/vector.h"

#include "base/ambient_memory.h"
#include "vector/copy.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

Value nestedValueAt(const Vector& vector, Row row) {
  std::vector<Value> values;
  const ListRange range =
      vector.storage() == Storage::kList ? vector.values<ListRange>()[row] : ListRange{row, 1};
  for (Row i = range.offset; i < range.offset + range.size; ++i) {
    for (const VectorPtr& child : vector.children()) values.push_back(child->valueAt(i));
  }
  return Value::ofNested(vector.type(), std::move(values));
}

bool fitsIn64Bits(const Value& decimal) {
  return decimal.isNull() || decimal.asInt64() == decimal.asInt128();
}

}  // namespace

size_t widthOf(Storage storage) {
  if (storage == Storage::kList) return sizeof(ListRange);
  if (storage == Storage::kStruct) return 0;
  return visitStorage(storage, []<class T> { return sizeof(T); });
}

Vector::Vector(DataType type, Storage storage, Row size)
    : type_(std::move(type)), storage_(storage), size_(size) {}

MutableVectorPtr Vector::makeFlat(DataType type, Row size) {
  const Storage storage = type.storage();
  return makeFlat(std::move(type), size, storage);
}

MutableVectorPtr Vector::makeFlat(DataType type, Row size, Storage storage) {
  auto vector = std::make_shared<Vector>(std::move(type), storage, size);
  vector->values_ = Buffer(size * widthOf(storage));
  return vector;
}

VectorPtr Vector::makeConstant(const Value& value, Row size) {
  VectorPtr one = fromValues(value.type(), {&value, 1});
  if (value.type().isDecimal() && fitsIn64Bits(value)) {
    const MutableVectorPtr narrow = makeFlat(value.type(), 1, Storage::kInt64);
    narrow->mutableValues<int64_t>()[0] = value.isNull() ? 0 : value.asInt64();
    if (value.isNull()) narrow->setNull(0);
    one = narrow;
  }
  // Nothing else holds the result of this gather yet.
  auto vector = std::const_pointer_cast<Vector>(gather(one, std::vector<Row>(size, 0)));
  vector->markConstant();
  return vector;
}

MutableVectorPtr Vector::makeDictionary(VectorPtr dictionary, Row size) {
  auto vector = std::make_shared<Vector>(dictionary->type(), dictionary->storage(), size);
  vector->values_ = Buffer(size * sizeof(Row));
  vector->dictionary_ = std::move(dictionary);
  return vector;
}

VectorPtr Vector::fromValues(const DataType& type, std::span<const Value> values) {
  VectorBuilder builder(type);
  builder.reserve(values.size());
  for (const Value& value : values) builder.appendValue(value);
  return builder.finish();
}

uint8_t* Vector::mutableNulls() {
  if (!nulls_) {
    nulls_ = Buffer(size_);
    std::memset(nulls_.data(), 0, size_);
  }
  return nulls_.data<uint8_t>();
}

StringHeap& Vector::heap() {
  if (!heap_) heap_ = std::make_shared<StringHeap>(AmbientMemory::tracker());
  return *heap_;
}

void Vector::retain(std::shared_ptr<const void> owner) {
  if (owners_.empty() || owners_.back() != owner) owners_.push_back(std::move(owner));
}

void Vector::retainStringsOf(const Vector& other) {
  if (other.isDictionary()) {
    retain(other.dictionary_);
    return;
  }
  if (other.heap_) retain(other.heap_);
  for (const auto& owner : other.owners_) retain(owner);
}

Value Vector::valueAt(Row row) const {
  if (isDictionary()) return dictionary_->valueAt(indices()[row]);
  if (isNull(row)) return Value::null(type_);
  if (type_.isNested()) return nestedValueAt(*this, row);
  return visitStorage(storage_, [&]<class T> {
    const T& value = values<T>()[row];
    if constexpr (std::same_as<T, String>) {
      return Value::ofBytes(type_, std::string(value.view()));
    } else if constexpr (std::same_as<T, CalendarInterval>) {
      return Value::ofInterval(value);
    } else if constexpr (std::floating_point<T>) {
      return Value::ofFloating(type_, value);
    } else {
      return Value::ofInteger(type_, value);
    }
  });
}

size_t Vector::byteSize() const {
  size_t bytes = sizeof(Vector) + values_.size() + nulls_.size() + (heap_ ? heap_->byteSize() : 0);
  for (const VectorPtr& child : children_) bytes += child->byteSize();
  return bytes;
}

}  // namespace cerium
