#include <ranges>

#include "sources/iceberg/manifest_reader.h"
#include "sources/iceberg/metadata_tables/metadata_rows.h"

namespace cerium::iceberg {
namespace {

DataType summariesType() {
  return DataType::array(DataType::structOf({{"contains_null", kBooleanType, false},
                                             {"contains_nan", kBooleanType},
                                             {"lower_bound", kStringType},
                                             {"upper_bound", kStringType}}),
                         false);
}

Value readableBound(const TableMetadata& table, const PartitionField& field,
                    const std::optional<std::string>& bytes) {
  const NestedField* found = table.findField(field.sourceId);
  const Type source = found ? found->type : Type{};
  const auto value = bytes ? fromBytes(field.transform.resultType(source), *bytes) : std::nullopt;
  return Value::ofString(field.transform.toHumanString(source, value.value_or(Value())));
}

Value summariesOf(const TableMetadata& table, const ManifestFile& manifest, const DataType& type) {
  const PartitionSpec* spec = table.findSpec(manifest.specId);
  std::vector<Value> summaries;
  if (spec == nullptr || !manifest.partitions) return Value::ofNested(type, {});
  for (const auto& [field, summary] : std::views::zip(spec->fields, *manifest.partitions)) {
    summaries.push_back(Value::ofNested(
        type.elementType(), {Value::ofBoolean(summary.containsNull), boxed(summary.containsNan),
                             readableBound(table, field, summary.lowerBound),
                             readableBound(table, field, summary.upperBound)}));
  }
  return Value::ofNested(type, std::move(summaries));
}

}  // namespace

MetadataRows manifestsTable(const IcebergTable& table) {
  using Item = ManifestFile;
  ColumnsOf<Item> columns;
  columns.required("content", kIntegerType,
                   [](const Item& m) { return Value::ofInt(std::to_underlying(m.content)); });
  columns.required("path", kStringType, [](const Item& m) { return Value::ofString(m.path); });
  columns.required("length", kLongType, [](const Item& m) { return Value::ofLong(m.length); });
  columns.required("partition_spec_id", kIntegerType,
                   [](const Item& m) { return Value::ofInt(m.specId); });
  columns.required("added_snapshot_id", kLongType,
                   [](const Item& m) { return Value::ofLong(m.addedSnapshotId); });
  for (const ManifestContent content : {ManifestContent::kData, ManifestContent::kDeletes}) {
    const std::string suffix =
        content == ManifestContent::kData ? "_data_files_count" : "_delete_files_count";
    for (const auto& [status, count] : {std::pair{"added", &Item::addedFilesCount},
                                        {"existing", &Item::existingFilesCount},
                                        {"deleted", &Item::deletedFilesCount}}) {
      columns.required(status + suffix, kIntegerType, [content, count](const Item& m) {
        return Value::ofInt(m.content == content ? (m.*count).value_or(0) : 0);
      });
    }
  }
  const DataType type = summariesType();
  columns.required("partition_summaries", type, [&table, type](const Item& m) {
    return summariesOf(*table.metadata(), m, type);
  });
  return columns.over([&table] {
    if (!table.snapshot()) return ManifestFiles();
    ManifestFiles manifests = *readManifestList(table.io(), *table.metadata(), *table.snapshot());
    std::ranges::stable_sort(manifests, {}, &ManifestFile::content);
    return manifests;
  });
}

}  // namespace cerium::iceberg
