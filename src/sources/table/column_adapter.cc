#include "sources/table/column_adapter.h"

#include "functions/cast/cast.h"
#include "sources/parquet/variant_assembler.h"
#include "sources/source_errors.h"
#include "sources/table/uuid.h"
#include "vector/copy.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

using parquet::FileField;

bool widens(const DataType& from, const DataType& to) {
  if (from.isDecimal() && to.isDecimal()) {
    return from.scale() == to.scale() && from.precision() < to.precision();
  }
  if (from.isDatetime()) return to == kTimestampNtzType;
  const bool areAlike =
      (from.isIntegral() && to.isIntegral()) || (from.isFloatingPoint() && to.isFloatingPoint());
  return areAlike && from.kind() < to.kind();
}

/// Avro holds a map whose keys are not strings as an array of records.
bool holdsEntries(const DataType& stored) {
  return stored.is(TypeKind::kArray) && stored.elementType().is(TypeKind::kStruct) &&
         stored.elementType().fields().size() == 2;
}

VectorPtr uuidTextsOf(const Vector& bytes) {
  VectorBuilder texts(kStringType);
  for (Row row = 0; row < bytes.size(); ++row) {
    const std::optional<Uuid> uuid =
        bytes.isNull(row) ? std::nullopt : Uuid::fromBytes(bytes.values<String>()[row].view());
    texts.appendValue(uuid ? Value::ofString(uuid->toString()) : Value::null(kStringType));
  }
  return texts.finish();
}

}  // namespace

ColumnAdapter::ColumnAdapter(const parquet::FieldFinder& finder, const FileField& stored,
                             DataType type, const parquet::DeclaredField& declared,
                             const std::string& path)
    : type_(std::move(type)) {
  const bool isUuid = stored.type == kBinaryType && type_.isString() && declared.mapping &&
                      declared.mapping->fixedLength == Uuid::kSize;
  const bool isVariant = type_ == kVariantType && stored.type.is(TypeKind::kStruct) &&
                         parquet::isStoredVariant(stored.type);
  if (type_.isNested() && stored.type.kind() == type_.kind()) {
    mapParts(finder, stored.children, declared.parts, path);
  } else if (type_.is(TypeKind::kMap) && holdsEntries(stored.type)) {
    mapParts(finder, stored.children.front().children, declared.parts, path);
  } else if (widens(stored.type, type_)) {
    cast_ = makeCastKernel(stored.type, type_, {.timeZone = "UTC"});
  } else if (stored.type != type_ && !isUuid && !isVariant) {
    throw errors::failedReadFile(
        finder.file, fmt::format("its column `{}` is {}, which cannot be read as {}", path,
                                 stored.type.simpleString(), type_.simpleString()));
  }
}

void ColumnAdapter::mapParts(const parquet::FieldFinder& finder, std::span<const FileField> stored,
                             const parquet::DeclaredFields& declared, const std::string& path) {
  for (const StructField& field : type_.fields()) {
    const parquet::DeclaredField wanted(declared, field.name);
    const std::string fieldPath = fmt::format("{}.{}", path, field.name);
    const FileField* found = type_.is(TypeKind::kStruct) ? finder.find(stored, wanted, fieldPath)
                                                         : &stored[parts_.size()];
    if (found == nullptr) {
      parts_.push_back({.constant = finder.valueIfAbsent(wanted, field.type, fieldPath)});
    } else {
      parts_.push_back(
          {std::make_unique<ColumnAdapter>(finder, *found, field.type, wanted, fieldPath),
           static_cast<size_t>(found - stored.data())});
    }
  }
}

VectorPtr ColumnAdapter::adapt(const VectorPtr& stored) const {
  if (!type_.isNested() && stored->type() == type_) return stored;
  const Selection all = Selection::all(stored->size());
  if (all.empty()) return VectorBuilder(type_).finish();
  if (cast_) return cast_->apply({&stored, 1}, all);
  const VectorPtr flat = flatten(stored, all);
  if (type_.isNested()) return adaptNested(*flat);
  return type_ == kVariantType ? parquet::assembleVariants(*flat) : uuidTextsOf(*flat);
}

VectorPtr ColumnAdapter::adaptNested(const Vector& stored) const {
  const Row size = stored.size();
  const MutableVectorPtr result = Vector::makeFlat(type_, size);
  if (stored.mayHaveNulls()) std::copy_n(stored.nulls(), size, result->mutableNulls());
  if (stored.storage() == Storage::kList) {
    std::copy_n(stored.values<ListRange>(), size, result->mutableValues<ListRange>());
  }
  const Vector& parent = stored.type().kind() == type_.kind() ? stored : *stored.children().front();
  std::vector<VectorPtr> children;
  for (const auto& [adapter, ordinal, constant] : parts_) {
    children.push_back(adapter ? adapter->adapt(parent.children()[ordinal])
                               : Vector::makeConstant(constant, size));
  }
  result->setChildren(std::move(children));
  return result;
}

}  // namespace cerium
