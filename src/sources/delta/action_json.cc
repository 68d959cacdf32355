#include "sources/delta/action_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "sources/delta/action_members.h"
#include "sources/delta/json_text.h"
#include "sources/delta/log_errors.h"
#include "text/json/json_quoting.h"

namespace cerium::delta {
namespace {

/// Each `read` starts on a value's first token, and returns whether the value was sound.
class ActionParser {
 public:
  explicit ActionParser(std::string_view text) { tokens_.reset(text); }

  bool readAll(Actions& actions) {
    for (JsonToken token = tokens_.next(); token != JsonToken::kEnd; token = tokens_.next()) {
      const auto readOne = [&](std::string_view name) { return readAction(name, actions); };
      if (token == JsonToken::kError || !readMembers(tokens_, readOne)) return false;
    }
    return true;
  }

  size_t line() const {
    const std::string_view before = tokens_.source().substr(0, tokens_.offset());
    return std::ranges::count(before, '\n') + (before.ends_with('\n') ? 0 : 1);
  }

 private:
  bool isAt(JsonToken token) const { return tokens_.current() == token; }

  bool readAction(std::string_view name, Actions& actions) {
    if (isAt(JsonToken::kNull)) return true;
    isLenient_ = name == CommitInfo::kName;
    std::optional<bool> isSound;
    forEachActionKind([&](auto action) {
      if (action.kName != name) return;
      isSound = read(action) && isComplete(actions.emplace_back(std::move(action)));
    });
    return isSound ? *isSound : tokens_.skipChildren();
  }

  bool otherType() { return isLenient_ && tokens_.skipChildren(); }

  bool read(bool& value) {
    value = isAt(JsonToken::kTrue);
    return value || isAt(JsonToken::kFalse) || otherType();
  }

  template <std::signed_integral T>
  bool read(T& value) {
    const auto number = isAt(JsonToken::kInteger) ? tokens_.integer() : std::nullopt;
    if (!number || !std::in_range<T>(*number)) return otherType();
    value = *number;
    return true;
  }

  /// Some writers put numbers in maps of strings.
  bool read(std::string& value) {
    const auto text = isAt(JsonToken::kString) ? tokens_.text() : readRawValue(tokens_);
    value = text.value_or("");
    return text.has_value();
  }

  template <OptionalMember T>
  bool read(T& value) {
    if (isAt(JsonToken::kNull)) return true;
    if constexpr (std::same_as<typename T::value_type, int64_t>) {
      if (!isAt(JsonToken::kInteger)) return otherType();
    }
    return read(value.emplace());
  }

  bool read(std::vector<std::string>& list) {
    if (!isAt(JsonToken::kStartArray)) return otherType();
    JsonToken token = tokens_.next();
    while (token == JsonToken::kString && read(list.emplace_back())) token = tokens_.next();
    return token == JsonToken::kEndArray;
  }

  template <MapMember T>
  bool read(T& map) {
    if (!isAt(JsonToken::kStartObject)) return otherType();
    return readMembers(tokens_, [&](std::string_view key) {
      std::optional<std::string> value;
      if (!read(value)) return false;
      putEntry(map, std::string(key), std::move(value));
      return true;
    });
  }

  template <class T>
  bool read(T& record) {
    if (!isAt(JsonToken::kStartObject)) return otherType();
    return readMembers(tokens_, [&](std::string_view key) {
      std::optional<bool> isSound;
      record.members([&](std::string_view name, auto& member) {
        if (name == key) isSound = isAt(JsonToken::kNull) || read(member);
      });
      return isSound ? *isSound : tokens_.skipChildren();
    });
  }

  /// The schema of a wide table is one string.
  JsonTokenizer tokens_{{.maxStringLength = INT32_MAX}};
  bool isLenient_ = false;
};

void closeWith(std::string& out, char bracket) {
  if (out.ends_with(',')) out.pop_back();
  out += bracket;
}

template <class T>
void appendJson(std::string& out, const T& value);

void appendMember(std::string& out, std::string_view name, const auto& value) {
  appendJsonString(out, name);
  out += ':';
  appendJson(out, value);
  out += ',';
}

template <class T>
void appendJson(std::string& out, const T& value) {
  if constexpr (std::integral<T>) {
    out += fmt::to_string(value);
  } else if constexpr (std::same_as<T, std::string>) {
    appendJsonString(out, value);
  } else if constexpr (ListMember<T>) {
    out += jsonStringArray(value);
  } else if constexpr (OptionalMember<T>) {
    value ? appendJson(out, *value) : void(out += "null");
  } else if constexpr (MapMember<T>) {
    out += '{';
    for (const auto& [key, entry] : value) appendMember(out, key, entry);
    closeWith(out, '}');
  } else {
    out += '{';
    value.members([&]<class Member>(std::string_view name, const Member& member) {
      if constexpr (OptionalMember<Member>) {
        if (!member) return;
      }
      appendMember(out, name, member);
    });
    closeWith(out, '}');
  }
}

}  // namespace

Actions parseActions(std::string_view text, std::string_view path) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw errors::damagedLogFile(path, "it is empty");
  }
  ActionParser parser(text);
  Actions actions;
  if (!parser.readAll(actions)) {
    throw errors::damagedLogFile(path, fmt::format("line {} is not a valid action", parser.line()));
  }
  return actions;
}

std::string formatActions(const Actions& actions) {
  std::string text;
  for (const Action& action : actions) {
    text += '{';
    std::visit([&](const auto& typed) { appendMember(text, typed.kName, typed); }, action);
    closeWith(text, '}');
    text += '\n';
  }
  return text;
}

}  // namespace cerium::delta
