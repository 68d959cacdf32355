#include "session/cache_manager.h"

#include "base/large_stack.h"
#include "catalog/relist_files.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/any_operator.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/in_memory_relation.h"
#include "session/cache/cache_builder.h"
#include "session/cache/cache_key.h"

namespace cerium {
namespace {

using CacheEntry = CacheManager::Entry;

/// The caches leave the rest of the memory limit to queries.
constexpr double kStorageShare = 0.6;

/// Finds the entries for the parts of one plan, which must outlive it.
class EntryFinder {
 public:
  explicit EntryFinder(std::span<const CacheEntry> entries) : entries_(entries) {}

  const CacheEntry* find(const LogicalPlan& plan) {
    const uint64_t shape = shapes_.of(plan);
    PlanPtr key;
    for (const CacheEntry& entry : entries_) {
      if (entry.shape != shape) continue;
      if (!key) key = cacheKeyOf(plan);
      if (key->equals(*entry.key)) return &entry;
    }
    return nullptr;
  }

  Ptr<TreeNode> substitute(const TreeNode& node) {
    const auto* plan = node.as<LogicalPlan>();
    if (plan == nullptr && !mayContainSubquery(node)) return &node;
    if (const CacheEntry* entry = plan ? find(*plan) : nullptr) {
      return withHintsOf(*plan, make<InMemoryRelation>(plan->output(), entry->builder));
    }
    return node.mapFieldNodes([&](const TreeNode& field) { return substitute(field); });
  }

 private:
  /// A hint that no join within the cached part takes is for one above it.
  static PlanPtr withHintsOf(const LogicalPlan& plan, const PlanPtr& cached) {
    if (plan.children().size() != 1) return cached;
    const PlanPtr hinted = withHintsOf(*plan.children().front(), cached);
    return plan.is<ResolvedHint>() ? plan.withChild(hinted) : hinted;
  }

  std::span<const CacheEntry> entries_;
  PlanShapes shapes_;
};

PlanPtr substituteCaches(const PlanPtr& plan, std::span<const CacheEntry> entries) {
  return entries.empty() ? plan : &EntryFinder(entries).substitute(*plan)->to<LogicalPlan>();
}

CacheEntry keyedEntry(const PlanPtr& plan) {
  return {.plan = plan, .key = cacheKeyOf(*plan), .shape = PlanShapes().of(*plan)};
}

bool hasBuilder(std::span<const CacheEntry> entries, const std::shared_ptr<CacheBuilder>& builder) {
  return std::ranges::contains(entries, builder, &CacheEntry::builder);
}

/// Whether the plan is the entry's query, or with `inParts`, has it as a part.
bool hasQueryOf(const CacheEntry& wanted, const LogicalPlan& plan, bool inParts) {
  EntryFinder finder({&wanted, 1});
  const auto isWanted = [&](const LogicalPlan& part) { return finder.find(part) != nullptr; };
  return inParts ? anyOperatorOf(plan, isWanted) : isWanted(plan);
}

}  // namespace

CacheManager::CacheManager(ThreadPool& threads, MemoryTrackerPtr memory)
    : threads_(threads),
      memory_(std::move(memory)),
      storage_(std::make_shared<MemoryTracker>(
          "the caches", memory_,
          static_cast<size_t>(kStorageShare * static_cast<double>(memory_->limit())))) {}

void CacheManager::cacheQuery(const PlanPtr& plan, std::string tableName, StorageLevel level,
                              const SqlConf& conf, Owner owner) {
  if (level.isNone()) return;
  const std::scoped_lock lock(changeMutex_);
  Entries entries = *snapshot();
  std::set<Owner> owners;
  if (const Entry* known = EntryFinder(entries).find(*plan)) {
    const auto place = entries.begin() + (known - entries.data());
    if (!known->builder->isTooLarge()) {
      place->owners.insert(owner);
      publish(std::move(entries));
      return;
    }
    owners = known->owners;
    entries.erase(place);
  }
  // A write since the plan was analyzed has found no entry to refresh.
  const auto isTable = [](const SourceRelation& each) {
    const auto* files = each.as<LogicalRelation>();
    return files == nullptr || !files->tableName.empty();
  };
  Entry entry = makeEntry(relistFiles(*plan, isTable, conf, threads_), entries,
                          std::move(tableName), level, conf);
  entry.owners = std::move(owners);
  entry.owners.insert(owner);
  entries.push_back(std::move(entry));
  publish(std::move(entries));
}

void CacheManager::uncacheQuery(const PlanPtr& plan, bool cascade) {
  const Entry wanted = keyedEntry(plan);
  uncacheIf([&](const Entry& entry) { return hasQueryOf(wanted, *entry.plan, cascade); });
}

Plans CacheManager::recacheByPlan(const PlanPtr& plan) {
  const Entry wanted = keyedEntry(plan);
  return recacheIf(
      [&](const Entry& entry) { return hasQueryOf(wanted, *entry.plan, /*inParts=*/true); });
}

CachedDataPtr CacheManager::lookupCachedData(const PlanPtr& plan) const {
  const std::shared_ptr<const Entries> entries = snapshot();
  const Entry* entry = EntryFinder(*entries).find(*plan);
  return entry ? entry->builder : nullptr;
}

PlanPtr CacheManager::useCachedData(const PlanPtr& plan) const {
  return substituteCaches(plan, *snapshot());
}

void CacheManager::uncacheIf(EntryTest test) {
  const std::scoped_lock lock(changeMutex_);
  Entries entries = *snapshot();
  if (std::erase_if(entries, test) > 0) publish(std::move(entries));
}

Plans CacheManager::recacheIf(EntryTest test) {
  const std::scoped_lock lock(changeMutex_);
  Entries entries;
  Entries stale;
  for (const Entry& entry : *snapshot()) (test(entry) ? stale : entries).push_back(entry);
  if (stale.empty()) return {};
  // A part of a plan is lower than the plan, and so comes first, for the plan to read it.
  std::ranges::stable_sort(stale, {}, [](const Entry& entry) { return entry.key->height(); });
  for (const Entry& entry : stale) addUnbuilt(entry, /*listsFiles=*/true, entries);
  publish(std::move(entries));
  return {std::from_range, stale | std::views::transform(&Entry::plan)};
}

void CacheManager::replacePlans(absl::FunctionRef<PlanPtr(const Entry&)> replace) {
  const std::scoped_lock lock(changeMutex_);
  Entries entries = *snapshot();
  for (Entry& entry : entries) {
    entry.plan = replace(entry);
    entry.key = cacheKeyOf(*entry.plan);
  }
  publish(std::move(entries));
}

void CacheManager::disown(Owner owner) {
  const auto isOwned = [&](const Entry& entry) { return entry.owners.contains(owner); };
  if (std::ranges::none_of(*snapshot(), isOwned)) return;
  runOnLargeStack([&] {
    const std::scoped_lock lock(changeMutex_);
    Entries entries = *snapshot();
    for (Entry& entry : entries) entry.owners.erase(owner);
    std::erase_if(entries, [](const Entry& entry) { return entry.owners.empty(); });
    publish(std::move(entries));
  });
}

std::shared_ptr<const CacheManager::Entries> CacheManager::snapshot() const {
  const std::scoped_lock lock(entriesMutex_);
  return entries_;
}

void CacheManager::publish(Entries entries) {
  // A plan that is still to run must not scan a cache that has gone. Planning it again may leave
  // another in the same state.
  const auto isLost = [&](const std::shared_ptr<RowsBuilder>& input) {
    const auto cache = std::dynamic_pointer_cast<CacheBuilder>(input);
    return cache && !hasBuilder(entries, cache);
  };
  const auto scansLostCache = [&](const Entry& entry) {
    return !entry.builder->rows() &&
           std::ranges::any_of(cachesReadBy(entry.builder->cachedPlan()), isLost);
  };
  for (auto broken = std::ranges::find_if(entries, scansLostCache); broken != entries.end();
       broken = std::ranges::find_if(entries, scansLostCache)) {
    const Entry old = std::move(*broken);
    entries.erase(broken);
    addUnbuilt(old, /*listsFiles=*/false, entries);
  }

  const auto current = std::make_shared<const Entries>(std::move(entries));
  std::shared_ptr<const Entries> previous = current;
  {
    const std::scoped_lock lock(entriesMutex_);
    entries_.swap(previous);
  }
  for (const Entry& entry : *previous) {
    if (!hasBuilder(*current, entry.builder)) entry.builder->release();
  }
}

CacheManager::Entry CacheManager::makeEntry(const PlanPtr& plan, const Entries& entries,
                                            std::string tableName, StorageLevel level,
                                            const SqlConf& conf) const {
  Entry entry = keyedEntry(plan);
  entry.builder =
      std::make_shared<CacheBuilder>(substituteCaches(plan, entries), std::move(tableName), level,
                                     conf, CacheResources{&threads_, memory_, storage_});
  return entry;
}

void CacheManager::addUnbuilt(const Entry& old, bool listsFiles, Entries& entries) const {
  const CacheBuilder& builder = *old.builder;
  try {
    const PlanPtr plan = relistFiles(
        *old.plan, [&](const SourceRelation&) { return listsFiles; }, builder.conf(), threads_);
    entries.push_back(
        makeEntry(plan, entries, builder.tableName(), builder.storageLevel(), builder.conf()));
    entries.back().owners = old.owners;
  } catch (const Error&) {
    // The next query of it reads the files, and says what is wrong with them.
    return;
  }
}

}  // namespace cerium
