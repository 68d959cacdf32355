#include "session/cache/cache_key.h"

#include <fmt/format.h>

#include "catalyst/estimation/analyzed_relation.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/union_loop.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/view.h"

namespace cerium {
namespace {

bool haveSameRows(const Batch& left, const Batch& right) {
  return left.numRows == right.numRows &&
         std::ranges::equal(left.columns, right.columns, [&](const auto& one, const auto& other) {
           return std::ranges::all_of(std::views::iota(Row{0}, left.numRows), [&](Row row) {
             return one->valueAt(row) == other->valueAt(row);
           });
         });
}

/// Files, a table of DataSource V2, or else local rows.
struct RowOrigin {
  FileRelationPtr files;
  TablePtr table;
  LocalData rows;

  bool operator==(const RowOrigin& other) const {
    if (table || other.table) {
      return table && other.table && table->hasSameSource(*other.table) &&
             table->schema() == other.table->schema();
    }
    if (files || other.files) return files && other.files && files->hasSameSource(*other.files);
    return rows == other.rows ||
           (rows && other.rows && std::ranges::equal(*rows, *other.rows, haveSameRows));
  }
  uint64_t hash() const {
    if (table) return table->schema().size();
    return files ? field::hash(files->rootPaths()) : countRows(rows);
  }
};

/// Stands in a key for a relation.
class RelationKey final : public Node<RelationKey, MultiInstanceRelation> {
 public:
  RowOrigin source;
  NameParts tableName;
  auto fields(this auto& self) { return std::tie(self.columns, self.source, self.tableName); }
};

/// Tells a view from any other, and from what it replaced. A key keeps its plan, and so the
/// description at this address, alive.
std::string identityOf(const CatalogTable& view) {
  return view.identifier.isTemporary() ? fmt::format("{}", fmt::ptr(&view))
                                       : view.identifier.quoted();
}

/// ResolveRandomSeed marks the calls whose last argument it drew.
bool hasDrawnSeed(const ScalarFunctionCall& call) {
  return !call.deterministic() && call.function->name().starts_with('$');
}

/// The ids of recursions, numbered by their first appearance.
using LoopNumbers = absl::flat_hash_map<int64_t, int64_t>;

int64_t numberOfLoop(int64_t id, LoopNumbers& loops) {
  return loops.try_emplace(id, loops.size()).first->second;
}

/// `view` is the nearest view around the node, if that is analyzed again at each use.
Ptr<TreeNode> normalizeForKey(const TreeNode& original, const CatalogTable* view,
                              LoopNumbers& loops) {
  if (const auto* entered = original.as<View>()) {
    view = entered->desc->view.text.empty() ? nullptr : entered->desc.get();
  }
  Ptr<TreeNode> node = original.mapFieldNodes(
      [&](const TreeNode& field) { return normalizeForKey(field, view, loops); });
  if (const auto* alias = node->as<SubqueryAlias>()) return alias->child;
  if (const auto* named = node->as<View>()) return named->child;
  if (const auto* table = node->as<LogicalRelation>()) {
    return make<RelationKey>(table->columns,
                             RowOrigin{.files = withoutCatalogStatistics(table->relation)},
                             table->tableName);
  }
  if (const auto* read = node->as<DataSourceV2Relation>()) {
    return make<RelationKey>(read->columns, RowOrigin{.table = read->table}, read->tableName);
  }
  if (const auto* local = node->as<LocalRelation>()) {
    return make<RelationKey>(local->columns, RowOrigin{.rows = local->data});
  }
  if (const auto* loop = node->as<UnionLoop>()) {
    return loop->with([&](UnionLoop& copy) { copy.id = numberOfLoop(copy.id, loops); });
  }
  if (const auto* level = node->as<UnionLoopRef>()) {
    return level->with([&](UnionLoopRef& copy) { copy.loopId = numberOfLoop(copy.loopId, loops); });
  }
  if (const auto* call = node->as<ScalarFunctionCall>(); call && view && hasDrawnSeed(*call)) {
    return call->with([&](ScalarFunctionCall& copy) {
      copy.arguments.back() = literal(Value::ofLong(hashBytes(identityOf(*view))));
    });
  }
  return node;
}

}  // namespace

PlanPtr cacheKeyOf(const LogicalPlan& plan) {
  LoopNumbers loops;
  return normalizeForKey(plan, nullptr, loops)->to<LogicalPlan>().canonicalized();
}

uint64_t PlanShapes::of(const LogicalPlan& plan) {
  if (plan.is<SubqueryAlias, View>()) return of(*plan.children().front());
  if (const auto known = known_.find(&plan); known != known_.end()) return known->second;
  uint64_t shape = combineHashes(hashBytes(plan.nodeName()), plan.output().size());
  for (const PlanPtr& child : plan.children()) shape = combineHashes(shape, of(*child));
  return known_[&plan] = shape;
}

}  // namespace cerium
