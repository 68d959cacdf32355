#pragma once

// Reads JSON that may be damaged, and throws a Damage that names the member. A member that is null
// counts as missing.

#include <span>

#include "sources/iceberg/schema.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

/// Null if it is missing.
const Json* findMember(const Json& object, std::string_view key);
const Json& requiredMember(const Json& object, std::string_view key);

// `T` is bool, int32_t, int64_t or std::string.

template <class T>
T valueAs(const Json& value, std::string_view key);

template <class T>
T getRequired(const Json& object, std::string_view key) {
  return valueAs<T>(requiredMember(object, key), key);
}

template <class T>
std::optional<T> getOptional(const Json& object, std::string_view key) {
  const Json* member = findMember(object, key);
  return member ? std::optional(valueAs<T>(*member, key)) : std::nullopt;
}

// These give nothing if it is missing.

std::span<const Json> elementsOf(const Json& object, std::string_view key);
std::span<const Json::object_t::value_type> membersOf(const Json& object, std::string_view key);

OtherMembers otherMembersOf(const Json& object, std::initializer_list<std::string_view> known);
void addMembers(Json& object, const OtherMembers& members);

}  // namespace cerium::iceberg
