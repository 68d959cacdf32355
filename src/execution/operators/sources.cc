#include "execution/operators/sources.h"

#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

class PositionScan final : public Scan {
 public:
  PositionScan(uint64_t numPositions, Row batchSize, BatchMaker makeBatch)
      : numPositions_(numPositions),
        batchSize_(batchSize),
        morselSize_(batchSize * (kMorselSize / kVectorSize)),
        makeBatch_(std::move(makeBatch)) {}

  size_t numMorsels() const override {
    return (numPositions_ / morselSize_) + (numPositions_ % morselSize_ > 0 ? 1 : 0);
  }
  std::unique_ptr<MorselReader> newReader() override { return std::make_unique<Reader>(*this); }

 private:
  class Reader final : public MorselReader {
   public:
    explicit Reader(const PositionScan& scan) : scan_(scan) {}

    void open(size_t morsel) override {
      next_ = morsel * scan_.morselSize_;
      end_ = next_ + std::min(scan_.morselSize_, scan_.numPositions_ - next_);
    }

    std::optional<Batch> next() override {
      while (next_ < end_) {
        const Row count = std::min<uint64_t>(scan_.batchSize_, end_ - next_);
        Batch batch = scan_.makeBatch_(std::exchange(next_, next_ + count), count);
        if (batch.numRows > 0) return batch;
      }
      return std::nullopt;
    }

   private:
    const PositionScan& scan_;
    uint64_t next_ = 0;
    uint64_t end_ = 0;
  };

  uint64_t numPositions_;
  Row batchSize_;
  uint64_t morselSize_;
  BatchMaker makeBatch_;
};

}  // namespace

std::unique_ptr<Scan> scanPositions(uint64_t numRows, BatchMaker makeBatch) {
  return std::make_unique<PositionScan>(numRows, kVectorSize, std::move(makeBatch));
}

std::unique_ptr<Scan> scanBatches(std::vector<Batch> batches) {
  const size_t numBatches = batches.size();
  return std::make_unique<PositionScan>(
      numBatches, 1,
      [batches = std::move(batches)](uint64_t index, Row /*count*/) { return batches[index]; });
}

std::unique_ptr<Scan> scanRange(int64_t start, int64_t end, int64_t step) {
  const auto numRows =
      static_cast<uint64_t>(make<Range>(Attributes{}, start, end, step)->numElements());
  return scanPositions(numRows, [=](uint64_t first, Row count) {
    const MutableVectorPtr ids = Vector::makeFlat(kLongType, count);
    // Unsigned arithmetic wraps where the distance from `start` passes BIGINT, and ends up right.
    auto* values = ids->mutableValues<uint64_t>();
    for (Row i = 0; i < count; ++i) values[i] = start + ((first + i) * step);
    return Batch{{ids}, count};
  });
}

}  // namespace cerium
