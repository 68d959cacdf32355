#include "text/json/metadata_json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <ranges>

#include "base/error.h"
#include "text/json/json_copy.h"

namespace cerium {
namespace errors {
namespace {

Error metadataIsNoObject(std::string_view json) {
  return {ErrorKind::kIllegalArgument, "INVALID_COLUMN_METADATA",
          fmt::format("A column's metadata must be a JSON object, and this is not: {}", json)};
}

}  // namespace
}  // namespace errors

namespace {

constexpr std::string_view kCommentKey = "comment";

/// Calls `visit` with the key of each member, and with its text from the key to the value.
template <class Visit>
void forEachMember(const Metadata& metadata, Visit visit) {
  JsonTokenizer tokens;
  tokens.reset(metadata.json());
  tokens.next();
  while (tokens.next() == JsonToken::kFieldName) {
    const std::string key(tokens.text().value());
    std::string member;
    appendJsonString(member, key);
    member += ':';
    tokens.next();
    require(copyJsonValue(tokens, member, JsonEscapes::kRequired), "Metadata is not valid JSON");
    visit(key, std::move(member));
  }
}

}  // namespace

Metadata parseMetadata(std::string_view json) {
  if (json.empty()) return {};
  JsonTokenizer tokens;
  tokens.reset(json);
  std::string compact;
  if (tokens.next() != JsonToken::kStartObject ||
      !copyJsonValue(tokens, compact, JsonEscapes::kRequired) || !tokens.rest().empty()) {
    throw errors::metadataIsNoObject(json);
  }
  return Metadata(std::move(compact));
}

std::optional<std::string> metadataMember(const Metadata& metadata, std::string_view key) {
  if (metadata.empty()) return std::nullopt;
  JsonTokenizer tokens;
  tokens.reset(metadata.json());
  tokens.next();
  while (tokens.next() == JsonToken::kFieldName) {
    const bool found = tokens.text() == key;
    if (tokens.next() != JsonToken::kNull && found) {
      return tokens.text().transform([](std::string_view text) { return std::string(text); });
    }
    if (!tokens.skipChildren()) break;
  }
  return std::nullopt;
}

Metadata withMember(const Metadata& metadata, std::string_view key, std::string_view value) {
  std::string json(metadata.json());
  json.pop_back();
  if (!metadata.empty()) json += ',';
  appendJsonString(json, key);
  json += ':';
  appendJsonString(json, value);
  return Metadata(json + '}');
}

Metadata mergeMetadata(const Metadata& other, const Metadata& preferred) {
  if (other.empty() || preferred.empty()) return other.empty() ? preferred : other;
  std::map<std::string, std::string> members;
  for (const Metadata& metadata : {other, preferred}) {
    forEachMember(metadata, [&](const std::string& key, std::string member) {
      members[key] = std::move(member);
    });
  }
  return Metadata(fmt::format("{{{}}}", fmt::join(std::views::values(members), ",")));
}

Metadata filterMembers(const Metadata& metadata, bool (*keeps)(std::string_view key)) {
  std::vector<std::string> members;
  forEachMember(metadata, [&](const std::string& key, std::string member) {
    if (keeps(key)) members.push_back(std::move(member));
  });
  return members.empty() ? Metadata() : Metadata(fmt::format("{{{}}}", fmt::join(members, ",")));
}

std::optional<std::string> commentOf(const Metadata& metadata) {
  return metadataMember(metadata, kCommentKey);
}

Metadata commentMetadata(const std::optional<std::string>& comment) {
  return comment ? withMember({}, kCommentKey, *comment) : Metadata();
}

}  // namespace cerium
