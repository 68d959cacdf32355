#pragma once

// How TreeNode looks into the fields that a node lists. A field may be:
//
//  - a Ptr to a node;
//  - a number, an enum or a string;
//  - a value with `operator==` and `hash()`, such as a DataType;
//  - a shared_ptr to something with those two, or else compared by address;
//  - a struct with a `fields()` list of its own;
//  - a vector or an optional of any of these.

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/error.h"
#include "base/hash.h"
#include "catalyst/trees/ptr.h"

namespace cerium {

class TreeNode;
using NodeVisitor = absl::FunctionRef<void(const TreeNode&)>;
using NodeMapper = absl::FunctionRef<Ptr<TreeNode>(const TreeNode&)>;

/// The operations on one type of field.
struct FieldType {
  bool (*equals)(const void* left, const void* right);
  uint64_t (*hash)(const void* field);
  void (*forEachNode)(const void* field, NodeVisitor visit);
  void (*mapNodes)(void* field, NodeMapper map);
};

struct FieldRef {
  const void* address;
  const FieldType* type;
};

using FieldList = absl::InlinedVector<FieldRef, 8>;

namespace field {

template <class T, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Parameters>
inline constexpr bool kIsA<Template<Parameters...>, Template> = true;

template <class T>
concept Node = kIsA<std::remove_const_t<T>, Ptr>;
template <class T>
concept Sequence = kIsA<std::remove_const_t<T>, std::vector>;
template <class T>
concept Optional = kIsA<std::remove_const_t<T>, std::optional>;
template <class T>
concept Record = kIsA<decltype(std::declval<T&>().fields()), std::tuple>;
template <class T>
concept Shared = kIsA<T, std::shared_ptr>;
template <class T>
concept Hashed = requires(const T& value) { value.hash(); };

template <class T>
bool equals(const T& left, const T& right) {
  if constexpr (Node<T>) {
    return left == right || (left && right && left->equals(*right));
  } else if constexpr (Sequence<T>) {
    if (left.size() != right.size()) return false;
    for (size_t i = 0; i < left.size(); ++i) {
      if (!equals<typename T::value_type>(left[i], right[i])) return false;
    }
    return true;
  } else if constexpr (Optional<T>) {
    return left && right ? equals(*left, *right) : left.has_value() == right.has_value();
  } else if constexpr (Record<T>) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return (equals(std::get<kIndex>(left.fields()), std::get<kIndex>(right.fields())) && ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(left.fields())>>());
  } else if constexpr (Shared<T> && requires { left->hash(); }) {
    return left == right || (left && right && *left == *right);
  } else {
    return left == right;
  }
}

template <class T>
uint64_t hash(const T& value) {
  uint64_t result = 0;
  if constexpr (Sequence<T>) {
    for (const auto& element : value) result = combineHashes(result, hash(element));
  } else if constexpr (Optional<T>) {
    if (value) result = mixBits(hash(*value));
  } else if constexpr (Record<T>) {
    std::apply([&](const auto&... each) { ((result = combineHashes(result, hash(each))), ...); },
               value.fields());
  } else if constexpr (requires { value->hash(); }) {
    if (value) result = value->hash();
  } else if constexpr (requires { value->name(); }) {
    if (value) result = hashBytes(value->name());
  } else if constexpr (Shared<T>) {
    // An address would make the hash differ between runs, so it adds nothing.
  } else if constexpr (Hashed<T>) {
    result = value.hash();
  } else if constexpr (std::same_as<T, std::string>) {
    result = hashBytes(value);
  } else if constexpr (std::floating_point<T>) {
    result = std::bit_cast<uint64_t>(static_cast<double>(value));
  } else {
    result = static_cast<uint64_t>(value);
  }
  return result;
}

/// Calls `visit` with each Ptr that is set, anywhere in `value`.
template <class T, class Visit>
void forEachPtr(T& value, const Visit& visit) {
  if constexpr (Node<T>) {
    if (value) visit(value);
  } else if constexpr (Sequence<T>) {
    for (auto& element : value) forEachPtr(element, visit);
  } else if constexpr (Optional<T>) {
    if (value) forEachPtr(*value, visit);
  } else if constexpr (Record<T>) {
    std::apply([&](auto&... each) { (forEachPtr(each, visit), ...); }, value.fields());
  }
}

template <class T>
inline constexpr FieldType kTypeOf = {
    .equals =
        [](const void* left, const void* right) {
          return equals(*static_cast<const T*>(left), *static_cast<const T*>(right));
        },
    .hash = [](const void* value) { return hash(*static_cast<const T*>(value)); },
    .forEachNode =
        [](const void* value, NodeVisitor visit) {
          forEachPtr(*static_cast<const T*>(value), [&](const auto& node) { visit(*node); });
        },
    .mapNodes =
        [](void* value, NodeMapper map) {
          forEachPtr(*static_cast<T*>(value),
                     [&]<class U>(Ptr<U>& node) { node = &map(*node)->template to<U>(); });
        }};

}  // namespace field
}  // namespace cerium
