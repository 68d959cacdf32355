#pragma once

#include "execution/metrics/query_metrics.h"
#include "execution/pipeline/pipeline.h"

namespace cerium {

/// Stands between two operators of a plan. It counts the rows of the one, and charges the time of
/// the steps that follow to the other.
class Meter final : public Operator {
 public:
  Meter(OperatorMetrics& producer, OperatorMetrics& consumer)
      : producer_(producer), consumer_(consumer) {}

  Flow push(const Batch& batch) override {
    producer_.numOutputRows += batch.numRows;
    const ChargeTime charge(&consumer_);
    return emit(batch);
  }

  // The driver calls the next steps after these, and then charges the source again.
  void endMorsel() override { ChargeTime::switchTo(&consumer_); }
  void finish() override { ChargeTime::switchTo(&consumer_); }

 private:
  OperatorMetrics& producer_;
  OperatorMetrics& consumer_;
};

}  // namespace cerium
