#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/json_members.h"
#include "sources/iceberg/metadata_json.h"

namespace cerium::iceberg {
namespace {

Type parseType(const Json& json);

std::vector<NestedField> parseStructFields(const Json& json) {
  requiredMember(json, "fields");
  std::vector<NestedField> fields;
  for (const Json& field : elementsOf(json, "fields")) {
    const auto textOf = [&](std::string_view key) {
      const Json* value = findMember(field, key);
      return value ? std::optional(toJsonText(*value)) : std::nullopt;
    };
    fields.push_back(
        {.id = getRequired<int32_t>(field, "id"),
         .name = getRequired<std::string>(field, "name"),
         .type = parseType(requiredMember(field, "type")),
         .required = getRequired<bool>(field, "required"),
         .doc = getOptional<std::string>(field, "doc"),
         .initialDefault = textOf("initial-default"),
         .writeDefault = textOf("write-default"),
         .otherMembers = otherMembersOf(field, {"id", "name", "type", "required", "doc",
                                                "initial-default", "write-default"})});
  }
  return fields;
}

/// A list's element, or a map's key or value.
NestedField parseTypePart(const Json& json, const std::string& name) {
  return {.id = getRequired<int32_t>(json, name + "-id"),
          .name = name,
          .type = parseType(requiredMember(json, name)),
          .required = name == "key" || getRequired<bool>(json, name + "-required")};
}

Type parseType(const Json& json) {
  if (json.is_string()) return Type::parsePrimitive(json.get<std::string>());
  const auto kind = getRequired<std::string>(json, "type");
  if (kind == "struct") return {.id = TypeId::kStruct, .fields = parseStructFields(json)};
  if (kind == "list") return {.id = TypeId::kList, .fields = {parseTypePart(json, "element")}};
  if (kind != "map") return {.id = TypeId::kUnsupported, .name = kind};
  return {.id = TypeId::kMap, .fields = {parseTypePart(json, "key"), parseTypePart(json, "value")}};
}

Json typeToJson(const Type& type);

Json fieldsToJson(const std::vector<NestedField>& fields) {
  Json list = Json::array();
  for (const NestedField& field : fields) {
    Json& json = list.emplace_back();
    json["id"] = field.id;
    json["name"] = field.name;
    json["required"] = field.required;
    json["type"] = typeToJson(field.type);
    if (field.doc) json["doc"] = *field.doc;
    if (field.initialDefault) json["initial-default"] = parseJson(*field.initialDefault);
    if (field.writeDefault) json["write-default"] = parseJson(*field.writeDefault);
    addMembers(json, field.otherMembers);
  }
  return list;
}

Json typeToJson(const Type& type) {
  if (!type.isNested()) return type.toString();
  Json json;
  json["type"] = type.toString();
  if (type.is(TypeId::kStruct)) {
    json["fields"] = fieldsToJson(type.fields);
    return json;
  }
  for (const NestedField& part : type.fields) {
    json[part.name + "-id"] = part.id;
    json[part.name] = typeToJson(part.type);
    if (part.name != "key") json[part.name + "-required"] = part.required;
  }
  return json;
}

}  // namespace

Schema parseSchema(const Json& json) {
  Schema schema{.schemaId = getOptional<int32_t>(json, "schema-id").value_or(0),
                .columns = parseStructFields(json),
                .otherMembers =
                    otherMembersOf(json, {"type", "schema-id", "identifier-field-ids", "fields"})};
  for (const Json& id : elementsOf(json, "identifier-field-ids")) {
    schema.identifierFieldIds.push_back(valueAs<int32_t>(id, "identifier-field-ids"));
  }
  absl::flat_hash_set<int32_t> ids;
  forEachField(schema.columns, [&](const NestedField& field) {
    if (!ids.insert(field.id).second)
      throw Damage(fmt::format("two fields have the id {}", field.id));
  });
  return schema;
}

Json toJson(const Schema& schema) {
  Json json;
  json["type"] = "struct";
  json["schema-id"] = schema.schemaId;
  if (!schema.identifierFieldIds.empty()) json["identifier-field-ids"] = schema.identifierFieldIds;
  json["fields"] = fieldsToJson(schema.columns);
  addMembers(json, schema.otherMembers);
  return json;
}

}  // namespace cerium::iceberg
