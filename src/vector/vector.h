#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/error.h"
#include "base/memory.h"
#include "types/data_type.h"
#include "types/scalars.h"
#include "types/string.h"
#include "types/value.h"
#include "vector/selection.h"
#include "vector/string_heap.h"

namespace cerium {

class Vector;
/// Whoever makes a vector fills it. Once it is shared, nobody changes it.
using MutableVectorPtr = std::shared_ptr<Vector>;
using VectorPtr = std::shared_ptr<const Vector>;

/// Where one array's elements, or one map's entries, lie in the vector's children.
struct ListRange {
  Row offset;
  Row size;
};

/// One column's values for some rows.
///
///  - A flat vector has a value for each row, and a byte for each row if any is NULL. The value of
///    a NULL row is unspecified.
///  - A constant vector is a flat one whose rows are known to be equal. It is stored in full, so
///    only code that gains from knowing has to ask.
///  - A dictionary vector has an index for each row into a flat vector, which also holds the NULLs.
///    Vectors that share a dictionary share the pointer, so work on its entries can be kept.
///
/// A decimal of more than 18 digits is stored in 64 bits wherever its values allow, so ask the
/// vector for its storage, and not the type.
///
/// An array or a map holds a ListRange for each row. Its children are the elements, or the keys and
/// the values. A struct's children are its fields. Children may have any encoding.
class Vector {
 public:
  /// A flat vector with no NULLs and unset values. A nested one's children are still to be set.
  static MutableVectorPtr makeFlat(DataType type, Row size);
  static MutableVectorPtr makeFlat(DataType type, Row size, Storage storage);
  static VectorPtr makeConstant(const Value& value, Row size);
  /// A dictionary vector with unset indices.
  static MutableVectorPtr makeDictionary(VectorPtr dictionary, Row size);
  static VectorPtr fromValues(const DataType& type, std::span<const Value> values);

  Vector(DataType type, Storage storage, Row size);

  const DataType& type() const { return type_; }
  Storage storage() const { return storage_; }
  Row size() const { return size_; }
  bool isConstant() const { return isConstant_; }
  bool isDictionary() const { return dictionary_ != nullptr; }

  // Flat vectors.

  template <class T>
  const T* values() const {
    return values_.data<T>();
  }
  template <class T>
  T* mutableValues() {
    return values_.data<T>();
  }
  /// 1 for each NULL row and 0 for the others, or null if no row is NULL.
  const uint8_t* nulls() const { return nulls_.data<uint8_t>(); }
  /// As above, but made, with no row NULL, if there was none.
  uint8_t* mutableNulls();
  void setNull(Row row) { mutableNulls()[row] = 1; }
  void markConstant() { isConstant_ = true; }

  const std::vector<VectorPtr>& children() const { return children_; }
  void setChildren(std::vector<VectorPtr> children) { children_ = std::move(children); }

  /// Where to put the bytes of this vector's own long strings.
  StringHeap& heap();
  void setHeap(std::shared_ptr<StringHeap> heap) { heap_ = std::move(heap); }
  /// Keeps `owner` alive, because strings of this vector point into it.
  void retain(std::shared_ptr<const void> owner);
  /// Keeps alive all that the strings of `other` point into.
  void retainStringsOf(const Vector& other);

  /// Holds `reservation` for as long as this vector lives.
  void charge(Reservation reservation) { reservation_ = std::move(reservation); }

  /// Drops the rows from `size` on.
  void truncate(Row size) { size_ = size; }

  // Dictionary vectors.

  const VectorPtr& dictionary() const { return dictionary_; }
  const Row* indices() const { return values_.data<Row>(); }
  Row* mutableIndices() { return values_.data<Row>(); }

  // Any vector.

  bool mayHaveNulls() const { return (isDictionary() ? dictionary_->nulls() : nulls()) != nullptr; }
  bool isNull(Row row) const {
    return isDictionary() ? dictionary_->isNull(indices()[row]) : nulls_ && nulls()[row] != 0;
  }
  Value valueAt(Row row) const;

  /// The bytes that this vector allocated, with its children's. What it shares is not counted.
  size_t byteSize() const;

 private:
  DataType type_;
  Storage storage_;
  bool isConstant_ = false;
  Row size_;
  Reservation reservation_;
  Buffer values_;
  Buffer nulls_;
  VectorPtr dictionary_;
  std::vector<VectorPtr> children_;
  std::shared_ptr<StringHeap> heap_;
  std::vector<std::shared_ptr<const void>> owners_;
};

/// The bytes that each row takes in a flat vector's values. None for a struct.
size_t widthOf(Storage storage);

/// Calls `visit.operator()<T>()` with the C++ type of a storage that is not nested.
template <class Visit>
decltype(auto) visitStorage(Storage storage, Visit&& visit) {
  switch (storage) {
    case Storage::kInt8:
      return visit.template operator()<int8_t>();
    case Storage::kInt16:
      return visit.template operator()<int16_t>();
    case Storage::kInt32:
      return visit.template operator()<int32_t>();
    case Storage::kInt64:
      return visit.template operator()<int64_t>();
    case Storage::kInt128:
      return visit.template operator()<Int128>();
    case Storage::kFloat:
      return visit.template operator()<float>();
    case Storage::kDouble:
      return visit.template operator()<double>();
    case Storage::kString:
      return visit.template operator()<String>();
    case Storage::kCalendarInterval:
      return visit.template operator()<CalendarInterval>();
    case Storage::kList:
    case Storage::kStruct:
      break;
  }
  throw errors::internal("A nested vector has no scalar values");
}

}  // namespace cerium
