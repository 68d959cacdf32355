#include "sources/iceberg/write/manifest_merge.h"

#include <ranges>

#include "sources/iceberg/write/table_properties.h"

namespace cerium::iceberg {
namespace {

/// Runs of neighbours that fit the size. They fill from the oldest on, so that the run which is not
/// full is the one that later commits add to.
std::vector<ManifestFiles> packFromEnd(const ManifestFiles& manifests, int64_t targetSize) {
  std::vector<ManifestFiles> bins;
  int64_t size = 0;
  for (const ManifestFile& manifest : std::views::reverse(manifests)) {
    if (bins.empty() || size + manifest.length > targetSize) {
      bins.emplace_back();
      size = 0;
    }
    bins.back().push_back(manifest);
    size += manifest.length;
  }
  for (ManifestFiles& bin : bins) std::ranges::reverse(bin);
  std::ranges::reverse(bins);
  return bins;
}

/// The partitions of such a manifest cannot be written again.
bool hasUnknownTransform(const TableMetadata& table, const ManifestFile& manifest) {
  const PartitionSpec* spec = table.findSpec(manifest.specId);
  return !spec || std::ranges::any_of(spec->fields, [](const PartitionField& field) {
    return field.transform.is(Transform::Kind::kUnknown);
  });
}

/// What the new snapshot adds or removes stays marked so. All else merely exists, or is forgotten.
ManifestEntries mergedEntries(const TableMetadata& table, const ManifestFiles& bin,
                              const ManifestStore& store) {
  ManifestEntries merged;
  for (const ManifestFile& manifest : bin) {
    for (ManifestEntry entry : *store.read(table, manifest)) {
      if (!store.isNew(manifest)) {
        if (!entry.isLive()) continue;
        entry.status = EntryStatus::kExisting;
      }
      merged.push_back(std::move(entry));
    }
  }
  return merged;
}

}  // namespace

int64_t manifestTargetSize(const TableMetadata& table) {
  return PropertyReader(table.properties)
      .number("commit.manifest.target-size-bytes", 1)
      .value_or(8 << 20);
}

int64_t mergeManifests(const TableMetadata& table, ManifestFiles& manifests, ManifestStore& store) {
  const PropertyReader properties(table.properties);
  if (!properties.flag("commit.manifest-merge.enabled", true)) return 0;
  const int64_t minCount = properties.number("commit.manifest.min-count-to-merge").value_or(100);

  // Data comes before deletes, and a newer spec before an older one.
  std::map<std::pair<ManifestContent, int32_t>, ManifestFiles> groups;
  std::map<ManifestContent, std::string> newest;
  for (ManifestFile& manifest : std::exchange(manifests, {})) {
    newest.try_emplace(manifest.content, manifest.path);
    groups[{manifest.content, -manifest.specId}].push_back(std::move(manifest));
  }
  int64_t numReplaced = 0;
  for (const auto& [key, group] : groups) {
    for (const ManifestFiles& bin : packFromEnd(group, manifestTargetSize(table))) {
      const bool mayGrow = bin.front().path == newest[key.first] && std::ssize(bin) < minCount;
      if (bin.size() == 1 || mayGrow || hasUnknownTransform(table, bin.front())) {
        manifests.insert(manifests.end(), bin.begin(), bin.end());
        continue;
      }
      numReplaced += std::ranges::count_if(
          bin, [&](const ManifestFile& manifest) { return !store.isNew(manifest); });
      manifests.push_back(store.write(table, mergedEntries(table, bin, store)));
    }
  }
  return numReplaced;
}

}  // namespace cerium::iceberg
