#include "sources/delta/log_replay.h"

#include "sources/delta/file_paths.h"

namespace cerium::delta {
namespace {

std::pair<std::string, std::string> logicalFileOf(const auto& action) {
  return {canonicalPath(action.path), uniqueIdOf(action.deletionVector)};
}

/// The action takes the place of an earlier one with its key, or else comes last.
template <class T>
void putAction(auto& places, auto key, std::vector<std::shared_ptr<const T>>& list, T action) {
  const auto [place, isNew] = places.try_emplace(std::move(key), list.size());
  if (isNew) list.emplace_back();
  list[place->second] = std::make_shared<const T>(std::move(action));
}

}  // namespace

LogReplay::LogReplay(TableState start) : state_(std::move(start)) {
  for (size_t i = 0; i < state_.files.size(); ++i) files_[canonicalPath(state_.files[i]->path)] = i;
  for (size_t i = 0; i < state_.tombstones.size(); ++i) {
    tombstones_[logicalFileOf(*state_.tombstones[i])] = i;
  }
}

void LogReplay::append(Actions actions) {
  for (Action& action : actions) {
    std::visit([&](auto& typed) { apply(std::move(typed)); }, action);
  }
}

TableState LogReplay::finish() && {
  std::erase(state_.files, nullptr);
  std::erase(state_.tombstones, nullptr);
  return std::move(state_);
}

void LogReplay::apply(AddFile file) {
  auto key = logicalFileOf(file);
  if (const auto tombstone = tombstones_.find(key); tombstone != tombstones_.end()) {
    state_.tombstones[tombstone->second] = nullptr;
  }
  putAction(files_, std::move(key.first), state_.files, std::move(file));
}

void LogReplay::apply(RemoveFile removal) {
  auto key = logicalFileOf(removal);
  if (const auto place = files_.find(key.first); place != files_.end()) {
    AddFilePtr& file = state_.files[place->second];
    if (file && uniqueIdOf(file->deletionVector) == key.second) file = nullptr;
  }
  // A tombstone only serves VACUUM.
  removal.stats.reset();
  removal.tags.reset();
  putAction(tombstones_, std::move(key), state_.tombstones, std::move(removal));
}

void LogReplay::apply(const SetTransaction& transaction) {
  state_.transactions[transaction.appId] = transaction;
}

void LogReplay::apply(const DomainMetadata& domain) {
  if (domain.removed) {
    state_.domains.erase(domain.domain);
  } else {
    state_.domains[domain.domain] = domain;
  }
}

}  // namespace cerium::delta
