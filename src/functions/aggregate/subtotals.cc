#include "functions/aggregate/subtotals.h"

#include "functions/adapter/simd.h"

namespace cerium {
namespace {

constexpr Row kLanes = 4;

// A slot holds a count in its top 12 bits, and below it a sum of values that a bias made positive.
constexpr int kCountShift = 52;
constexpr int64_t kBias = int64_t{1} << 40;
constexpr Row kMaxRows = 2048;
static_assert(2 * kBias * kMaxRows == int64_t{1} << kCountShift);

/// Calls `report(group, total)` with the sum of `term(row)` over each group's rows.
template <class Term, class Report>
void addByGroup(const UpdateBatch& batch, size_t numGroups, Term term, Report report) {
  std::array<std::array<uint64_t, Subtotals::kMaxGroups>, kLanes> slots;
  for (auto& lane : slots) std::fill_n(lane.begin(), numGroups, 0);
  const GroupId* groups = batch.groups;
  const size_t size = batch.size;
  size_t row = 0;
  for (; row + kLanes <= size; row += kLanes) {
#pragma clang loop unroll(full)
    for (Row lane = 0; lane < kLanes; ++lane) slots[lane][groups[row + lane]] += term(row + lane);
  }
  for (; row < size; ++row) slots[0][groups[row]] += term(row);
  for (size_t group = 0; group < numGroups; ++group) {
    uint64_t total = 0;
    for (const auto& lane : slots) total += lane[group];
    report(group, total);
  }
}

/// The sum of the values, if all are smaller than the bias.
template <class T>
std::optional<int64_t> sumIfSmall(const T* values, Row size) {
  const auto [sum, bits] = runVectorized([=] {
    uint64_t sum = 0;
    uint64_t bits = 0;
    for (Row row = 0; row < size; ++row) {
      sum += static_cast<uint64_t>(values[row]);
      bits |= static_cast<uint64_t>(values[row]) + kBias;
    }
    return std::pair(sum, bits);
  });
  if (bits >= 2 * kBias) return std::nullopt;
  return static_cast<int64_t>(sum);
}

}  // namespace

bool Subtotals::start(const UpdateBatch& batch, size_t numGroups) {
  numGroups_ = batch.groups == nullptr ? 1 : numGroups;
  return numGroups_ <= kMaxGroups;
}

template <class T>
bool Subtotals::sum(const T* values, const UpdateBatch& batch) {
  const std::optional<int64_t> total = sumIfSmall(values, batch.size);
  if (!total) return false;
  if (numGroups_ == 1) {
    results_[0] = {*total, batch.size};
    return true;
  }
  addByGroup(
      batch, numGroups_,
      [=](size_t row) { return int64_t{values[row]} + kBias + (uint64_t{1} << kCountShift); },
      [&](size_t group, uint64_t packed) {
        const auto count = static_cast<int64_t>(packed >> kCountShift);
        const auto biased = static_cast<int64_t>(packed % (uint64_t{1} << kCountShift));
        results_[group] = {biased - (count * kBias), count};
      });
  return true;
}

bool Subtotals::sum(const UpdateBatch& batch, size_t numGroups) {
  if (!start(batch, numGroups) || batch.size > kMaxRows || !canRunVectorized()) return false;
  const Vector& values = *batch.arguments.front();
  if (values.storage() == Storage::kInt64) return sum(values.values<int64_t>(), batch);
  return values.storage() == Storage::kInt32 && sum(values.values<int32_t>(), batch);
}

bool Subtotals::count(const UpdateBatch& batch, size_t numGroups) {
  if (!start(batch, numGroups)) return false;
  if (numGroups_ == 1) {
    results_[0] = {0, batch.size};
    return true;
  }
  addByGroup(
      batch, numGroups_, [](size_t) { return 1; },
      [&](size_t group, uint64_t count) { results_[group] = {0, static_cast<int64_t>(count)}; });
  return true;
}

}  // namespace cerium
