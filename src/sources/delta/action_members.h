#pragma once

// The kinds of members that actions have, for the code that reads and writes any of them.

#include <utility>

#include "sources/delta/actions.h"

namespace cerium::delta {

template <class T>
concept OptionalMember = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept MapMember = requires { typename T::mapped_type; };

template <class T>
concept ListMember = std::same_as<T, std::vector<std::string>>;

/// Calls `visit` with an empty action of each kind, in the order of the alternatives.
template <class Visit>
void forEachActionKind(Visit visit) {
  [&]<size_t... kKinds>(std::index_sequence<kKinds...>) {
    (visit(std::variant_alternative_t<kKinds, Action>()), ...);
  }(std::make_index_sequence<std::variant_size_v<Action>>());
}

/// A map that has no room for NULL drops such an entry.
template <MapMember Map>
void putEntry(Map& map, std::string key, std::optional<std::string> value) {
  if constexpr (OptionalMember<typename Map::mapped_type>) {
    map.insert_or_assign(std::move(key), std::move(value));
  } else if (value) {
    map.insert_or_assign(std::move(key), *std::move(value));
  }
}

}  // namespace cerium::delta
