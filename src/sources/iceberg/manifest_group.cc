#include "sources/iceberg/manifest_group.h"

#include "sources/file_listing.h"
#include "sources/iceberg/delete_file_index.h"
#include "sources/iceberg/manifest_reader.h"
#include "sources/io/io_threads.h"

namespace cerium::iceberg {

void ManifestGroup::addSnapshot(const Snapshot& snapshot) {
  const std::shared_ptr<const ManifestFiles> manifests = readManifestList(io_, table_, snapshot);
  for (const ManifestFile& manifest : *manifests) {
    if (manifest.mayHaveLiveFiles()) members_.push_back({manifest});
  }
}

void ManifestGroup::addAppendsOf(const Snapshot& snapshot) {
  const std::shared_ptr<const ManifestFiles> manifests = readManifestList(io_, table_, snapshot);
  for (const ManifestFile& manifest : *manifests) {
    if (manifest.addedSnapshotId == snapshot.snapshotId &&
        manifest.content == ManifestContent::kData) {
      members_.push_back({.manifest = manifest, .onlyAddedFiles = true});
    }
  }
}

ManifestEntries ManifestGroup::liveEntries(ManifestContent content) const {
  const auto all = [](const auto& /*file*/) { return true; };
  return liveEntries(content, all, all);
}

ManifestEntries ManifestGroup::liveEntries(
    ManifestContent content, absl::FunctionRef<bool(const ManifestFile&)> readsManifest,
    absl::FunctionRef<bool(const ContentFile&)> keepsFile) const {
  std::vector<const Member*> chosen;
  for (const Member& member : members_) {
    if (member.manifest.content == content && readsManifest(member.manifest))
      chosen.push_back(&member);
  }
  std::vector<ManifestEntries> kept(chosen.size());
  const auto read = [&](size_t i) {
    const auto& [manifest, onlyAddedFiles] = *chosen[i];
    const std::shared_ptr<const ManifestEntries> entries = readManifest(io_, table_, manifest);
    for (const ManifestEntry& entry : *entries) {
      const bool isAdded =
          entry.status == EntryStatus::kAdded && entry.snapshotId == manifest.addedSnapshotId;
      if ((onlyAddedFiles ? isAdded : entry.isLive()) && keepsFile(*entry.file))
        kept[i].push_back(entry);
    }
  };
  // An object store answers slowly, but many requests at once.
  const bool isRemote = chosen.size() > 1 && !isLocalPath(chosen.front()->manifest.path);
  if (ThreadPool* threads = isRemote ? &ioThreads() : threads_) {
    threads->parallelFor(chosen.size(), read);
  } else {
    for (size_t i = 0; i < chosen.size(); ++i) read(i);
  }
  ManifestEntries all;
  for (ManifestEntries& entries : kept) std::ranges::move(entries, std::back_inserter(all));
  return all;
}

std::vector<PlannedFile> ManifestGroup::planFiles(const FileEvaluator& filters,
                                                  ScanCounters& counters) const {
  const auto readsManifest = [&](const ManifestFile& manifest) {
    if (filters.mayMatch(manifest)) return true;
    ++counters.manifestsSkipped;
    if (manifest.content == ManifestContent::kData) {
      counters.filesSkipped += manifest.addedFilesCount.value_or(0);
      counters.filesSkipped += manifest.existingFilesCount.value_or(0);
    }
    return false;
  };
  ManifestEntries data =
      liveEntries(ManifestContent::kData, readsManifest, [&](const ContentFile& file) {
        const bool mayMatch = filters.mayMatch(file);
        if (!mayMatch) ++counters.filesSkipped;
        return mayMatch;
      });
  if (data.empty()) return {};
  // A file that is chosen keeps all its deletes, even those of rows that fail the filters, since a
  // rewrite copies those rows.
  const DeleteFileIndex deletes(table_,
                                liveEntries(ManifestContent::kDeletes, readsManifest,
                                            [](const ContentFile& /*file*/) { return true; }));
  std::vector<PlannedFile> files;
  files.reserve(data.size());
  for (ManifestEntry& entry : data) {
    ManifestEntries own = deletes.forDataFile(entry);
    files.push_back({std::move(entry), std::move(own)});
  }
  return files;
}

}  // namespace cerium::iceberg
