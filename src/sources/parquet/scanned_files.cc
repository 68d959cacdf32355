#include "sources/parquet/scanned_files.h"

#include "sources/file_scan.h"
#include "sources/parquet/leaf_reader.h"
#include "sources/parquet/nested_reader.h"

namespace cerium::parquet {
namespace {

class FilesInFolders final : public ScannedFiles {
 public:
  FilesInFolders(SelectedFiles files, FileSchemaPtr schema, ReadOptions options)
      : files_(std::move(files)), schema_(std::move(schema)), options_(std::move(options)) {}

  size_t size() const override { return files_.files.size(); }
  const DataFile& at(size_t file) const override { return *files_.files[file].file; }

  ColumnMapping map(size_t file, const Footer& footer, const StructField& column) const override {
    if (column.name == kRowIndexColumn) return ColumnMapping::ofRowIndex();
    if (const std::optional<size_t> ordinal = files_.findPartitionColumn(column.name)) {
      return ColumnMapping::ofConstant(files_.files[file].partition->values[*ordinal]);
    }
    return mapColumn(footer, column, *schema_, options_);
  }

  bool allowsEmptyFiles() const override { return true; }
  const Error* heldError(size_t file) const override { return files_.files[file].heldError.get(); }

 private:
  SelectedFiles files_;
  FileSchemaPtr schema_;
  ReadOptions options_;
};

}  // namespace

std::unique_ptr<ColumnReader> OpenRowGroup::newReader(const ColumnMapping& column) const {
  if (column.leaf) return makeLeafReader({file, footer, index, *column.leaf}, context);
  if (column.field != nullptr) return makeNestedReader(file, footer, index, column, context);
  return makeSuppliedReader(column, get().firstRow);
}

std::unique_ptr<ColumnReader> makeSuppliedReader(const ColumnMapping& column, int64_t firstRow) {
  if (column.isRowIndex) return makeRowIndexReader(firstRow);
  if (column.isConstant()) return makeConstantReader(column.valueIfAbsent());
  ColumnReaders fields;
  for (const ColumnMapping& field : column.children) {
    fields.push_back(makeSuppliedReader(field, firstRow));
  }
  return makeStructReader(column.type, std::move(fields));
}

std::unique_ptr<ScannedFiles> filesInFolders(SelectedFiles files, FileSchemaPtr schema,
                                             ReadOptions options) {
  return std::make_unique<FilesInFolders>(std::move(files), std::move(schema), std::move(options));
}

}  // namespace cerium::parquet
