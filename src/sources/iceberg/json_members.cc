#include "sources/iceberg/json_members.h"

#include <fmt/format.h>

#include "sources/iceberg/iceberg_errors.h"

namespace cerium::iceberg {
namespace {

void checkKind(bool holds, std::string_view key, std::string_view kind) {
  if (!holds) throw Damage(fmt::format(R"("{}" is not {})", key, kind));
}

}  // namespace

const Json* findMember(const Json& object, std::string_view key) {
  if (!object.is_object()) throw Damage(fmt::format(R"(what should have "{}" is no object)", key));
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const Json& requiredMember(const Json& object, std::string_view key) {
  const Json* member = findMember(object, key);
  if (member == nullptr) throw Damage(fmt::format(R"("{}" is missing)", key));
  return *member;
}

template <class T>
T valueAs(const Json& value, std::string_view key) {
  if constexpr (std::is_same_v<T, std::string>) {
    checkKind(value.is_string(), key, "a string");
  } else if constexpr (std::is_same_v<T, bool>) {
    checkKind(value.is_boolean(), key, "a boolean");
  } else {
    const bool fits = value.is_number_unsigned()
                          ? std::in_range<T>(value.get<uint64_t>())
                          : value.is_number_integer() && std::in_range<T>(value.get<int64_t>());
    checkKind(fits, key, "an integer in its range");
  }
  return value.get<T>();
}

template bool valueAs(const Json&, std::string_view);
template int32_t valueAs(const Json&, std::string_view);
template int64_t valueAs(const Json&, std::string_view);
template std::string valueAs(const Json&, std::string_view);

std::span<const Json> elementsOf(const Json& object, std::string_view key) {
  const Json* member = findMember(object, key);
  if (member == nullptr) return {};
  checkKind(member->is_array(), key, "a list");
  return member->get_ref<const Json::array_t&>();
}

std::span<const Json::object_t::value_type> membersOf(const Json& object, std::string_view key) {
  const Json* member = findMember(object, key);
  if (member == nullptr) return {};
  checkKind(member->is_object(), key, "an object");
  return member->get_ref<const Json::object_t&>();
}

OtherMembers otherMembersOf(const Json& object, std::initializer_list<std::string_view> known) {
  OtherMembers others;
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (!std::ranges::contains(known, key)) others.emplace_back(key, toJsonText(value));
  }
  return others;
}

void addMembers(Json& object, const OtherMembers& members) {
  for (const auto& [key, text] : members) object[key] = parseJson(text);
}

}  // namespace cerium::iceberg
