#pragma once

// Gives ids to the fields of files that were written without them.

#include <map>

#include "sources/iceberg/schema.h"

namespace cerium::iceberg {

inline constexpr const char* kNameMappingProperty = "schema.name-mapping.default";

struct MappedField {
  std::optional<int32_t> fieldId;
  std::vector<std::string> names;
  std::vector<MappedField> fields;
};

using NameMapping = std::vector<MappedField>;

/// Raises if it is malformed.
NameMapping parseNameMapping(std::string_view json);
/// The one that a table's properties have.
std::optional<NameMapping> nameMappingOf(const std::map<std::string, std::string>& properties);
std::string formatNameMapping(const NameMapping& mapping);

}  // namespace cerium::iceberg
