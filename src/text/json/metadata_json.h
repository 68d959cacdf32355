#pragma once

// The members of a column's Metadata, which holds them as the text of a JSON object.

#include <optional>
#include <string>
#include <string_view>

#include "types/metadata.h"

namespace cerium {

/// Raises unless `json` is an object. Its spaces go, so that equal members make equal Metadata.
Metadata parseMetadata(std::string_view json);

/// The text of a member. Nothing if there is none.
std::optional<std::string> metadataMember(const Metadata& metadata, std::string_view key);
/// With a string as one more member. The key must be new.
Metadata withMember(const Metadata& metadata, std::string_view key, std::string_view value);
/// The members of both. Where they share a key, `preferred` gives the value.
Metadata mergeMetadata(const Metadata& other, const Metadata& preferred);
/// With only the members whose keys pass the test.
Metadata filterMembers(const Metadata& metadata, bool (*keeps)(std::string_view key));

std::optional<std::string> commentOf(const Metadata& metadata);
/// Empty for no comment.
Metadata commentMetadata(const std::optional<std::string>& comment);

}  // namespace cerium
