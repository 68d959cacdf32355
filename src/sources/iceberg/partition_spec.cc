#include "sources/iceberg/partition_spec.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <ranges>

#include "sources/iceberg/iceberg_errors.h"
#include "vector/copy.h"

namespace cerium::iceberg {
namespace {

bool isVoid(const PartitionField& field) { return field.transform.is(Transform::Kind::kVoid); }

/// A void field may have outlived its source.
Type sourceTypeOf(const Schema& schema, const PartitionField& field) {
  const NestedField* source = schema.findField(field.sourceId);
  return source ? source->type : Type{};
}

/// The field at the end of a path through structs. It is NULL where one of them is.
VectorPtr selectField(const Schema& schema, const FieldPath& path, const Batch& rows) {
  VectorPtr values = slice(rows.columns[path[0] - schema.columns.data()], 0, rows.numRows);
  for (size_t depth = 1; depth < path.size(); ++depth) {
    const VectorPtr parent = flatten(values, Selection::all(rows.numRows));
    std::vector<Row> present;
    for (Row row = 0; row < rows.numRows; ++row) {
      if (!parent->isNull(row)) present.push_back(row);
    }
    const VectorPart part{parent->children()[path[depth] - path[depth - 1]->type.fields.data()],
                          Selection(present, rows.numRows)};
    values = interleave(part.vector->type(), {&part, 1}, rows.numRows);
  }
  return values;
}

/// As Java's URLEncoder.
std::string escapeFolderName(std::string_view text) {
  std::string escaped;
  for (const char each : text) {
    if (absl::ascii_isalnum(each) || std::string_view(".-*_").contains(each)) {
      escaped += each;
    } else {
      escaped += each == ' ' ? "+" : fmt::format("%{:02X}", static_cast<uint8_t>(each));
    }
  }
  return escaped;
}

}  // namespace

bool PartitionSpec::isUnpartitioned() const { return std::ranges::all_of(fields, isVoid); }

void PartitionSpec::checkWritable(const Schema& schema) const {
  for (const PartitionField& field : fields) {
    const FieldPath path = schema.pathTo(field.sourceId);
    const bool isInCollection = std::ranges::any_of(path, [](const NestedField* each) {
      return each->type.is(TypeId::kList) || each->type.is(TypeId::kMap);
    });
    if (field.transform.canTransform(sourceTypeOf(schema, field)) && !isInCollection) continue;
    throw errors::unsupportedIcebergFeature(fmt::format(
        "writing the partition field `{}`, with the transform {} of the type {}", field.name,
        field.transform.toString(), sourceTypeOf(schema, field).toString()));
  }
}

std::vector<VectorPtr> PartitionSpec::partitionsOf(const Schema& schema, const Batch& rows,
                                                   const MemoryTrackerPtr& memory) const {
  std::vector<VectorPtr> partitions;
  for (const PartitionField& field : fields) {
    const FieldPath path = schema.pathTo(field.sourceId);
    partitions.push_back(
        path.empty()
            ? Vector::makeConstant(Value(), rows.numRows)
            : field.transform.apply(path.back()->type, selectField(schema, path, rows), memory));
  }
  return partitions;
}

std::string PartitionSpec::partitionToPath(const Schema& schema,
                                           std::span<const Value> partition) const {
  std::string path;
  for (const auto& [field, value] : std::views::zip(fields, partition)) {
    const std::string text = field.transform.toHumanString(sourceTypeOf(schema, field), value);
    path += fmt::format("{}{}={}", path.empty() ? "" : "/", escapeFolderName(field.name),
                        escapeFolderName(text));
  }
  return path;
}

Transforms PartitionSpec::toSparkTransforms(const Schema& schema) const {
  Transforms transforms;
  for (const PartitionField& field : fields) {
    const FieldPath path = schema.pathTo(field.sourceId);
    if (isVoid(field) || path.empty()) continue;
    cerium::Transform& transform = transforms.emplace_back(field.transform.sparkName());
    for (const NestedField* part : path) transform.column.push_back(part->name);
    if (field.transform.argument > 0) transform.argument = field.transform.argument;
  }
  return transforms;
}

}  // namespace cerium::iceberg
