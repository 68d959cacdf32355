#pragma once

// How a function's body sees arrays, maps and what they hold. Nothing is boxed or copied: these are
// views of the arguments' vectors, so one body serves elements of every type.

#include <absl/container/flat_hash_map.h>

#include "functions/adapter/arguments.h"

namespace cerium {

/// An element of an array, a key or a value of a map, or a field of a struct. Nothing for NULL.
using Element = std::optional<AnyValue>;

/// A row of a vector in any encoding.
inline Element elementAt(const Vector& vector, Row row) {
  const AnyValue value = vector.isDictionary()
                             ? AnyValue{vector.dictionary().get(), vector.indices()[row]}
                             : AnyValue{&vector, row};
  return value.vector->isNull(value.row) ? Element() : value;
}

inline Element fieldAt(AnyValue record, size_t ordinal) {
  return elementAt(*record.vector->children()[ordinal], record.row);
}

/// The value as the C++ type in which its vector stores it.
template <class T>
const T& storedAs(AnyValue value) {
  return value.vector->values<T>()[value.row];
}

/// The ascending order of two elements of one type, with NULL first.
std::weak_ordering compareElements(const Element& left, const Element& right);

class ArrayView {
 public:
  struct Iterator {
    const Vector* elements;
    Row row;

    Element operator*() const { return elementAt(*elements, row); }
    void operator++() { ++row; }
    bool operator==(const Iterator&) const = default;
  };

  ArrayView(const Vector& elements, ListRange range) : elements_(&elements), range_(range) {}
  /// An array's elements, or one of a map's two lists: child 0 is its keys.
  explicit ArrayView(AnyValue list, size_t child = 0)
      : ArrayView(*list.vector->children()[child], storedAs<ListRange>(list)) {}

  Row size() const { return range_.size; }
  bool empty() const { return range_.size == 0; }
  Element operator[](Row index) const { return elementAt(*elements_, range_.offset + index); }
  Iterator begin() const { return {elements_, range_.offset}; }
  Iterator end() const { return {elements_, range_.offset + range_.size}; }

  ArrayView slice(Row first, Row count) const {
    return {*elements_, {range_.offset + first, count}};
  }
  /// The position of the first element that equals `wanted`. NULL equals NULL.
  std::optional<Row> find(const Element& wanted) const;
  bool hasNull() const { return find(std::nullopt).has_value(); }

 private:
  const Vector* elements_;
  ListRange range_;
};

struct MapView {
  explicit MapView(AnyValue map) : keys(map, 0), values(map, 1) {}

  /// NULL if the map lacks the key.
  Element valueOf(AnyValue key) const {
    return keys.find(key).and_then([&](Row index) { return values[index]; });
  }

  ArrayView keys;
  ArrayView values;
};

template <class View>
  requires std::same_as<View, ArrayView> || std::same_as<View, MapView>
class Reader<View> {
 public:
  static constexpr Parameter kParameter{
      std::same_as<View, MapView> ? TypeKind::kMap : TypeKind::kArray, Storage::kList};

  Reader(std::span<const VectorPtr> arguments, size_t index) : lists_(arguments[index].get()) {}
  View operator[](Row row) const { return View(AnyValue{lists_, row}); }

 private:
  const Vector* lists_;
};

/// The different elements of one row, numbered as they first came. NULL is one of them.
class ElementSet {
 public:
  /// The element's number, and whether it is new.
  std::pair<Row, bool> insert(const Element& element);
  std::optional<Row> find(const Element& element) const;
  void insertAll(const ArrayView& elements);
  void clear();

 private:
  struct Hash {
    size_t operator()(const Element& element) const;
  };
  struct Equals {
    bool operator()(const Element& left, const Element& right) const {
      return compareElements(left, right) == 0;
    }
  };

  /// So few elements are found faster by trying each.
  static constexpr size_t kMaxSearched = 8;

  std::vector<Element> few_;
  /// Empty until there are more than a few, and then it has them all.
  absl::flat_hash_map<Element, Row, Hash, Equals> many_;
};

}  // namespace cerium
