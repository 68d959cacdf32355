#include "sources/iceberg/write/conflict_detection.h"

#include <fmt/format.h>

#include "sources/iceberg/catalog/commit_errors.h"
#include "sources/iceberg/manifest_reader.h"
#include "sources/iceberg/write/schema_update.h"

namespace cerium::iceberg {
namespace {

/// Whether files that were written with the first fields are sound under the second.
bool stillReads(const std::vector<NestedField>& written, const std::vector<NestedField>& current) {
  size_t numFound = 0;
  for (const NestedField& field : current) {
    const auto old = std::ranges::find(written, field.id, &NestedField::id);
    if (field.required && (old == written.end() || !old->required)) return false;
    if (old == written.end()) continue;
    ++numFound;
    const bool fits = field.type.isNested() ? field.type.is(old->type.id) &&
                                                  stillReads(old->type.fields, field.type.fields)
                                            : isPromotionAllowed(old->type, field.type);
    if (!fits) return false;
  }
  return numFound == written.size();
}

bool hasSamePartitions(const TableMetadata& start, const TableMetadata& current, int32_t specId) {
  const PartitionSpec& written = *start.findSpec(specId);
  const PartitionSpec* spec = current.findSpec(specId);
  return spec && spec->fields == written.fields &&
         current.partitionType(*spec) == start.partitionType(written);
}

class HistoryValidator {
 public:
  HistoryValidator(const IcebergTable& start, const TableMetadata& current,
                   const SparkWriteConf& conf, WriteOperation operation,
                   const SnapshotUpdate& update)
      : start_(start),
        table_(current),
        update_(update),
        scope_(current, update),
        isSerializable_(conf.isolationLevel == IsolationLevel::kSerializable),
        // To delete a row twice is harmless, but for a file to have two vectors is not.
        allowsOtherDeletes_(
            conf.removal != RowRemoval::kDeletionVectors &&
            (operation == WriteOperation::kDelete || operation == WriteOperation::kDeleteWhere)),
        writesVectors_(conf.removal == RowRemoval::kDeletionVectors),
        dependsOnScope_(operation == WriteOperation::kMerge
                            ? isSerializable_
                            : operation == WriteOperation::kOverwrite ||
                                  operation == WriteOperation::kOverwriteDynamic) {}

  void validate(const SnapshotPtr& head, std::optional<int64_t> startId) {
    const std::vector<SnapshotPtr> ancestors = table_.ancestorsOf(head);
    std::optional<int64_t> reached = head ? std::optional(head->snapshotId) : std::nullopt;
    if (reached == startId) return;
    findTouchedFiles(head);
    for (const SnapshotPtr& snapshot : ancestors) {
      if (reached == startId) return;
      validateSnapshot(*snapshot);
      reached = snapshot->parentId;
    }
    if (reached != startId) fail("replaced it, rolled it back, or expired the snapshots between");
  }

 private:
  [[noreturn]] void fail(std::string_view change) const {
    throw errors::conflictingCommit(start_.name(), change);
  }

  /// Sees that the data files which the update names are still live.
  void findTouchedFiles(const SnapshotPtr& head) {
    PathSet missing = update_.removedDataFiles;
    missing.insert(update_.referencedDataFiles.begin(), update_.referencedDataFiles.end());
    if (missing.empty() || !head) return;
    for (const ManifestFile& manifest : *readManifestList(start_.io(), table_, *head)) {
      if (manifest.content != ManifestContent::kData || !scope_.mayMatch(manifest)) continue;
      for (const ManifestEntry& entry : *readManifest(start_.io(), table_, manifest)) {
        if (!entry.isLive() || missing.erase(entry.file->path) == 0) continue;
        if (isSensitive(entry.file->path)) sensitivePartitions_.add(*entry.file);
      }
    }
    if (!missing.empty()) fail(fmt::format("removed or rewritten the file {}", *missing.begin()));
  }

  /// Whether another writer's deletes from a data file would be lost, or would matter.
  bool isSensitive(std::string_view path) const {
    return update_.removedDataFiles.contains(path) ||
           (!allowsOtherDeletes_ && update_.referencedDataFiles.contains(path));
  }

  void validateSnapshot(const Snapshot& snapshot) const {
    // Such a one only moves rows and deletes between files, which may be into a vector.
    const bool isRewrite = snapshot.operation == "replace";
    if (isRewrite && !writesVectors_) return;
    for (const ManifestFile& manifest : *readManifestList(start_.io(), table_, snapshot)) {
      if (manifest.addedSnapshotId != snapshot.snapshotId) continue;
      if (manifest.content == ManifestContent::kData && (isRewrite || !scope_.mayMatch(manifest)))
        continue;
      for (const ManifestEntry& entry : *readManifest(start_.io(), table_, manifest)) {
        if (entry.status == EntryStatus::kExisting || entry.snapshotId != snapshot.snapshotId) {
          continue;
        }
        if (entry.file->content == FileContent::kData) {
          validateDataFile(entry);
        } else if (entry.isLive()) {
          validateDeleteFile(*entry.file);
        }
      }
    }
  }

  void validateDataFile(const ManifestEntry& entry) const {
    const bool counts = entry.isLive() ? isSerializable_ : dependsOnScope_;
    if (!counts || !scope_.mayMatch(*entry.file)) return;
    fail(fmt::format("{} the file {}, which may have rows that the statement is about",
                     entry.isLive() ? "added" : "removed", entry.file->path));
  }

  void validateDeleteFile(const ContentFile& file) const {
    if ((dependsOnScope_ && scope_.mayMatch(file)) || mayApplyToSensitiveFile(file)) {
      fail(fmt::format("deleted rows that the statement may have read, by the file {}", file.path));
    }
  }

  bool mayApplyToSensitiveFile(const ContentFile& deletes) const {
    if (sensitivePartitions_.empty()) return false;
    if (const auto dataFile = deletes.onlyDataFile()) return isSensitive(*dataFile);
    const bool isGlobal = deletes.content == FileContent::kEqualityDeletes &&
                          table_.findSpec(deletes.specId)->isUnpartitioned();
    return isGlobal || sensitivePartitions_.contains(deletes);
  }

  const IcebergTable& start_;
  const TableMetadata& table_;
  const SnapshotUpdate& update_;
  UpdateScope scope_;
  bool isSerializable_;
  bool allowsOtherDeletes_;
  bool writesVectors_;
  /// Whether it matters that rows have gone which the update does not name.
  bool dependsOnScope_;
  PartitionSet sensitivePartitions_;
};

}  // namespace

void validateDefinition(const IcebergTable& start, const TableMetadata& current,
                        const SparkWriteConf& conf, WriteOperation operation) {
  const TableMetadata& before = *start.metadata();
  if (current.formatVersion != before.formatVersion) {
    throw errors::conflictingCommit(start.name(), "changed its format version");
  }
  // The filters of other operations name their columns, and a name may now mean another.
  const bool fits = operation == WriteOperation::kAppend
                        ? stillReads(before.schema().columns, current.schema().columns)
                        : before.schema().sameSchema(current.schema());
  if (!fits) throw errors::conflictingCommit(start.name(), "changed its schema");
  if (!hasSamePartitions(before, current, conf.outputSpecId) ||
      (operation == WriteOperation::kOverwriteDynamic &&
       current.defaultSpecId != before.defaultSpecId)) {
    throw errors::conflictingCommit(start.name(), "changed its partitioning");
  }
}

void validateHistory(const IcebergTable& start, const TableMetadata& current,
                     const SparkWriteConf& conf, WriteOperation operation,
                     const SnapshotUpdate& update) {
  // A deletion of whole files by a filter is the same, whenever it takes effect.
  const bool isByMetadata = operation == WriteOperation::kDeleteWhere && update.removesByFilter;
  if (conf.isolationLevel == IsolationLevel::kNone || isByMetadata) return;
  HistoryValidator(start, current, conf, operation, update)
      .validate(latestSnapshot(current, conf.branch), conf.validateFromSnapshotId);
}

}  // namespace cerium::iceberg
