#include "sources/parquet/file_column.h"

#include <fmt/format.h>

#include "sources/parquet/field_finder.h"
#include "sources/parquet/schema_converter.h"
#include "sources/parquet/variant_assembler.h"
#include "sources/source_errors.h"
#include "sources/table/uuid.h"

namespace cerium::parquet {
namespace {

class ColumnMapper {
 public:
  ColumnMapper(const Footer& footer, const ReadOptions& options, bool matchesIds)
      : footer_(footer),
        options_(options),
        finder_{footer.file.path, matchesIds && footer.hasFieldIds, options.caseSensitive,
                options.ignoresMissingIds} {}

  /// `path` names it in messages.
  ColumnMapping mapAmong(const std::vector<FileField>& fields, const StructField& wanted,
                         const DeclaredFields& siblings, const std::string& path) const {
    const DeclaredField declared(siblings, wanted.name);
    const FileField* field = finder_.find(fields, declared, path);
    return field ? map(*field, wanted.type, declared, path)
                 : ColumnMapping::ofConstant(finder_.valueIfAbsent(declared, wanted.type, path));
  }

 private:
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
            .children = {ColumnMapper(footer_, exact, false).mapNested(field, stored, {}, path)}};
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
  FieldFinder finder_;
};

}  // namespace

ColumnMapping mapColumn(const Footer& footer, const StructField& column, const FileSchema& schema,
                        const ReadOptions& options) {
  const DeclaredFields columns{schema.schema, schema.mappings};
  return ColumnMapper(footer, options, schema.matchesIds)
      .mapAmong(footer.fields, column, columns, column.name);
}

std::unique_ptr<InputFile> reopen(const Footer& footer) {
  return std::make_unique<InputFile>(footer.file);
}

}  // namespace cerium::parquet
