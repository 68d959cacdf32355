#include "execution/join/join_index.h"

#include "execution/join/bitmap.h"
#include "execution/join/key_packer.h"
#include "execution/pipeline/parallel.h"
#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium {
namespace {

using Codes = std::array<uint64_t, kVectorSize>;

void packProbeKeys(const KeyPacker& packer, const Batch& keys, Codes& codes) {
  absl::InlinedVector<VectorPtr, 4> flat;
  for (const VectorPtr& key : keys.columns) {
    flat.push_back(flatten(key, Selection::all(keys.numRows)));
  }
  packer.pack(flat, 0, keys.numRows, codes.data());
}

/// Keeps the head of each chain in an array, at a place that `Places` computes from the key's code.
/// A code that no build row has leads to a place that stays empty.
template <class Places>
class ArrayIndex final : public JoinIndex {
 public:
  ArrayIndex(const Input& input, KeyPacker packer)
      : JoinIndex(input),
        packer_(std::move(packer)),
        places_(input, packer_),
        headsPlusOne_(input.memory, places_.size() + 1) {
    // Rows go in from the back, so that a small table's chains are in the order of its rows.
    parallelForRows(input.threads, input.keys.numRows, [&](Row first, Row count) {
      Codes codes;
      packer_.pack(input.keys.columns, first, count, codes.data());
      for (Row i = count; i-- > 0;) {
        if (codes[i] == packer_.numCodes()) continue;
        const std::atomic_ref head(headsPlusOne_[places_.of(codes[i])]);
        link(first + i, head.exchange(first + i + 1, std::memory_order_relaxed));
      }
    });
  }

  void findFirst(const Batch& keys, Row* __restrict matches) const override {
    Codes codes;
    packProbeKeys(packer_, keys, codes);
    const Row* heads = headsPlusOne_.data();
    for (Row row = 0, end = keys.numRows; row < end; ++row) {
      matches[row] = heads[places_.of(codes[row])] - 1;
    }
  }

 private:
  KeyPacker packer_;
  Places places_;
  TrackedArray<Row> headsPlusOne_;
};

class PlacesByCode {
 public:
  PlacesByCode(const JoinIndex::Input& /*input*/, const KeyPacker& packer)
      : size_(packer.numCodes()) {}

  size_t size() const { return size_; }
  static size_t of(uint64_t code) { return code; }

 private:
  size_t size_;
};

/// A code's place is the number of present codes below it.
class PlacesByRank {
 public:
  PlacesByRank(const JoinIndex::Input& input, const KeyPacker& packer)
      : present_(packer.numCodes(), input.memory), ranks_(input.memory, present_.words().size()) {
    parallelForRows(input.threads, input.keys.numRows, [&](Row first, Row count) {
      Codes codes;
      packer.pack(input.keys.columns, first, count, codes.data());
      present_.addAll(
          {codes.data(), std::remove(codes.data(), codes.data() + count, packer.numCodes())});
    });
    for (size_t word = 0; word < ranks_.size(); ++word) {
      ranks_[word] = size_;
      size_ += std::popcount(present_.words()[word]);
    }
  }

  size_t size() const { return size_; }

  size_t of(uint64_t code) const {
    const uint64_t upToCode = present_.words()[code / 64] << (63 - (code % 64));
    const Row rank = ranks_[code / 64] + std::popcount(upToCode) - 1;
    return (upToCode >> 63) != 0 ? rank : size_;
  }

 private:
  Bitmap present_;
  TrackedArray<Row> ranks_;
  Row size_ = 0;
};

/// Open addressing, with a slot for each distinct key: half of its hash, and the head of its chain.
class HashIndex final : public JoinIndex {
 public:
  HashIndex(const Input& input, std::optional<KeyPacker> packer)
      : JoinIndex(input),
        keys_(input.keys),
        nullSafe_(input.nullSafe),
        packer_(std::move(packer)),
        codes_(input.memory, packer_ ? keys_.numRows : 0),
        slots_(input.memory, std::bit_ceil((size_t{keys_.numRows} * 2) + 2)),
        shift_(64 - std::countr_zero(slots_.size())) {
    parallelForRows(input.threads, keys_.numRows, [&](Row first, Row count) {
      HashedRows rows;
      hashRows(slice(keys_, first, count), rows);
      if (packer_) std::copy_n(rows.codes.begin(), count, &codes_[first]);
      for (Row i = rows.size; i-- > 0;) insert(first + rows.rows[i], rows.hashes[rows.rows[i]]);
    });
  }

  void findFirst(const Batch& keys, Row* matches) const override {
    HashedRows pending;
    hashRows(keys, pending);
    std::fill_n(matches, keys.numRows, kNoRow);
    std::array<size_t, kVectorSize> positions;
    for (const Row row : pending.list()) positions[row] = pending.hashes[row] >> shift_;

    // Each round finds a candidate for every pending row, and then checks them all together.
    while (pending.size > 0) {
      std::array<Row, kVectorSize> candidates;
      Row numCandidates = 0;
      for (const Row row : pending.list()) {
        const uint64_t slot = seek(pending.hashes[row], positions[row]);
        pending.rows[numCandidates] = row;
        candidates[numCandidates] = headOf(slot);
        numCandidates += slot != 0 ? 1 : 0;
      }
      pending.size = numCandidates;

      std::array<uint8_t, kVectorSize> equal;
      check(keys, pending, {candidates.data(), numCandidates}, equal.data());
      pending.size = 0;
      for (Row i = 0; i < numCandidates; ++i) {
        const Row row = pending.rows[i];
        if (equal[i] != 0) {
          matches[row] = candidates[i];
        } else {
          positions[row] = after(positions[row]);
          pending.rows[pending.size++] = row;
        }
      }
    }
  }

 private:
  /// The rows of a batch whose keys can match, with the hash and the code of every row.
  struct HashedRows {
    std::span<const Row> list() const { return {rows.data(), size}; }

    std::array<Row, kVectorSize> rows;
    Row size = 0;
    Codes hashes;
    Codes codes;
  };

  static uint64_t makeSlot(uint64_t hash, Row head) { return (hash << 32) | (head + 1); }
  static Row headOf(uint64_t slot) { return static_cast<Row>(slot) - 1; }
  static bool mayHold(uint64_t slot, uint64_t hash) { return (slot ^ (hash << 32)) >> 32 == 0; }
  size_t after(size_t position) const { return (position + 1) & (slots_.size() - 1); }

  void hashRows(const Batch& keys, HashedRows& hashed) const {
    std::array<uint8_t, kVectorSize> canMatch;
    if (packer_) {
      packProbeKeys(*packer_, keys, hashed.codes);
      for (Row row = 0; row < keys.numRows; ++row) {
        hashed.hashes[row] = mixBits(hashed.codes[row]);
        canMatch[row] = hashed.codes[row] != packer_->numCodes() ? 1 : 0;
      }
    } else {
      hashKeys(keys.columns, keys.numRows, hashed.hashes.data());
      canMatch.fill(1);
      for (size_t key = 0; key < keys.columns.size(); ++key) {
        if (nullSafe_[key] || !keys.columns[key]->mayHaveNulls()) continue;
        for (Row row = 0; row < keys.numRows; ++row) {
          if (keys.columns[key]->isNull(row)) canMatch[row] = 0;
        }
      }
    }
    Row size = 0;
    for (Row row = 0; row < keys.numRows; ++row) {
      __builtin_prefetch(&slots_[hashed.hashes[row] >> shift_], 0, 2);
      hashed.rows[size] = row;
      size += canMatch[row];
    }
    hashed.size = size;
  }

  /// Moves to the next slot that is empty or may hold `hash`.
  uint64_t seek(uint64_t hash, size_t& position) const {
    while (slots_[position] != 0 && !mayHold(slots_[position], hash)) position = after(position);
    return slots_[position];
  }

  void check(const Batch& keys, const HashedRows& pending, std::span<const Row> candidates,
             uint8_t* __restrict equal) const {
    if (packer_) {
      for (size_t i = 0; i < candidates.size(); ++i) {
        equal[i] = codes_[candidates[i]] == pending.codes[pending.rows[i]] ? 1 : 0;
      }
      return;
    }
    std::fill_n(equal, candidates.size(), 1);
    for (size_t key = 0; key < keys.columns.size(); ++key) {
      matchKeys(*keys.columns[key], pending.list(), *keys_.columns[key], candidates, equal);
    }
  }

  bool haveEqualKeys(Row left, Row right) const {
    if (packer_) return codes_[left] == codes_[right];
    return std::ranges::all_of(keys_.columns, [&](const VectorPtr& key) {
      return compareKeys(*key, left, *key, right) == 0;
    });
  }

  void insert(Row row, uint64_t hash) {
    for (size_t position = hash >> shift_;; position = after(position)) {
      const std::atomic_ref place(slots_[position]);
      uint64_t slot = place.load(std::memory_order_acquire);
      while (slot == 0 || (mayHold(slot, hash) && haveEqualKeys(headOf(slot), row))) {
        if (place.compare_exchange_weak(slot, makeSlot(hash, row), std::memory_order_acq_rel)) {
          link(row, headOf(slot) + 1);
          return;
        }
      }
    }
  }

  Batch keys_;
  std::vector<uint8_t> nullSafe_;
  std::optional<KeyPacker> packer_;
  /// With a packer, the code of each build row.
  TrackedArray<uint64_t> codes_;
  TrackedArray<uint64_t> slots_;
  int shift_;
};

std::optional<KeyPacker> makePacker(const JoinIndex::Input& input) {
  std::vector<IntegerRange> ranges;
  for (size_t key = 0; key < input.ranges.size(); ++key) {
    // A packer takes NULL for a key that cannot match.
    const bool nullCanMatch = input.nullSafe[key] && input.keys.columns[key]->mayHaveNulls();
    if (!input.ranges[key] || nullCanMatch) return std::nullopt;
    ranges.push_back(*input.ranges[key]);
  }
  return KeyPacker::create(std::move(ranges));
}

}  // namespace

std::unique_ptr<JoinIndex> JoinIndex::build(const Input& input) {
  std::optional<KeyPacker> packer = makePacker(input);
  const uint64_t numRows = input.keys.numRows;
  if (packer && packer->numCodes() <= (2 * numRows) + (1 << 16)) {
    return std::make_unique<ArrayIndex<PlacesByCode>>(input, *std::move(packer));
  }
  // A bitmap and its ranks take 12 bytes for 64 codes. A hash table takes about 32 for a row.
  if (packer && packer->numCodes() <= (256 * numRows) + (1 << 21)) {
    return std::make_unique<ArrayIndex<PlacesByRank>>(input, *std::move(packer));
  }
  return std::make_unique<HashIndex>(input, std::move(packer));
}

}  // namespace cerium
