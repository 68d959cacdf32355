#include "execution/pipeline/result_queue.h"

namespace cerium {
namespace {

constexpr size_t kMaxBufferedBytes = size_t{16} << 20;

/// A batch with few or no columns still costs something to keep.
size_t weightOf(const Batch& batch) { return 1024 + batch.byteSize(); }

}  // namespace

class ResultQueue::Writer final : public Operator {
 public:
  explicit Writer(ResultQueue& queue) : queue_(queue) {}

  void beginMorsel(Sequence sequence) override { sequence_ = sequence; }

  Flow push(const Batch& batch) override {
    const std::scoped_lock lock(queue_.mutex_);
    queue_.buffered_.grow(weightOf(batch));
    queue_.morsels_[sequence_].batches.push_back(batch);
    queue_.changed_.notify_one();
    return Flow::kMore;
  }

  void endMorsel() override {
    const std::scoped_lock lock(queue_.mutex_);
    queue_.morsels_[sequence_].complete = true;
    queue_.changed_.notify_one();
  }

 private:
  ResultQueue& queue_;
  Sequence sequence_;
};

ResultQueue::ResultQueue(const MemoryTrackerPtr& memory)
    : capacity_(std::min(kMaxBufferedBytes, memory->limit() / 8)),
      buffered_(std::make_shared<MemoryTracker>("The result", memory)) {}

std::unique_ptr<Operator> ResultQueue::newWriter() { return std::make_unique<Writer>(*this); }

void ResultQueue::finalize() {
  const std::scoped_lock lock(mutex_);
  finished_ = true;
  changed_.notify_one();
}

bool ResultQueue::pause(Sequence sequence, const std::function<void()>& resume) {
  const std::scoped_lock lock(mutex_);
  if (buffered_.bytes() < capacity_) return false;
  // The reader may be waiting for just this morsel.
  const bool isFirst = morsels_.empty() || sequence <= morsels_.begin()->first;
  if (isFirst && morsels_[sequence].batches.empty()) return false;
  paused_.push_back(resume);
  return true;
}

void ResultQueue::abandon() {
  const std::scoped_lock lock(mutex_);
  paused_.clear();
}

void ResultQueue::fail(std::exception_ptr error) {
  const std::scoped_lock lock(mutex_);
  if (!error_) error_ = std::move(error);
  changed_.notify_one();
}

std::optional<Batch> ResultQueue::pop() {
  std::unique_lock lock(mutex_);
  while (true) {
    if (error_) std::rethrow_exception(error_);
    std::optional<Batch> batch = takeNext();
    if (!batch || buffered_.bytes() < capacity_ / 2) resumeAll();
    if (batch || finished_) return batch;
    changed_.wait(lock);
  }
}

std::optional<Batch> ResultQueue::takeNext() {
  while (!morsels_.empty()) {
    auto& [sequence, morsel] = *morsels_.begin();
    // Pipelines run in order, so a morsel of a later one means that the earlier ones are over.
    if (sequence.pipeline > head_.pipeline) head_ = {sequence.pipeline, 0};
    if (sequence != head_) break;
    if (!morsel.batches.empty()) {
      Batch batch = std::move(morsel.batches.front());
      morsel.batches.pop_front();
      buffered_.resize(buffered_.bytes() - weightOf(batch));
      return batch;
    }
    if (!morsel.complete) break;
    morsels_.erase(morsels_.begin());
    ++head_.morsel;
  }
  return std::nullopt;
}

void ResultQueue::resumeAll() {
  for (const auto& resume : std::exchange(paused_, {})) resume();
}

}  // namespace cerium
