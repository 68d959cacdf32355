#pragma once

#include <cstdint>
#include <string>

#include "catalyst/expressions/expression.h"

namespace cerium {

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
  enum class Kind : uint8_t { kUnknown, kSingle, kHash, kRange, kBroadcast };

  Kind kind = Kind::kUnknown;
  Expressions expressions;
  int numPartitions = 0;
  auto fields(this auto& self) { return std::tie(self.kind, self.expressions, self.numPartitions); }

  /// The plainest partitioning that meets `required`.
  static Partitioning of(const Distribution& required, int numPartitions);

  bool satisfies(const Distribution& required) const;
  std::string toString() const;
};

}  // namespace cerium
