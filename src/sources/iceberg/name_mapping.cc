#include "sources/iceberg/name_mapping.h"

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/json_members.h"

namespace cerium::iceberg {
namespace {

NameMapping parseMappedFields(std::span<const Json> list) {
  NameMapping mapping;
  for (const Json& json : list) {
    MappedField& field = mapping.emplace_back(getOptional<int32_t>(json, "field-id"));
    for (const Json& name : elementsOf(json, "names")) {
      field.names.push_back(valueAs<std::string>(name, "names"));
    }
    field.fields = parseMappedFields(elementsOf(json, "fields"));
  }
  return mapping;
}

Json mappingToJson(const NameMapping& mapping) {
  Json list = Json::array();
  for (const MappedField& field : mapping) {
    Json& json = list.emplace_back();
    if (field.fieldId) json["field-id"] = *field.fieldId;
    json["names"] = field.names;
    if (!field.fields.empty()) json["fields"] = mappingToJson(field.fields);
  }
  return list;
}

}  // namespace

NameMapping parseNameMapping(std::string_view json) {
  try {
    const Json list = parseJson(json);
    checkSound(list.is_array(), "it is not a list");
    return parseMappedFields(list.get_ref<const Json::array_t&>());
  } catch (const Damage& damage) {
    throw errors::invalidNameMapping(damage.what());
  } catch (const Json::exception& problem) {
    throw errors::invalidNameMapping(problem.what());
  }
}

std::optional<NameMapping> nameMappingOf(const std::map<std::string, std::string>& properties) {
  const auto found = properties.find(kNameMappingProperty);
  return found == properties.end() ? std::nullopt : std::optional(parseNameMapping(found->second));
}

std::string formatNameMapping(const NameMapping& mapping) {
  return toJsonText(mappingToJson(mapping));
}

}  // namespace cerium::iceberg
