#include "execution/window/group_limit_operator.h"

#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium {
namespace {

constexpr Row kMaxRemembered = 64 * kVectorSize;

Expressions keysOfOrder(const SortOrders& orders) {
  Expressions keys;
  for (const Ptr<SortOrder>& order : orders) keys.push_back(order->child);
  return keys;
}

}  // namespace

GroupLimitOperator::GroupLimitOperator(const WindowGroupLimitExec& plan, const Attributes& input,
                                       const QueryContext& context, MemoryTrackerPtr memory)
    : limit_(plan.limit),
      isDense_(plan.rankLikeFunction->kind == WindowFunctionKind::kDenseRank),
      threads_(context.threads()),
      memory_(std::move(memory)),
      partitionKeys_(context.bindSubqueries(plan.partitionSpec), input),
      orderKeys_(context.bindSubqueries(keysOfOrder(plan.orderSpec)), input),
      sortKeys_{{.ordinal = 0}},
      bounds_(memory_) {
  std::vector<DataType> types;
  for (const ExprPtr& key : plan.partitionSpec) types.push_back(key->dataType());
  partitions_.emplace(types, memory_);
  candidates_.emplace_back(kIntegerType, memory_);
  for (const Ptr<SortOrder>& order : plan.orderSpec) {
    sortKeys_.push_back({.ordinal = candidates_.size(),
                         .descending = order->direction == SortDirection::kDescending,
                         .nullsFirst = order->nullOrdering == NullOrdering::kNullsFirst});
    candidates_.emplace_back(order->dataType(), memory_);
  }
}

Flow GroupLimitOperator::push(const Batch& batch) {
  if (!partitions_) return emit(batch);
  const Batch keys = rankingKeys(batch);
  const std::vector<Row> rows = selectCandidates(keys);
  for (size_t i = 0; i < candidates_.size(); ++i) candidates_[i].append(*keys.columns[i], rows);
  if (candidates_.front().size() >= std::max(2 * best_.numRows, kVectorSize)) tightenBounds();
  if (best_.numRows > kMaxRemembered) {
    partitions_.reset();
    candidates_.clear();
    best_ = {};
  }
  return emit(rows.size() == batch.numRows ? batch : gather(batch, rows));
}

Batch GroupLimitOperator::rankingKeys(const Batch& batch) {
  const MutableVectorPtr groups = Vector::makeFlat(kIntegerType, batch.numRows);
  const Batch partitionKeys = partitionKeys_.evaluate(batch);
  if (partitionKeys.columns.empty()) {
    std::fill_n(groups->mutableValues<GroupId>(), batch.numRows, 0);
  } else {
    partitions_->findOrAdd(partitionKeys.columns, batch.numRows, groups->mutableValues<GroupId>());
  }
  bounds_.resize(std::max<Row>(partitions_->size(), 1));
  Batch keys = orderKeys_.evaluate(batch);
  keys.columns.insert(keys.columns.begin(), groups);
  return keys;
}

std::vector<Row> GroupLimitOperator::selectCandidates(const Batch& keys) const {
  const auto* groups = keys.columns.front()->values<GroupId>();
  const std::span<const SortKey> order = std::span(sortKeys_).subspan(1);
  std::vector<Row> rows;
  const auto select = [&](auto isSurelyAfter) {
    for (Row row = 0; row < keys.numRows; ++row) {
      const Row bound = bounds_[groups[row]];
      if (bound == 0 || (!isSurelyAfter(row, bound - 1) &&
                         compareRows(order, keys, row, best_, bound - 1) <= 0)) {
        rows.push_back(row);
      }
    }
  };
  if (best_.numRows == 0 || keys.columns[1]->type().isNested()) {
    select([](Row /*row*/, Row /*bound*/) { return false; });
    return rows;
  }

  // The first key alone rules out nearly every row, in a loop that knows its type.
  const VectorPtr values = normalize(keys.columns[1], Selection::all(keys.numRows));
  const Vector& limits = *best_.columns[1];
  visitStorage(values->storage(), [&]<class T> {
    select([&, descending = order.front().descending](Row row, Row bound) {
      if (values->isNull(row) || limits.isNull(bound)) return false;
      const T& value = values->values<T>()[row];
      const T& limit = limits.values<T>()[bound];
      return descending ? keyLess(value, limit) : keyLess(limit, value);
    });
  });
  return rows;
}

void GroupLimitOperator::tightenBounds() {
  Batch all{.numRows = candidates_.front().size()};
  for (VectorBuilder& column : candidates_) all.columns.push_back(column.finish());
  const auto* groups = all.columns.front()->values<GroupId>();

  std::vector<Row> kept;
  Row numOfGroup = 0;
  for (const Row row : sortRows(all, sortKeys_, threads_, memory_)) {
    if (kept.empty() || groups[row] != groups[kept.back()]) numOfGroup = 0;
    if (numOfGroup == limit_) continue;
    if (isDense_ && numOfGroup > 0 && compareRows(sortKeys_, all, row, all, kept.back()) == 0) {
      continue;
    }
    kept.push_back(row);
    if (++numOfGroup == limit_) bounds_[groups[row]] = kept.size();
  }
  best_ = gather(all, kept);
  for (size_t i = 0; i < candidates_.size(); ++i) {
    candidates_[i].append(*best_.columns[i], 0, best_.numRows);
  }
}

}  // namespace cerium
