#include "sources/delta/conflict_checker.h"

#include "sources/delta/delta_file_index.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/log_errors.h"

namespace cerium::delta {

bool onlyRearranges(const Actions& actions) {
  bool hasFiles = false;
  for (const Action& action : actions) {
    const auto* added = std::get_if<AddFile>(&action);
    const auto* removed = std::get_if<RemoveFile>(&action);
    if ((added && added->dataChange) || (removed && removed->dataChange) ||
        std::holds_alternative<TableMetadata>(action)) {
      return false;
    }
    hasFiles = hasFiles || added != nullptr || removed != nullptr;
  }
  return hasFiles;
}

ConflictChecker::ConflictChecker(std::string table, TableDefinitionPtr definition,
                                 const ReadSet& reads, const Actions& actions)
    : table_(std::move(table)),
      definition_(std::move(definition)),
      reads_(reads),
      onlyRearranges_(onlyRearranges(actions)) {
  for (const AddFilePtr& file : reads.files) readPaths_.insert(canonicalPath(file->path));
  for (const Action& action : actions) {
    if (const auto* removal = std::get_if<RemoveFile>(&action)) {
      removedPaths_.insert(canonicalPath(removal->path));
    } else if (const auto* domain = std::get_if<DomainMetadata>(&action)) {
      domains_.insert(domain->domain);
    } else if (std::holds_alternative<Protocol>(action)) {
      changesProtocol_ = true;
    }
  }
}

void ConflictChecker::checkConflicts(int64_t version, Actions winner) const {
  const auto has = [&]<class Kind>(const Kind&) {
    return std::ranges::any_of(
        winner, [](const Action& action) { return std::holds_alternative<Kind>(action); });
  };
  if (changesProtocol_ && has(Protocol())) throw errors::protocolChanged(table_, version);
  if (has(TableMetadata())) throw errors::metadataChanged(table_, version);
  AddFiles added;
  for (Action& action : winner) {
    // Rows that only moved matter if they were read, and then their old files' removal conflicts.
    if (auto* file = std::get_if<AddFile>(&action); file && file->dataChange) {
      added.push_back(std::make_shared<const AddFile>(std::move(*file)));
    }
  }
  checkAddedFiles(version, std::move(added));
  for (const Action& action : winner) {
    const auto* transaction = std::get_if<SetTransaction>(&action);
    const auto* domain = std::get_if<DomainMetadata>(&action);
    if (const auto* removal = std::get_if<RemoveFile>(&action)) checkRemoval(version, *removal);
    if (transaction && reads_.appIds.contains(transaction->appId)) {
      throw errors::concurrentTransaction(table_, version, transaction->appId);
    }
    if (domain && domains_.contains(domain->domain)) {
      throw errors::concurrentDomainChange(table_, version, domain->domain);
    }
  }
}

void ConflictChecker::checkRemoval(int64_t version, const RemoveFile& removal) const {
  const std::string path = canonicalPath(removal.path);
  if (readPaths_.contains(path)) throw errors::concurrentDeleteRead(table_, version, path);
  if (removedPaths_.contains(path)) throw errors::concurrentDeleteDelete(table_, version, path);
}

void ConflictChecker::checkAddedFiles(int64_t version, AddFiles added) const {
  if (onlyRearranges_) return;
  const DeltaFileIndex index(definition_, std::move(added));
  for (const FileSelector& select : reads_.predicates) {
    if (const AddFiles matching = select(index); !matching.empty()) {
      throw errors::concurrentAppend(table_, version, canonicalPath(matching.front()->path));
    }
  }
}

}  // namespace cerium::delta
