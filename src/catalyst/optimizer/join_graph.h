#pragma once

// Adjacent joins, taken apart so that they can be put together in another order.

#include <optional>

#include "catalyst/plans/basic_operators.h"

namespace cerium {

/// A bit for each input of a graph.
using InputSet = uint64_t;

inline InputSet inputSetOf(size_t input) { return InputSet{1} << input; }
inline bool isSubset(InputSet part, InputSet whole) { return (part & ~whole) == 0; }

struct JoinGraph {
  struct Input {
    PlanPtr plan;
    /// Set if this is the right side of a semi, anti, existence or left outer join. That join
    /// commutes with inner joins, and can be applied to any plan that has the `required` inputs.
    Ptr<Join> attachment;
    InputSet required = 0;
  };

  /// Expressions that are all equal, each over another input. Any two of them make a join's key.
  struct EquivalenceClass {
    struct Member {
      ExprPtr key;
      size_t input;
    };
    std::vector<Member> members;
    InputSet inputs = 0;
  };

  /// Any other conjunct. One that can throw requires all the inputs that were below it.
  struct Conjunct {
    ExprPtr predicate;
    InputSet required = 0;

    /// Whether a join of these two sides is the first to have what it requires.
    bool appliesTo(InputSet left, InputSet right) const {
      return isSubset(required, left | right) && !isSubset(required, left) &&
             !isSubset(required, right);
    }
  };

  std::vector<Input> inputs;
  std::vector<EquivalenceClass> classes;
  std::vector<Conjunct> conjuncts;

  /// The joins at the top of `plan`, through filters and projections that only pick columns.
  /// Nothing if there is no order to choose, or if the inputs are too many for an InputSet.
  static std::optional<JoinGraph> extract(const PlanPtr& plan);
};

}  // namespace cerium
