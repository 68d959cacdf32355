#include "execution/operators/row_collector.h"

#include "vector/keys.h"
#include "vector/vector_builder.h"

namespace cerium {

class RowCollector::Writer final : public Operator {
 public:
  explicit Writer(RowCollector& collector)
      : collector_(collector), options_(collector.options_), open_(collector.numPartitions()) {}

  void beginMorsel(Sequence sequence) override {
    sequence_ = sequence;
    numRowsInMorsel_ = 0;
  }

  Flow push(const Batch& batch) override {
    if (options_.partitionKeys.empty()) {
      append(0, batch, batch.numRows,
             [](VectorBuilder& to, const Vector& from, Row first, Row count) {
               to.append(from, first, count);
             });
    } else {
      scatter(batch);
    }
    if (!options_.enoughRows) return Flow::kMore;
    collector_.numRowsSeen_ += batch.numRows;
    numRowsInMorsel_ += batch.numRows;
    return numRowsInMorsel_ < *options_.enoughRows ? Flow::kMore : Flow::kEnough;
  }

  void endMorsel() override {
    if (options_.keepOrder) sealAll();
  }
  void finish() override { sealAll(); }

 private:
  /// The batch that is being filled for one partition.
  struct OpenBatch {
    std::vector<VectorBuilder> columns;
    Row numRows = 0;
    bool followsFullBatch = false;
  };

  /// Lists each partition's rows by a counting sort on the low bits of their hashes. Hash tables
  /// use the high ones.
  void scatter(const Batch& batch) {
    std::vector<VectorPtr> keys;
    for (const size_t key : options_.partitionKeys) keys.push_back(batch.columns[key]);
    std::array<uint64_t, kVectorSize> hashes;
    hashKeys(keys, batch.numRows, hashes.data());

    std::array<Row, kNumPartitions> counts{};
    for (Row row = 0; row < batch.numRows; ++row) ++counts[hashes[row] % kNumPartitions];
    std::array<Row, kNumPartitions> ends;
    std::exclusive_scan(counts.begin(), counts.end(), ends.begin(), Row{0});
    std::array<Row, kVectorSize> rows;
    for (Row row = 0; row < batch.numRows; ++row) rows[ends[hashes[row] % kNumPartitions]++] = row;

    for (size_t partition = 0; partition < kNumPartitions; ++partition) {
      const Row* own = rows.data() + ends[partition] - counts[partition];
      append(partition, batch, counts[partition],
             [own](VectorBuilder& to, const Vector& from, Row first, Row count) {
               to.append(from, {own + first, count});
             });
    }
  }

  template <class Copy>
  void append(size_t partition, const Batch& batch, Row numRows, Copy copy) {
    OpenBatch& open = open_[partition];
    for (Row first = 0; first < numRows;) {
      if (open.numRows == 0) prepare(open);
      const Row count = std::min(numRows - first, kVectorSize - open.numRows);
      for (size_t i = 0; i < open.columns.size(); ++i) {
        copy(open.columns[i], *batch.columns[i], first, count);
      }
      first += count;
      open.numRows += count;
      if (open.numRows == kVectorSize) seal(partition);
    }
  }

  void prepare(OpenBatch& open) const {
    if (open.columns.empty()) {
      for (const DataType& type : options_.types) open.columns.emplace_back(type, options_.memory);
    }
    if (!open.followsFullBatch) return;
    for (VectorBuilder& column : open.columns) column.reserve(kVectorSize);
  }

  void seal(size_t partition) {
    OpenBatch& open = open_[partition];
    if (open.numRows == 0) return;
    open.followsFullBatch = open.numRows == kVectorSize;
    Chunk chunk{sequence_, {.numRows = std::exchange(open.numRows, 0)}};
    for (VectorBuilder& column : open.columns) chunk.batch.columns.push_back(column.finish());
    const std::scoped_lock lock(collector_.mutex_);
    collector_.partitions_[partition].push_back(std::move(chunk));
  }

  void sealAll() {
    for (size_t partition = 0; partition < open_.size(); ++partition) seal(partition);
  }

  RowCollector& collector_;
  const Options& options_;
  std::vector<OpenBatch> open_;
  Sequence sequence_;
  int64_t numRowsInMorsel_ = 0;
};

RowCollector::RowCollector(Options options)
    : options_(std::move(options)),
      partitions_(options_.partitionKeys.empty() ? 1 : kNumPartitions) {}

std::unique_ptr<Operator> RowCollector::newWriter() { return std::make_unique<Writer>(*this); }

/// Morsels begin in order. So once enough rows have come, the first ones are among the morsels that
/// have begun, and each of those goes on until it ends or has enough by itself.
bool RowCollector::isSatisfied() const {
  return options_.enoughRows && numRowsSeen_ >= *options_.enoughRows;
}

bool RowCollector::holdBack(Sequence sequence, const Error& error) {
  if (!options_.enoughRows) return false;
  const std::scoped_lock lock(mutex_);
  if (!heldError_ || sequence < heldError_->first) heldError_ = {sequence, error};
  numRowsSeen_ = *options_.enoughRows;
  return true;
}

void RowCollector::finalize() {
  if (!heldError_) return;
  int64_t numRowsBefore = 0;
  for (const Chunk& chunk : partitions_.front()) {
    if (chunk.sequence <= heldError_->first) numRowsBefore += chunk.batch.numRows;
  }
  if (numRowsBefore < *options_.enoughRows) throw Error(heldError_->second);
}

size_t RowCollector::numRows(size_t partition) const {
  size_t rows = 0;
  for (const Chunk& chunk : partitions_[partition]) rows += chunk.batch.numRows;
  return rows;
}

std::vector<Batch> RowCollector::takeBatches(size_t partition) {
  std::vector<Chunk> chunks = std::exchange(partitions_[partition], {});
  if (options_.keepOrder) std::ranges::stable_sort(chunks, {}, &Chunk::sequence);
  std::vector<Batch> batches;
  batches.reserve(chunks.size());
  for (Chunk& chunk : chunks) batches.push_back(std::move(chunk.batch));
  return batches;
}

Batch RowCollector::takeAll(ThreadPool& threads) {
  const size_t total = numRows(0);
  if (total >= std::numeric_limits<Row>::max() - 1) {
    throw errors::notImplemented("more than 2^32 rows in one sort or on the build side of a join");
  }
  std::vector<Batch> batches = takeBatches();
  Batch all{std::vector<VectorPtr>(options_.types.size()), static_cast<Row>(total)};
  const auto concatenate = [&](size_t column) {
    VectorBuilder builder(options_.types[column], options_.memory);
    builder.reserve(total);
    for (Batch& batch : batches) {
      builder.append(*std::exchange(batch.columns[column], nullptr), 0, batch.numRows);
    }
    all.columns[column] = builder.finish();
  };
  if (batches.size() > 1) {
    threads.parallelFor(all.columns.size(), concatenate);
  } else {
    for (size_t column = 0; column < all.columns.size(); ++column) concatenate(column);
  }
  return all;
}

std::vector<DataType> typesOf(const Attributes& attributes) {
  std::vector<DataType> types;
  for (const AttributePtr& attribute : attributes) types.push_back(attribute->type);
  return types;
}

}  // namespace cerium
