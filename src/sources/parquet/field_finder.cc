#include "sources/parquet/field_finder.h"

#include <fmt/format.h>

#include "sources/schema_merging.h"
#include "sources/source_errors.h"

namespace cerium::parquet {

DeclaredField::DeclaredField(const DeclaredFields& parent, std::string_view fieldName)
    : name(fieldName) {
  const size_t place =
      std::ranges::find(parent.fields, name, &StructField::name) - parent.fields.begin();
  if (place >= parent.mappings.size()) return;
  mapping = &parent.mappings[place];
  isRequired = !parent.fields[place].nullable && mapping->id;
  parts = {parent.fields[place].type.fields(), mapping->children};
}

const FileField* FieldFinder::find(std::span<const FileField> fields, const DeclaredField& wanted,
                                   std::string_view path) const {
  const FieldMapping* mapping = wanted.mapping;
  if (mapping == nullptr) return findByName(fields, wanted.name, path);
  if (mapping->id && matchesIds) return findById(fields, *mapping->id);
  if (mapping->id && !ignoresMissingIds) {
    constexpr std::string_view kAdvice =
        ". To read it as NULL, set spark.sql.parquet.fieldId.read.ignoreMissing to true";
    throw errors::failedReadFile(
        file, fmt::format("`{}` has an id, and the file's columns have none{}", path,
                          mapping->names.empty() ? kAdvice : ""));
  }
  for (const std::string& name : mapping->names) {
    if (const FileField* field = findByName(fields, name, path)) return field;
  }
  return nullptr;
}

Value FieldFinder::valueIfAbsent(const DeclaredField& wanted, const DataType& type,
                                 std::string_view path) const {
  if (wanted.mapping != nullptr && wanted.mapping->initialDefault) {
    return pruneValue(*wanted.mapping->initialDefault, type);
  }
  if (wanted.isRequired) {
    throw errors::failedReadFile(file, fmt::format("it lacks the required column `{}`", path));
  }
  return Value::null(type);
}

const FileField* FieldFinder::findById(std::span<const FileField> fields, int32_t id) const {
  const auto field = std::ranges::find(fields, id, &FileField::id);
  if (field == fields.end()) return nullptr;
  if (std::ranges::contains(field + 1, fields.end(), id, &FileField::id)) {
    throw errors::failedReadFile(file, fmt::format("more than one column has the id {}", id));
  }
  return &*field;
}

const FileField* FieldFinder::findByName(std::span<const FileField> fields, std::string_view name,
                                         std::string_view path) const {
  const auto matches = [&](const FileField& field) {
    return sameFieldName(field.name, name, caseSensitive);
  };
  const auto field = std::ranges::find_if(fields, matches);
  if (field == fields.end()) return nullptr;
  if (std::any_of(field + 1, fields.end(), matches)) {
    throw errors::failedReadFile(file, fmt::format("more than one column is named `{}`", path));
  }
  return &*field;
}

bool haveFieldIds(std::span<const FileField> fields) {
  return std::ranges::any_of(
      fields, [](const FileField& field) { return field.id || haveFieldIds(field.children); });
}

}  // namespace cerium::parquet
