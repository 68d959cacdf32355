#include "session/session_caches.h"

#include <absl/strings/match.h>

#include <filesystem>

#include "catalog/locations.h"
#include "catalyst/plans/any_operator.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/view.h"

namespace cerium {
namespace {

constexpr ConfEntry<std::string> kDefaultStorageLevel{"spark.sql.defaultCacheStorageLevel"};

bool isAtOrBeneath(const std::string& path, const std::string& folder) {
  const auto asFolder = [](const std::string& text) {
    return (std::filesystem::path(text) / "").lexically_normal().string();
  };
  return asFolder(path).starts_with(asFolder(folder));
}

bool isViewNamed(const TreeNode& node, const TableIdentifier& name) {
  const auto* view = node.as<View>();
  return view != nullptr && view->desc->identifier == name;
}

Ptr<TreeNode> withViewRenamed(const TreeNode& node, const TableIdentifier& oldName,
                              const CatalogTablePtr& desc) {
  if (!node.mayContain<View>()) return &node;
  if (isViewNamed(node, oldName)) return make<View>(desc, node.to<View>().child);
  return node.mapFieldNodes(
      [&](const TreeNode& field) { return withViewRenamed(field, oldName, desc); });
}

bool readsV2Table(const LogicalPlan& plan, const V2TableName& wanted,
                  absl::FunctionRef<bool(const Table&)> test) {
  const auto isSameName = [](std::string_view left, std::string_view right) {
    return absl::EqualsIgnoreCase(left, right);
  };
  return anyOperatorOf(plan, [&](const LogicalPlan& each) {
    const auto* read = each.as<DataSourceV2Relation>();
    if (read == nullptr) return false;
    const bool hasName =
        !wanted.name.empty() && std::ranges::equal(read->tableName, wanted.name, isSameName);
    const bool hasLocation =
        !wanted.location.empty() &&
        resolveLocation(read->table->location(), {}) == resolveLocation(wanted.location, {});
    return (hasName || hasLocation) && test(*read->table);
  });
}

bool hasChanged(const Table& table, const TableContext& context) {
  try {
    return *table.latest(context) != table;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

void SessionCaches::cacheQuery(const PlanPtr& plan, std::string tableName,
                               std::optional<StorageLevel> level, const SqlConf& conf) {
  const bool readsTempView = anyOperatorOf(*plan, [](const LogicalPlan& each) {
    const auto* view = each.as<View>();
    return view != nullptr && view->desc->identifier.database.empty();
  });
  // A query with no name is a DataFrame, which also ends with its session.
  const bool isPrivate = tableName.empty() || readsTempView;
  if (!level) level = StorageLevel::fromString(conf.get(kDefaultStorageLevel));
  manager_.cacheQuery(plan, std::move(tableName), level.value(), conf,
                      isPrivate ? this : CacheManager::kEverybody);
}

void SessionCaches::clearCache() {
  manager_.uncacheIf([](const CacheManager::Entry&) { return true; });
}

void SessionCaches::uncacheTableOrView(const TableIdentifier& name) {
  manager_.uncacheIf([&](const CacheManager::Entry& entry) { return reads(entry, name); });
}

Plans SessionCaches::recacheTableOrView(const TableIdentifier& name) {
  return manager_.recacheIf([&](const CacheManager::Entry& entry) { return reads(entry, name); });
}

Plans SessionCaches::recacheByPath(const std::string& path) {
  const auto readsPath = [&](const LogicalPlan& each) {
    const auto* table = each.as<LogicalRelation>();
    return table != nullptr &&
           std::ranges::any_of(table->relation->rootPaths(),
                               [&](const std::string& root) { return isAtOrBeneath(root, path); });
  };
  return manager_.recacheIf(
      [&](const CacheManager::Entry& entry) { return anyOperatorOf(*entry.plan, readsPath); });
}

void SessionCaches::uncacheV2Table(const V2TableName& table) {
  manager_.uncacheIf([&](const CacheManager::Entry& entry) {
    return readsV2Table(*entry.plan, table, [](const Table&) { return true; });
  });
}

void SessionCaches::recacheV2Table(const V2TableName& table, const TableContext& context) {
  manager_.recacheIf([&](const CacheManager::Entry& entry) {
    return readsV2Table(*entry.plan, table,
                        [&](const Table& cached) { return hasChanged(cached, context); });
  });
}

void SessionCaches::renameView(const TableIdentifier& oldName, const CatalogTablePtr& view) {
  manager_.replacePlans([&](const CacheManager::Entry& entry) -> PlanPtr {
    if (!reads(entry, oldName)) return entry.plan;
    return &withViewRenamed(*entry.plan, oldName, view)->to<LogicalPlan>();
  });
}

/// Another session's temporary view of the same name is another view.
bool SessionCaches::reads(const CacheManager::Entry& entry, const TableIdentifier& name) const {
  if (name.database.empty() && !entry.owners.contains(this)) return false;
  const NameParts parts = name.nameParts();
  return anyOperatorOf(*entry.plan, [&](const LogicalPlan& each) {
    if (const auto* read = each.as<DataSourceV2Relation>()) return read->tableName == parts;
    const auto* table = each.as<LogicalRelation>();
    return table ? table->tableName == parts : isViewNamed(each, name);
  });
}

}  // namespace cerium
