#include "catalyst/estimation/join_estimation.h"

#include <cmath>

#include "catalyst/estimation/column_estimation.h"
#include "catalyst/estimation/filter_estimation.h"
#include "catalyst/plans/patterns.h"

namespace cerium {
namespace {

/// Whoever asks for the rows without a match expects that there are some.
constexpr double kMinUnmatchedFraction = 0.1;
/// Keeps the product of many inputs finite.
constexpr double kMaxRows = 1e30;

/// Filters on the two sides are taken to be independent, so the domain is that of the unfiltered
/// columns. Of those the smaller counts: a query picks the dates that its facts have.
double domainOf(const KeyPair& key) {
  return std::max({key.left.distinctCount, key.right.distinctCount,
                   std::min(key.left.source.distinctCount, key.right.source.distinctCount)});
}

bool linkSameTables(const KeyPair& first, const KeyPair& second) {
  return first.left.source.table != nullptr && first.right.source.table != nullptr &&
         first.left.source.table == second.left.source.table &&
         first.right.source.table == second.right.source.table;
}

EquiJoinKeys keysOf(const Join& join) {
  if (auto keys = extractSingleColumnNullAwareAntiJoin(join)) return *std::move(keys);
  return extractEquiJoinKeys(join).value_or(EquiJoinKeys{.otherCondition = join.condition});
}

Statistics sideBySide(Statistics left, const Statistics& right) {
  left.attributeStats.insert(right.attributeStats.begin(), right.attributeStats.end());
  return left;
}

/// Matched rows have only the keys that both sides have.
void intersectKeys(const Join& join, const Statistics& left, const Statistics& right,
                   Statistics& result) {
  const EquiJoinKeys keys = keysOf(join);
  for (size_t i = 0; i < keys.leftKeys.size(); ++i) {
    const double common = std::min(KeyStat::of(*keys.leftKeys[i], left).distinctCount,
                                   KeyStat::of(*keys.rightKeys[i], right).distinctCount);
    for (const ExprPtr& key : {keys.leftKeys[i], keys.rightKeys[i]}) {
      const auto* column = key->as<AttributeReference>();
      if (column == nullptr || !result.attributeStats.contains(column->exprId)) continue;
      std::optional<double>& distinct = result.attributeStats[column->exprId].distinctCount;
      distinct = std::min(*distinct, common);
    }
  }
}

}  // namespace

KeyStat KeyStat::of(const Expression& key, const Statistics& input) {
  const ColumnStat stat = estimateColumn(key, input);
  return {*stat.distinctCount, stat.source};
}

double keyDomain(std::span<const KeyPair> keys) {
  double domain = 1;
  for (auto first = keys.begin(); first != keys.end(); ++first) {
    const auto isSameLink = [&](const KeyPair& key) { return linkSameTables(*first, key); };
    if (std::any_of(keys.begin(), first, isSameLink)) continue;
    double product = domainOf(*first);
    double largest = product;
    for (auto other = first + 1; other != keys.end(); ++other) {
      if (!isSameLink(*other)) continue;
      product *= domainOf(*other);
      largest = std::max(largest, domainOf(*other));
    }
    // A key of several columns has as many values as the table that it is the key of has rows. That
    // could be either, and the geometric mean errs least.
    const double rows = std::sqrt(first->left.source.rowCount * first->right.source.rowCount);
    domain *= std::min(product, std::max(largest, rows));
  }
  return domain;
}

JoinSelectivity JoinSelectivity::of(const Join& join, const Statistics& left,
                                    const Statistics& right) {
  const EquiJoinKeys keys = keysOf(join);
  std::vector<KeyPair> pairs;
  for (size_t i = 0; i < keys.leftKeys.size(); ++i) {
    pairs.push_back({KeyStat::of(*keys.leftKeys[i], left), KeyStat::of(*keys.rightKeys[i], right)});
  }
  const double domain = keyDomain(pairs);
  const double rest =
      keys.otherCondition ? estimateSelectivity(keys.otherCondition, sideBySide(left, right)) : 1;
  const double rightKeys = estimateGroups(keys.rightKeys, right);
  const double anyPasses = 1 - std::pow(1 - rest, right.rowCount / rightKeys);
  return {.ofPairs = rest / domain,
          .ofLeftRows = std::min(rightKeys / domain, 1.0) * anyPasses,
          .hasKeys = !pairs.empty()};
}

double JoinSelectivity::resultRows(JoinType type, double leftRows, double rightRows) const {
  const double pairs = std::min(leftRows * rightRows * ofPairs, kMaxRows);
  switch (type) {
    case JoinType::kInner:
    case JoinType::kCross:
      return std::max(pairs, 1.0);
    case JoinType::kLeftOuter:
      return std::max(pairs, leftRows);
    case JoinType::kRightOuter:
      return std::max(pairs, rightRows);
    case JoinType::kFullOuter:
      return std::max(pairs, leftRows + rightRows - pairs);
    case JoinType::kLeftSemi:
      return std::max(leftRows * ofLeftRows, 1.0);
    case JoinType::kLeftAnti:
      return std::max(leftRows * std::max(1 - ofLeftRows, kMinUnmatchedFraction), 1.0);
    case JoinType::kExistence:
      return leftRows;
  }
  std::unreachable();
}

void JoinSelectivity::addPadding(Statistics& result, const Attributes& rightColumns) const {
  const double unmatched = std::max(1 - ofLeftRows, kMinUnmatchedFraction);
  for (const AttributePtr& column : rightColumns) {
    const auto entry = result.attributeStats.find(column->exprId);
    if (entry == result.attributeStats.end()) continue;
    std::optional<double>& nulls = entry->second.nullFraction;
    nulls = unmatched + ((1 - unmatched) * nulls.value_or(0));
  }
}

Statistics estimateJoin(const Join& join, const Statistics& left, const Statistics& right) {
  const JoinSelectivity selectivity = JoinSelectivity::of(join, left, right);
  const double rows = selectivity.resultRows(join.joinType, left.rowCount, right.rowCount);
  Statistics result = withRowCount(left, rows);
  if (!isLeftExistence(join.joinType)) {
    result = sideBySide(std::move(result), withRowCount(right, rows));
  }
  if (join.joinType == JoinType::kLeftOuter) selectivity.addPadding(result, join.right->output());
  if (isInnerLike(join.joinType) || join.joinType == JoinType::kLeftSemi) {
    intersectKeys(join, left, right, result);
  }
  return result;
}

}  // namespace cerium
