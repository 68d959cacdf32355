#include "sources/iceberg/file_evaluator.h"

#include <mutex>

#include "sources/iceberg/bucket_projection.h"
#include "sources/iceberg/field_ranges.h"
#include "sources/iceberg/file_constants.h"
#include "sources/table/file_filter.h"

namespace cerium::iceberg {
namespace {

/// Empty for a metadata column.
FieldPath resolvePath(const Schema& schema, const NameParts& names) {
  FieldPath path;
  for (const std::string& name : names) {
    path.push_back(findByName(path.empty() ? schema.columns : path.back()->type.fields, name));
    if (path.back() == nullptr) return {};
  }
  return path;
}

NameParts columnsReadBy(const FileFilter& filter) {
  NameParts names;
  for (const FileFilter::Field& field : filter.fields()) names.push_back(field.path.front());
  return names;
}

}  // namespace

class FileEvaluator::Filters {
 public:
  Filters(const TableMetadata& table, const Schema& schema, const Expressions& filters,
          std::span<const ScanRequest::RuntimeFilter> runtimeFilters)
      : filter_(filters, runtimeFilters), constants_(table, schema, columnsReadBy(filter_)) {
    for (const FileFilter::Field& field : filter_.fields()) {
      paths_.push_back(resolvePath(schema, field.path));
    }
    for (const PartitionSpec& spec : table.specs) {
      specs_.try_emplace(spec.specId, spec, table.partitionType(spec),
                         BucketProjection(schema, spec, filters, runtimeFilters));
    }
  }

  Verdict judge(const ManifestFile& manifest) const {
    const auto spec = specs_.find(manifest.specId);
    if (spec == specs_.end() || !manifest.partitions) return Verdict::kUnknown;
    const std::vector<NestedField>& type = spec->second.partitionType;
    if (manifest.partitions->size() != type.size()) return Verdict::kUnknown;
    return judge(spec->second, nullptr, [&](size_t field) {
      return rangeOfSummary((*manifest.partitions)[field], type[field].type);
    });
  }

  Verdict judge(const ContentFile& file) const {
    const auto spec = specs_.find(file.specId);
    if (spec == specs_.end()) return Verdict::kUnknown;
    return judge(spec->second, file.content == FileContent::kData ? &file : nullptr,
                 [&](size_t field) { return ValueRange::of(file.partition[field]); });
  }

 private:
  struct Spec {
    const PartitionSpec& spec;
    std::vector<NestedField> partitionType;
    BucketProjection buckets;
  };
  /// Is given the place of a field in the spec.
  using PartitionRanges = absl::FunctionRef<ValueRange(size_t)>;

  Verdict judge(const Spec& spec, const ContentFile* dataFile, PartitionRanges partitions) const
      try {
    if (!spec.buckets.mayMatch(partitions)) return Verdict::kNoRowPasses;
    FileFilter::Constants constants;
    if (dataFile != nullptr && !paths_.empty()) constants = constants_.of(*dataFile);
    const std::scoped_lock lock(mutex_);
    return filter_.judge(&constants, [&](size_t field) {
      return rangeOf(paths_[field], spec.spec, dataFile, partitions);
    });
  } catch (const Error&) {
    return Verdict::kUnknown;
  }

  static ValueRange rangeOf(const FieldPath& path, const PartitionSpec& spec,
                            const ContentFile* dataFile, PartitionRanges partitions) {
    if (path.empty()) return {};
    ValueRange range = dataFile ? rangeInFile(*dataFile, path) : ValueRange{};
    for (size_t i = 0; i < spec.fields.size(); ++i) {
      if (spec.fields[i].sourceId != path.back()->id) continue;
      range = intersect(std::move(range), invertTransform(spec.fields[i].transform,
                                                          path.back()->type, partitions(i)));
    }
    return range;
  }

  mutable std::mutex mutex_;
  mutable FileFilter filter_;
  /// One for each of the filter's fields.
  std::vector<FieldPath> paths_;
  FileConstants constants_;
  std::map<int32_t, Spec> specs_;
};

FileEvaluator::FileEvaluator(const TableMetadata& table, const Schema& schema,
                             const Expressions& filters,
                             std::span<const ScanRequest::RuntimeFilter> runtimeFilters)
    : filters_(std::make_unique<Filters>(table, schema, filters, runtimeFilters)) {}

FileEvaluator::~FileEvaluator() = default;

bool FileEvaluator::mayMatch(const ManifestFile& manifest) const {
  return filters_->judge(manifest) != Verdict::kNoRowPasses;
}

bool FileEvaluator::mayMatch(const ContentFile& file) const {
  return filters_->judge(file) != Verdict::kNoRowPasses;
}

bool FileEvaluator::allRowsMatch(const ContentFile& file) const {
  return filters_->judge(file) == Verdict::kAllRowsPass;
}

}  // namespace cerium::iceberg
