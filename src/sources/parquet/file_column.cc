#include "sources/parquet/file_column.h"

#include <fmt/format.h>

#include "sources/parquet/schema_converter.h"
#include "sources/parquet/variant_assembler.h"
#include "sources/schema_merging.h"
#include "sources/source_errors.h"
#include "sources/table/uuid.h"

namespace cerium::parquet {
namespace {

/// What a table says of the fields of a struct, a list or a map. It may say nothing.
struct DeclaredFields {
  std::span<const StructField> fields;
  std::span<const FieldMapping> mappings;
};

struct DeclaredField {
  DeclaredField(const DeclaredFields& parent, std::string_view name) {
    const size_t place =
        std::ranges::find(parent.fields, name, &StructField::name) - parent.fields.begin();
    if (place >= parent.mappings.size()) return;
    mapping = &parent.mappings[place];
    isRequired = !parent.fields[place].nullable && mapping->id;
    parts = {parent.fields[place].type.fields(), mapping->children};
  }

  const FieldMapping* mapping = nullptr;
  bool isRequired = false;
  DeclaredFields parts;
};

class ColumnMapper {
 public:
  ColumnMapper(const Footer& footer, const ReadOptions& options)
      : footer_(footer), options_(options) {}

  /// `path` names it in messages.
  ColumnMapping mapAmong(const std::vector<FileField>& fields, const StructField& wanted,
                         const DeclaredFields& siblings, const std::string& path) const {
    const DeclaredField declared(siblings, wanted.name);
    const FileField* field = declared.mapping ? find(fields, *declared.mapping, path)
                                              : findByName(fields, wanted.name, path);
    if (field != nullptr) return map(*field, wanted.type, declared, path);
    if (declared.mapping && declared.mapping->initialDefault) {
      return ColumnMapping::ofConstant(pruneValue(*declared.mapping->initialDefault, wanted.type));
    }
    if (declared.isRequired) throw failure(fmt::format("it lacks the required column `{}`", path));
    return {wanted.type};
  }

 private:
  Error failure(std::string_view reason) const {
    return errors::failedReadFile(footer_.file.path, reason);
  }

  const FileField* find(const std::vector<FileField>& fields, const FieldMapping& mapping,
                        const std::string& path) const {
    if (mapping.id && footer_.hasFieldIds) return findById(fields, *mapping.id);
    if (mapping.id && mapping.names.empty() && !options_.ignoresMissingIds) {
      throw failure(
          fmt::format("`{}` has an id, and the file's columns have none. To read it as NULL, set "
                      "spark.sql.parquet.fieldId.read.ignoreMissing to true",
                      path));
    }
    for (const std::string& name : mapping.names) {
      if (const FileField* field = findByName(fields, name, path)) return field;
    }
    return nullptr;
  }

  const FileField* findById(const std::vector<FileField>& fields, int32_t id) const {
    const auto field = std::ranges::find(fields, id, &FileField::id);
    if (field == fields.end()) return nullptr;
    if (std::ranges::contains(field + 1, fields.end(), id, &FileField::id)) {
      throw failure(fmt::format("more than one column has the id {}", id));
    }
    return &*field;
  }

  const FileField* findByName(const std::vector<FileField>& fields, const std::string& name,
                              const std::string& path) const {
    const auto matches = [&](const FileField& field) {
      return sameFieldName(field.name, name, options_.caseSensitive);
    };
    const auto field = std::ranges::find_if(fields, matches);
    if (field == fields.end()) return nullptr;
    if (std::any_of(field + 1, fields.end(), matches)) {
      throw failure(fmt::format("more than one column is named `{}`", path));
    }
    return &*field;
  }

  ColumnMapping map(const FileField& field, const DataType& type, const DeclaredField& declared,
                    const std::string& path) const {
    if (field.leaf >= footer_.leaves.size() || (field.type == kNullType && !field.typeError)) {
      return {type};
    }
    if (type == kVariantType && (field.type == type || field.type.is(TypeKind::kStruct))) {
      return mapVariant(field, path);
    }
    if (type.isNested() && field.type.kind() == type.kind()) {
      return mapNested(field, type, declared.parts, path);
    }
    if (!field.isGroup && !field.type.isNested()) {
      LeafColumn leaf = footer_.leaves[field.leaf];
      // Early writers of Iceberg left a UUID without its annotation.
      if (type.isString() && leaf.width == Uuid::kSize && declared.mapping &&
          declared.mapping->fixedLength == Uuid::kSize) {
        leaf.annotation = Annotation::kUuid;
      }
      if (type == kNullType && leaf.annotation == Annotation::kUnknown) return {type};
      const TimeShift shift = type.isDatetime() ? timeShiftOf(leaf) : TimeShift();
      if (auto converter = ValueConverter::make(leaf, field.type, type, shift)) {
        return {type, &field,
                FileColumn{path, field.leaf, *std::move(converter), options_.verifiesChecksums}};
      }
    }
    throw errors::parquetColumnTypeMismatch(footer_.file.path, {path, type}, field.parquetType);
  }

  TimeShift timeShiftOf(const LeafColumn& leaf) const {
    const auto notes = [&](std::string_view key) {
      const auto note = footer_.calendarNotes.find(key);
      return note == footer_.calendarNotes.end() ? std::nullopt : std::optional(note->second);
    };
    if (leaf.physicalType != PhysicalType::kInt96) {
      return {datetimeRebaseSpec(notes, options_.datetimeRebaseMode, kDatetimeRebaseInRead)};
    }
    return {int96RebaseSpec(notes, options_.int96RebaseMode, kInt96RebaseInRead),
            footer_.hasUtcInt96 ? std::nullopt : options_.int96TimeZone.transform(TimeZone::of)};
  }

  /// The keys of a shredded object may differ only in their case.
  ColumnMapping mapVariant(const FileField& field, const std::string& path) const {
    if (field.typeError) throw Error(*field.typeError);
    Schema parts;
    for (const FileField& child : field.children) parts.push_back({child.name, child.type});
    const DataType stored = DataType::structOf(std::move(parts));
    if (!isStoredVariant(stored)) {
      throw errors::parquetColumnTypeMismatch(footer_.file.path, {path, kVariantType},
                                              stored.simpleString());
    }
    const ReadOptions exact{.caseSensitive = true, .verifiesChecksums = options_.verifiesChecksums};
    return {.type = kVariantType,
            .field = &field,
            .children = {ColumnMapper(footer_, exact).mapNested(field, stored, {}, path)}};
  }

  ColumnMapping mapNested(const FileField& field, const DataType& type, const DeclaredFields& parts,
                          const std::string& path) const {
    if (field.children.empty()) return {type};
    ColumnMapping mapping{type, &field};
    for (size_t i = 0; i < type.fields().size(); ++i) {
      const StructField& part = type.fields()[i];
      const std::string partPath = fmt::format("{}.{}", path, part.name);
      mapping.children.push_back(
          type.is(TypeKind::kStruct)
              ? mapAmong(field.children, part, parts, partPath)
              : map(field.children[i], part.type, {parts, part.name}, partPath));
    }
    if (std::ranges::none_of(mapping.children, &ColumnMapping::field)) {
      // Its values go unused, so they are taken as they are stored.
      LeafColumn leaf = footer_.leaves[field.leaf];
      leaf.isUnsigned = false;
      if (leaf.physicalType == PhysicalType::kInt96) {
        leaf.physicalType = PhysicalType::kFixedLengthByteArray;
      }
      const DataType plain = plainTypeOf(leaf.physicalType);
      mapping.children.push_back(
          {plain, &field,
           FileColumn{path, field.leaf, ValueConverter::make(leaf, plain, plain).value()}});
    }
    return mapping;
  }

  const Footer& footer_;
  const ReadOptions& options_;
};

}  // namespace

ColumnMapping mapColumn(const Footer& footer, const StructField& column, const FileSchema& schema,
                        const ReadOptions& options) {
  const DeclaredFields columns{schema.schema, schema.mappings};
  return ColumnMapper(footer, options).mapAmong(footer.fields, column, columns, column.name);
}

std::unique_ptr<InputFile> reopen(const Footer& footer) {
  return std::make_unique<InputFile>(footer.file);
}

}  // namespace cerium::parquet
