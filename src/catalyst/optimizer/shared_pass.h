#pragma once

// A shared pass joins the tables once, and keeps each row that some aggregate may want. A FILTER
// clause then gives each call its own rows, so no call sees a row that it did not see before.
//
//     Aggregate [sum(a)]       Aggregate [max(b)]           Aggregate [sum(a) FILTER (k = 1),
//     +- Filter (k = 1)        +- Filter (k = 2)      =>    |          max(b) FILTER (k = 2)]
//        +- t                     +- t                      +- Filter (k = 1 OR k = 2)
//                                                              +- t

#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/plan_merger.h"

namespace cerium {

/// A table that only one reader joins. The pass left-joins it, with the matches of each row
/// numbered. That reader takes the rows that have a match, and all others take each row once.
struct Lookup {
  PlanPtr plan;
  ExprPtr condition;
  AttributePtr matchNumber;
};

/// The aggregates of a pass that want the same rows, over the columns of the pass.
struct PassReader {
  Expressions conjuncts;
  std::optional<Lookup> lookup;
  Expressions values;
  /// The plans that these stand for. Their ordinals are those of `values`.
  std::vector<MergedPlan::Source> sources;
};

class SharedPass {
 public:
  SharedPass(Plans inputs, std::vector<PassReader> readers)
      : inputs_(std::move(inputs)), readers_(std::move(readers)) {}

  const Plans& inputs() const { return inputs_; }
  /// Whether it stands for several plans.
  bool isShared() const { return readers_.size() > 1 || readers_.front().sources.size() > 1; }

  SharedPass with(const PassReader& reader) const;

  /// Leaves out the work of the calls themselves, which sharing does not change.
  double cost(StatsEstimator& estimator);

  MergedPlan build() const;

 private:
  ExpressionSet commonConjuncts() const;
  Expressions readerFilters() const;
  AttributeSet columnsRead(const Expressions& filters) const;
  PlanPtr scan(const Expressions& filters) const;
  bool groupsByReader() const;
  std::vector<Expressions> aggregateByReader(const Expressions& filters, PlanPtr& input) const;
  double estimateCost(StatsEstimator& estimator) const;

  Plans inputs_;
  std::vector<PassReader> readers_;
  std::optional<double> cost_;
};

}  // namespace cerium
