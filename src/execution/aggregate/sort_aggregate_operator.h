#pragma once

#include "execution/aggregate/aggregator.h"
#include "execution/operators/key_runs.h"
#include "execution/pipeline/pipeline.h"

namespace cerium {

/// Aggregates each run of equal keys in a morsel, with no table. Between batches it keeps only the
/// state of the run that is still open.
class SortAggregateOperator final : public Operator {
 public:
  SortAggregateOperator(const SortAggregateExec& plan, const Attributes& input,
                        const QueryContext& context, const MemoryTrackerPtr& memory);

  void beginMorsel(Sequence sequence) override;
  Flow push(const Batch& batch) override;
  void endMorsel() override;

 private:
  Flow closeRun();

  KeyRuns runs_;
  /// For the runs that begin and end within one batch.
  Aggregator innerRuns_;
  /// Has no keys.
  Aggregator openRun_;
  /// Unset if no run is open.
  std::optional<Batch> openKey_;
};

}  // namespace cerium
