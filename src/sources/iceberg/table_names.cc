#include "sources/iceberg/table_names.h"

#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/metadata_tables/metadata_table.h"
#include "types/calendar.h"

namespace cerium::iceberg {
namespace {

/// Nothing unless the name selects a snapshot.
std::optional<ReadSpec> withSelector(ReadSpec spec, std::string_view name) {
  const auto consumeNumber = [&](std::string_view prefix, int64_t& number) {
    return name.starts_with(prefix) && absl::SimpleAtoi(name.substr(prefix.size()), &number);
  };
  int64_t number = 0;
  if (absl::ConsumePrefix(&name, "branch_")) {
    if (spec.options.emplace("branch", name).first->second != name)
      throw errors::invalidSnapshotSelection("The name and the option `branch` differ.");
  } else if (absl::ConsumePrefix(&name, "tag_")) {
    spec.version = name;
  } else if (consumeNumber("snapshot_id_", number)) {
    spec.version = std::to_string(number);
  } else if (consumeNumber("at_timestamp_", number)) {
    spec.timestamp = std::clamp<Int128>(Int128{number} * kMicrosPerMilli, INT64_MIN, INT64_MAX);
  } else {
    return std::nullopt;
  }
  return spec;
}

TablePtr loadWithin(std::string_view name, const ReadSpec& spec,
                    absl::FunctionRef<IcebergTablePtr(const ReadSpec&)> load) {
  if (isMetadataTableName(name)) {
    IcebergTablePtr base = load(spec);
    return base ? makeMetadataTable(std::move(base), name) : nullptr;
  }
  const std::optional<ReadSpec> selected = withSelector(spec, name);
  IcebergTablePtr table = selected ? load(*selected) : nullptr;
  if (table && (spec.version || spec.timestamp)) {
    throw errors::invalidSnapshotSelection(
        "A name that selects a snapshot or a branch cannot travel in time too.");
  }
  return table;
}

}  // namespace

TablePtr loadByName(const Identifier& name, const ReadSpec& spec,
                    absl::FunctionRef<IcebergTablePtr(const Identifier&, const ReadSpec&)> load) {
  if (IcebergTablePtr table = load(name, spec)) return table;
  const NameParts& parts = name.namespaceParts;
  if (parts.empty()) return nullptr;
  const Identifier outer{{parts.begin(), parts.end() - 1}, parts.back()};
  return loadWithin(name.name, spec, [&](const ReadSpec& inner) { return load(outer, inner); });
}

TablePtr loadByPath(const std::string& path, const ReadSpec& spec,
                    absl::FunctionRef<IcebergTablePtr(const std::string&, const ReadSpec&)> load) {
  if (IcebergTablePtr table = load(path, spec)) return table;
  const size_t mark = path.rfind('#');
  if (mark == std::string::npos) return nullptr;
  return loadWithin(std::string_view(path).substr(mark + 1), spec,
                    [&](const ReadSpec& inner) { return load(path.substr(0, mark), inner); });
}

}  // namespace cerium::iceberg
