// Dynamic programming over connected sets of inputs. While there are too many inputs for that, or
// they are not connected, the pair with the smallest result is joined greedily.

#include "catalyst/optimizer/join_order_search.h"

#include <deque>

#include "catalyst/estimation/filter_estimation.h"
#include "catalyst/estimation/join_cost.h"
#include "catalyst/estimation/join_estimation.h"
#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

constexpr size_t kMaxExhaustiveInputs = 12;

/// A way to join some of the inputs.
struct Candidate {
  InputSet inputs = 0;
  Volume result;
  double cost = 0;
  /// Null for a single input.
  const Candidate* left = nullptr;
  const Candidate* right = nullptr;

  bool isInput() const { return left == nullptr; }
  size_t input() const { return std::countr_zero(inputs); }
};

/// How two candidates can be joined.
enum class Link : uint8_t { kImpossible, kProduct, kPredicate, kKey };

class JoinOrderSearch {
 public:
  JoinOrderSearch(const JoinGraph& graph, StatsEstimator& estimator) : graph_(graph) {
    Statistics all;
    for (const JoinGraph::Input& input : graph.inputs) {
      const Statistics& own = *inputStats_.emplace_back(&estimator.estimate(input.plan));
      all.rowCount = std::max(all.rowCount, own.rowCount);
      all.attributeStats.insert(own.attributeStats.begin(), own.attributeStats.end());
      attachments_.push_back(input.attachment ? JoinSelectivity::of(*input.attachment, all, own)
                                              : JoinSelectivity{});
      if (input.attachment && input.attachment->joinType == JoinType::kLeftOuter) {
        attachments_.back().addPadding(all, input.plan->output());
      }
    }
    for (const JoinGraph::Conjunct& conjunct : graph.conjuncts) {
      conjuncts_.push_back({.ofPairs = estimateSelectivity(conjunct.predicate, all),
                            .hasKeys = mayBeJoinKey(conjunct.predicate)});
    }
    for (const JoinGraph::EquivalenceClass& equals : graph.classes) {
      std::vector<KeyStat>& stats = keyStats_.emplace_back();
      for (const auto& member : equals.members) stats.push_back(KeyStat::of(*member.key, all));
    }
  }

  PlanPtr run() {
    std::vector<const Candidate*> parts;
    for (size_t i = 0; i < graph_.inputs.size(); ++i) {
      parts.push_back(&candidates_.emplace_back(inputSetOf(i), Volume::of(*inputStats_[i])));
    }
    while (true) {
      const Candidate* best = parts.size() <= kMaxExhaustiveInputs ? searchAll(parts) : nullptr;
      if (best != nullptr) return toPlan(*best);
      joinSmallestPair(parts);
    }
  }

 private:
  // The search.

  /// Null if the parts cannot be joined without a cartesian product.
  const Candidate* searchAll(const std::vector<const Candidate*>& parts) {
    std::vector<const Candidate*> best(size_t{1} << parts.size());
    for (size_t i = 0; i < parts.size(); ++i) best[size_t{1} << i] = parts[i];
    for (size_t set = 1; set < best.size(); ++set) {
      std::optional<Candidate> cheapest;
      // Each split comes up once, with the set's first part on the left.
      const size_t rest = set & (set - 1);
      for (size_t right = rest; right != 0; right = (right - 1) & rest) {
        if (best[right] == nullptr || best[set ^ right] == nullptr) continue;
        const auto [first, second] = oriented(*best[set ^ right], *best[right]);
        const Link link = linkOf(*first, *second);
        if (link < Link::kPredicate) continue;
        const Volume result = cheapest ? cheapest->result : resultOf(*first, *second);
        const Candidate candidate = join(*first, *second, link, result);
        if (!cheapest || candidate.cost < cheapest->cost) cheapest = candidate;
      }
      if (cheapest) best[set] = &candidates_.emplace_back(*cheapest);
    }
    return best.back();
  }

  void joinSmallestPair(std::vector<const Candidate*>& parts) {
    Candidate best;
    std::pair bestRank(true, std::numeric_limits<double>::infinity());
    for (size_t i = 0; i < parts.size(); ++i) {
      for (size_t j = i + 1; j < parts.size(); ++j) {
        const auto [first, second] = oriented(*parts[i], *parts[j]);
        const Link link = linkOf(*first, *second);
        if (link == Link::kImpossible) continue;
        const Volume result = resultOf(*first, *second);
        const std::pair rank(link == Link::kProduct, result.rows);
        if (best.isInput() || rank < bestRank) {
          best = join(*first, *second, link, result);
          bestRank = rank;
        }
      }
    }
    std::erase_if(parts,
                  [&](const Candidate* part) { return isSubset(part->inputs, best.inputs); });
    parts.push_back(&candidates_.emplace_back(best));
  }

  // Joining two candidates.

  /// The join that `candidate` is the right side of, if that is not an inner join.
  const Join* attachmentOf(const Candidate& candidate) const {
    return candidate.isInput() ? graph_.inputs[candidate.input()].attachment.get() : nullptr;
  }

  /// An attached input goes on the right, and otherwise the side with fewer rows.
  std::pair<const Candidate*, const Candidate*> oriented(const Candidate& left,
                                                         const Candidate& right) const {
    const bool swaps =
        attachmentOf(left) || (!attachmentOf(right) && left.result.rows < right.result.rows);
    return swaps ? std::pair(&right, &left) : std::pair(&left, &right);
  }

  Link linkOf(const Candidate& left, const Candidate& right) const {
    if (attachmentOf(left)) return Link::kImpossible;
    if (attachmentOf(right)) {
      if (!isSubset(graph_.inputs[right.input()].required, left.inputs)) return Link::kImpossible;
      return attachments_[right.input()].hasKeys ? Link::kKey : Link::kPredicate;
    }
    for (const JoinGraph::EquivalenceClass& equals : graph_.classes) {
      if (links(equals, left, right)) return Link::kKey;
    }
    Link link = Link::kProduct;
    for (size_t i = 0; i < conjuncts_.size(); ++i) {
      if (!graph_.conjuncts[i].appliesTo(left.inputs, right.inputs)) continue;
      link = std::max(link, conjuncts_[i].hasKeys ? Link::kKey : Link::kPredicate);
    }
    return link;
  }

  static bool links(const JoinGraph::EquivalenceClass& equals, const Candidate& left,
                    const Candidate& right) {
    return (equals.inputs & left.inputs) != 0 && (equals.inputs & right.inputs) != 0;
  }

  /// A class's members in one side are already equal, so they count as one key.
  KeyStat keyOf(size_t index, const Candidate& side) const {
    KeyStat key{.distinctCount = side.result.rows};
    double domain = std::numeric_limits<double>::infinity();
    for (size_t i = 0; i < keyStats_[index].size(); ++i) {
      if (!isSubset(inputSetOf(graph_.classes[index].members[i].input), side.inputs)) continue;
      const KeyStat& member = keyStats_[index][i];
      key.distinctCount = std::min(key.distinctCount, member.distinctCount);
      domain = std::min(domain, member.source.distinctCount);
      if (member.source.rowCount > key.source.rowCount) key.source = member.source;
    }
    key.source.distinctCount = domain;
    return key;
  }

  Volume resultOf(const Candidate& left, const Candidate& right) const {
    const Join* attachment = attachmentOf(right);
    const JoinType type = attachment ? attachment->joinType : JoinType::kInner;
    absl::InlinedVector<KeyPair, 4> keys;
    for (size_t i = 0; i < graph_.classes.size(); ++i) {
      if (links(graph_.classes[i], left, right)) keys.push_back({keyOf(i, left), keyOf(i, right)});
    }
    const JoinSelectivity selectivity =
        attachment ? attachments_[right.input()] : JoinSelectivity{.ofPairs = 1 / keyDomain(keys)};
    double rows = selectivity.resultRows(type, left.result.rows, right.result.rows);
    for (size_t i = 0; i < conjuncts_.size(); ++i) {
      if (graph_.conjuncts[i].appliesTo(left.inputs, right.inputs)) rows *= conjuncts_[i].ofPairs;
    }
    return {std::max(rows, 1.0),
            left.result.bytesPerRow + (isLeftExistence(type) ? 0 : right.result.bytesPerRow)};
  }

  /// The table is built from the smaller side, whatever the type of the join.
  double costOfHashJoin(const Candidate& left, const Candidate& right, Volume result) const {
    const Join* attachment = attachmentOf(right);
    const double matches =
        attachment ? left.result.rows * right.result.rows * attachments_[right.input()].ofPairs
                   : result.rows;
    if (left.result.hashTableBytes() < right.result.hashTableBytes()) {
      return cost::hashJoin(left.result, right.result.rows, matches);
    }
    const bool allPass = attachment != nullptr && keepsUnmatchedLeft(attachment->joinType);
    return cost::hashJoin(right.result, left.result.rows, allPass ? left.result.rows : matches);
  }

  Candidate join(const Candidate& left, const Candidate& right, Link link, Volume result) const {
    const double own = link == Link::kKey ? costOfHashJoin(left, right, result)
                                          : cost::nestedLoopJoin(left.result, right.result);
    return {left.inputs | right.inputs, result,
            left.cost + right.cost + own + cost::produce(result), &left, &right};
  }

  // The plan of the winner.

  /// Of equal keys, that of the largest input, which is the least likely to be copied to a table.
  ExprPtr keyExpressionOf(const JoinGraph::EquivalenceClass& equals, const Candidate& side) const {
    return std::ranges::max(equals.members, {},
                            [&](const auto& member) {
                              const bool isInSide = isSubset(inputSetOf(member.input), side.inputs);
                              return isInSide ? inputStats_[member.input]->rowCount : 0;
                            })
        .key;
  }

  PlanPtr toPlan(const Candidate& candidate) const {
    if (candidate.isInput()) return graph_.inputs[candidate.input()].plan;
    const Candidate& left = *candidate.left;
    const Candidate& right = *candidate.right;
    Expressions conjuncts;
    for (const JoinGraph::EquivalenceClass& equals : graph_.classes) {
      if (!links(equals, left, right)) continue;
      conjuncts.push_back(equalTo(keyExpressionOf(equals, left), keyExpressionOf(equals, right)));
    }
    for (const JoinGraph::Conjunct& each : graph_.conjuncts) {
      if (each.appliesTo(left.inputs, right.inputs)) conjuncts.push_back(each.predicate);
    }
    const Plans sides = {toPlan(left), toPlan(right)};
    if (const Join* attachment = attachmentOf(right)) {
      return filterBy(std::move(conjuncts), attachment->withNewChildren(sides));
    }
    return make<Join>(sides[0], sides[1], JoinType::kInner, conjunction(std::move(conjuncts)));
  }

  const JoinGraph& graph_;
  /// These follow the graph's inputs, conjuncts and classes by position.
  std::vector<const Statistics*> inputStats_;
  std::vector<JoinSelectivity> attachments_;
  std::vector<JoinSelectivity> conjuncts_;
  std::vector<std::vector<KeyStat>> keyStats_;
  std::deque<Candidate> candidates_;
};

}  // namespace

PlanPtr findBestJoinOrder(const JoinGraph& graph, StatsEstimator& estimator) {
  return JoinOrderSearch(graph, estimator).run();
}

}  // namespace cerium
