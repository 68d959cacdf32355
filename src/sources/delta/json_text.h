#pragma once

// Small edits to JSON that leave the rest of its text as it is. A tree of doubles would round the
// decimals in statistics.

#include <absl/functional/function_ref.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "text/json/json_tokenizer.h"

namespace cerium::delta {

/// From the start of an object to its end. `visit` gets each member's name with the tokenizer on
/// the first token of its value, and leaves it on the last. Both return whether the text was sound.
bool readMembers(JsonTokenizer& tokens, absl::FunctionRef<bool(std::string_view name)> visit);
/// The text of the value that starts at the current token, after which it stands on the last.
std::optional<std::string_view> readRawValue(JsonTokenizer& tokens);

/// An object whose members' values are JSON texts.
class JsonObject {
 public:
  static std::optional<JsonObject> parse(std::string_view text);

  /// Null if there is none.
  const std::string* find(std::string_view key) const;
  /// The member, without quotes and escapes, if it is a string.
  std::optional<std::string> findString(std::string_view key) const;
  JsonObject& set(std::string_view key, std::string json);
  JsonObject& erase(std::string_view key);

  const auto& members() const { return members_; }
  std::string toString() const;

 private:
  std::vector<std::pair<std::string, std::string>> members_;
};

/// The texts of an array's elements. There are none for any other text.
std::vector<std::string> jsonElements(std::string_view array);
std::optional<std::string> unquoteJson(std::string_view json);

std::string quoteJson(std::string_view text);
std::string jsonArray(std::span<const std::string> elements);
std::string jsonStringArray(std::span<const std::string> strings);
std::string jsonStringMap(const std::map<std::string, std::string>& strings);

}  // namespace cerium::delta
