#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <map>
#include <mutex>

#include "execution/pipeline/pipeline.h"

namespace cerium {

/// The sink of a query. It hands batches to one reader in the order of their morsels, and pauses
/// the workers while the reader is behind.
class ResultQueue final : public Sink {
 public:
  explicit ResultQueue(const MemoryTrackerPtr& memory);

  std::unique_ptr<Operator> newWriter() override;
  void finalize() override;
  bool needsPipelinesInOrder() const override { return true; }
  bool pause(Sequence sequence, const std::function<void()>& resume) override;
  void abandon() override;

  /// Makes `pop` raise this, unless an earlier error is waiting.
  void fail(std::exception_ptr error);

  /// Waits for the next batch. Nothing at the end.
  std::optional<Batch> pop();

 private:
  class Writer;

  struct Morsel {
    std::deque<Batch> batches;
    bool complete = false;
  };

  std::optional<Batch> takeNext();
  void resumeAll();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Sequence, Morsel> morsels_;
  /// The morsel that the reader is at.
  Sequence head_;
  /// Workers pause only between the batches of a source, so a join that multiplies one batch can
  /// fill the queue past `capacity_`, up to the memory limit.
  size_t capacity_;
  Reservation buffered_;
  std::vector<std::function<void()>> paused_;
  bool finished_ = false;
  std::exception_ptr error_;
};

}  // namespace cerium
