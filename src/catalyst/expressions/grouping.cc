#include "catalyst/expressions/grouping.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace cerium {
namespace {

/// A CUBE doubles its sets with each key, so a short query could ask for more than memory holds.
constexpr size_t kMaxGroupingSets = size_t{1} << 16;

}  // namespace

Expressions BaseGroupingSets::groupByExprs() const {
  Expressions keys;
  for (const Expressions& set : groupingSets) keys.insert(keys.end(), set.begin(), set.end());
  return keys;
}

std::string BaseGroupingSets::format(Notation notation) const {
  std::string lists;
  for (const Expressions& set : groupingSets) {
    lists += fmt::format("{}({})", lists.empty() ? "" : ", ", formatAll(set, notation));
  }
  return fmt::format("{}({})", absl::AsciiStrToLower(nodeName()), lists);
}

std::vector<Expressions> Rollup::selectedGroupByExprs() const {
  std::vector<Expressions> sets = {groupByExprs()};
  for (size_t i = groupingSets.size(); i-- > 0;) {
    Expressions prefix = sets.back();
    prefix.resize(prefix.size() - groupingSets[i].size());
    sets.push_back(std::move(prefix));
  }
  return sets;
}

std::vector<Expressions> Cube::selectedGroupByExprs() const {
  std::vector<Expressions> sets(1);
  for (const Expressions& list : groupingSets) sets = crossGroupingSets(sets, {list, {}});
  return sets;
}

Expressions GroupingSets::groupByExprs() const {
  Expressions keys = userGivenGroupByExprs;
  keys.append_range(BaseGroupingSets::groupByExprs());
  return keys;
}

std::vector<Expressions> crossGroupingSets(const std::vector<Expressions>& left,
                                           const std::vector<Expressions>& right) {
  if (left.size() * right.size() > kMaxGroupingSets) {
    throw errors::notImplemented(fmt::format("more than {} grouping sets", kMaxGroupingSets));
  }
  std::vector<Expressions> sets;
  for (const Expressions& first : left) {
    for (const Expressions& second : right) {
      Expressions& set = sets.emplace_back(first);
      set.insert(set.end(), second.begin(), second.end());
    }
  }
  return sets;
}

std::string Grouping::format(Notation notation) const {
  return fmt::format("grouping({})", child->format(notation));
}

std::string GroupingID::format(Notation notation) const {
  return fmt::format("grouping_id({})", formatAll(groupByExprs, notation));
}

}  // namespace cerium
