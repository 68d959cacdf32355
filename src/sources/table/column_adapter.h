#pragma once

#include "functions/function.h"
#include "sources/parquet/field_finder.h"

namespace cerium {

/// Turns a column that was read as a file has it into the table's: it picks, renames and adds
/// fields, and widens values. One thread uses it.
class ColumnAdapter {
 public:
  /// Raises if the stored type does not fit. `path` names the column in messages.
  ColumnAdapter(const parquet::FieldFinder& finder, const parquet::FileField& stored, DataType type,
                const parquet::DeclaredField& declared, const std::string& path);

  VectorPtr adapt(const VectorPtr& stored) const;

 private:
  struct Part {
    /// Null if the file lacks it.
    std::unique_ptr<ColumnAdapter> adapter;
    size_t ordinal = 0;
    Value constant;
  };

  void mapParts(const parquet::FieldFinder& finder, std::span<const parquet::FileField> stored,
                const parquet::DeclaredFields& declared, const std::string& path);
  VectorPtr adaptNested(const Vector& stored) const;

  DataType type_;
  /// Set for values that are widened.
  std::unique_ptr<ScalarKernel> cast_;
  /// One for each of the type's fields.
  std::vector<Part> parts_;
};

}  // namespace cerium
