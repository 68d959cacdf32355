#include "sources/delta/json_text.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "text/json/json_quoting.h"

namespace cerium::delta {

bool readMembers(JsonTokenizer& tokens, absl::FunctionRef<bool(std::string_view name)> visit) {
  if (tokens.current() != JsonToken::kStartObject) return false;
  JsonToken token = tokens.next();
  for (std::string name; token == JsonToken::kFieldName; token = tokens.next()) {
    name = tokens.text().value_or("");
    if (tokens.next() == JsonToken::kError || !visit(name)) return false;
  }
  return token == JsonToken::kEndObject;
}

std::optional<std::string_view> readRawValue(JsonTokenizer& tokens) {
  const size_t start = tokens.tokenOffset();
  if (!tokens.text() || !tokens.skipChildren()) return std::nullopt;
  return tokens.source().substr(start, tokens.offset() - start);
}

std::optional<JsonObject> JsonObject::parse(std::string_view text) {
  JsonTokenizer tokens({.allowNonNumericNumbers = true});
  tokens.reset(text);
  tokens.next();
  JsonObject object;
  const bool isSound = readMembers(tokens, [&](std::string_view name) {
    const std::optional<std::string_view> value = readRawValue(tokens);
    if (value) object.members_.emplace_back(name, *value);
    return value.has_value();
  });
  return isSound ? std::optional(std::move(object)) : std::nullopt;
}

const std::string* JsonObject::find(std::string_view key) const {
  for (const auto& [name, value] : members_) {
    if (name == key) return &value;
  }
  return nullptr;
}

std::optional<std::string> JsonObject::findString(std::string_view key) const {
  const std::string* value = find(key);
  return value ? unquoteJson(*value) : std::nullopt;
}

JsonObject& JsonObject::set(std::string_view key, std::string json) {
  const auto known = std::ranges::find(members_, key, &decltype(members_)::value_type::first);
  if (known == members_.end()) {
    members_.emplace_back(key, std::move(json));
  } else {
    known->second = std::move(json);
  }
  return *this;
}

JsonObject& JsonObject::erase(std::string_view key) {
  std::erase_if(members_, [&](const auto& member) { return member.first == key; });
  return *this;
}

std::string JsonObject::toString() const {
  std::vector<std::string> texts;
  for (const auto& [name, value] : members_)
    texts.push_back(absl::StrCat(quoteJson(name), ":", value));
  return '{' + absl::StrJoin(texts, ",") + '}';
}

std::vector<std::string> jsonElements(std::string_view array) {
  JsonTokenizer tokens;
  tokens.reset(array);
  if (tokens.next() != JsonToken::kStartArray) return {};
  std::vector<std::string> elements;
  for (JsonToken token = tokens.next(); token != JsonToken::kEndArray; token = tokens.next()) {
    const auto element = token == JsonToken::kError ? std::nullopt : readRawValue(tokens);
    if (!element) return {};
    elements.emplace_back(*element);
  }
  return elements;
}

std::optional<std::string> unquoteJson(std::string_view json) {
  JsonTokenizer tokens;
  tokens.reset(json);
  if (tokens.next() != JsonToken::kString) return std::nullopt;
  return tokens.text().transform([](std::string_view text) { return std::string(text); });
}

std::string quoteJson(std::string_view text) {
  std::string json;
  appendJsonString(json, text);
  return json;
}

std::string jsonArray(std::span<const std::string> elements) {
  return '[' + absl::StrJoin(elements, ",") + ']';
}

std::string jsonStringArray(std::span<const std::string> strings) {
  std::vector<std::string> elements;
  for (const std::string& text : strings) elements.push_back(quoteJson(text));
  return jsonArray(elements);
}

std::string jsonStringMap(const std::map<std::string, std::string>& strings) {
  JsonObject object;
  for (const auto& [key, value] : strings) object.set(key, quoteJson(value));
  return object.toString();
}

}  // namespace cerium::delta
