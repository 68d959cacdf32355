#pragma once

// Decides filters for whole files, or manifests, from what a table's metadata says of them.

#include <map>

#include "catalyst/catalog/base_relation.h"
#include "sources/pruning.h"

namespace cerium {

/// What metadata says of a column or of a struct's field. Any of it may be unknown.
struct FieldSummary {
  /// Of the type that the table now has. They need not be values themselves, and leave out NaN.
  std::optional<Value> lower;
  std::optional<Value> upper;
  /// With the NULLs.
  std::optional<int64_t> numValues;
  std::optional<int64_t> numNulls;
  std::optional<int64_t> numNans;

  ValueRange range() const;
};

/// One thread uses it. It never raises: a filter that does is undecided.
class FileFilter {
 public:
  /// A column, or a field that lies in structs alone. The names are spelt as in the table.
  struct Field {
    NameParts path;
    DataType type;
  };
  using Constants = std::map<std::string, Value>;
  /// Is given a place in `fields()`.
  using RangeOf = absl::FunctionRef<ValueRange(size_t field)>;

  explicit FileFilter(const Expressions& filters,
                      std::span<const ScanRequest::RuntimeFilter> runtimeFilters = {});
  explicit FileFilter(const ScanRequest& request);
  FileFilter(FileFilter&& other) noexcept;
  ~FileFilter();

  /// Those that the filters read. A file's statistics about others need not be parsed.
  const std::vector<Field>& fields() const { return fields_; }

  /// `constants` are as a FileScanTask's, and may be null. A filter of any form that reads only
  /// those is evaluated. Runtime filters count for kNoRowPasses, and not for kAllRowsPass.
  Verdict judge(const Constants* constants, RangeOf rangeOf);

 private:
  struct Conjunct;
  struct RuntimeTest;

  /// Replaces each field by the attribute that stands for it.
  ExprPtr bindFields(const ExprPtr& condition);
  size_t addField(NameParts path, const DataType& type);
  Verdict evaluate(Conjunct& conjunct, const Constants* constants) const;

  std::vector<Field> fields_;
  /// One for each field.
  Attributes attributes_;
  std::vector<Conjunct> conjuncts_;
  std::vector<RuntimeTest> runtimeTests_;
};

}  // namespace cerium
