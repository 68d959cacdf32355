#pragma once

#include <cstdint>
#include <string>

#include "catalyst/expressions/expression.h"

namespace cerium {

/// `semanticEquals`, as a predicate for the algorithms that compare lists of keys.
inline bool same(const ExprPtr& left, const ExprPtr& right) { return left->semanticEquals(*right); }

/// What an operator needs of the way in which its input is spread over partitions.
struct Distribution {
  enum class Kind : uint8_t {
    kUnspecified,
    /// All rows in one partition.
    kAllTuples,
    /// Rows with equal `expressions` in one partition.
    kClustered,
    /// Partitions that follow each other in the order of `expressions`, which are SortOrders.
    kOrdered,
    /// All rows everywhere: in a hash table on `expressions`, if there are any.
    kBroadcast,
  };

  Kind kind = Kind::kUnspecified;
  Expressions expressions;
};

/// The way in which an operator's output is spread over partitions.
struct Partitioning {
  enum class Kind : uint8_t { kUnknown, kSingle, kHash, kRange, kRoundRobin, kBroadcast };

  Kind kind = Kind::kUnknown;
  Expressions expressions;
  /// 0 if it is not known before the query runs.
  int numPartitions = 0;
  /// Other lists of keys that have the values of `expressions` in every row, such as the other
  /// side's after an inner join. Spark calls this a PartitioningCollection.
  std::vector<Expressions> alternatives;
  auto fields(this auto& self) {
    return std::tie(self.kind, self.expressions, self.numPartitions, self.alternatives);
  }

  static Partitioning single() { return {Kind::kSingle, {}, 1}; }

  /// The plainest partitioning that meets `required`.
  static Partitioning of(const Distribution& required, int numPartitions);

  /// `expressions`, and then the alternatives.
  std::vector<Expressions> keyLists() const;
  /// This partitioning by other lists of keys. With none, it is unknown.
  Partitioning withKeyLists(std::vector<Expressions> lists) const;

  bool satisfies(const Distribution& required) const;
  std::string toString() const;
};

}  // namespace cerium
