#include "sources/parquet/file_column.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "sources/source_errors.h"

namespace cerium::parquet {

bool ReadOptions::sameName(std::string_view left, std::string_view right) const {
  return caseSensitive ? left == right : absl::EqualsIgnoreCase(left, right);
}

std::optional<FileColumn> findColumn(const Footer& footer, const StructField& column,
                                     const ReadOptions& options) {
  const auto matches = [&](const FileField& field) {
    return options.sameName(field.name, column.name);
  };
  const auto field = std::ranges::find_if(footer.fields, matches);
  if (field == footer.fields.end()) return std::nullopt;
  if (std::any_of(field + 1, footer.fields.end(), matches)) {
    throw errors::failedReadFile(footer.file.path,
                                 fmt::format("more than one column is named `{}`", column.name));
  }
  if (field->type.isNested() && column.type.isNested()) {
    throw errors::notImplemented(
        fmt::format("reading the nested Parquet column `{}`", column.name));
  }
  if (!field->type.isNested() && field->leaf < footer.leaves.size()) {
    if (auto converter =
            ValueConverter::make(footer.leaves[field->leaf], field->type, column.type)) {
      return FileColumn{field->name, field->leaf, std::move(*converter)};
    }
  }
  throw errors::parquetColumnTypeMismatch(footer.file.path, column, field->parquetType);
}

std::unique_ptr<InputFile> reopen(const Footer& footer) {
  auto file = std::make_unique<InputFile>(footer.file.path);
  if (file->version() != footer.file) {
    throw errors::failedReadFile(footer.file.path, "it changed while the query ran");
  }
  return file;
}

}  // namespace cerium::parquet
