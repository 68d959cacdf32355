#include "catalyst/analysis/nearest_names.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <numeric>

namespace cerium {
namespace {

constexpr size_t kMaxSuggestions = 5;
/// Bounds the quadratic work on a very long name.
constexpr size_t kMaxCompared = 128;

/// Levenshtein's distance, ignoring case.
size_t editDistance(std::string_view from, std::string_view to) {
  from = from.substr(0, kMaxCompared);
  to = to.substr(0, kMaxCompared);
  std::vector<size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const bool differs = absl::ascii_tolower(letter) != absl::ascii_tolower(to[i - 1]);
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + differs}));
    }
  }
  return row.back();
}

std::string_view lastParts(std::string_view name, ptrdiff_t numDots) {
  while (std::ranges::count(name, '.') > numDots) name.remove_prefix(name.find('.') + 1);
  return name;
}

}  // namespace

std::vector<std::string> nearestNames(std::string_view name, std::vector<std::string> candidates) {
  const ptrdiff_t numDots = std::ranges::count(name, '.');
  std::vector<std::pair<size_t, std::string>> ranked;
  for (std::string& candidate : candidates) {
    const size_t distance = editDistance(name, lastParts(candidate, numDots));
    ranked.emplace_back(distance, std::move(candidate));
  }
  std::ranges::sort(ranked);
  std::vector<std::string> nearest;
  for (auto& [distance, candidate] : ranked) {
    if (nearest.size() == kMaxSuggestions) break;
    if (nearest.empty() || nearest.back() != candidate) nearest.push_back(std::move(candidate));
  }
  return nearest;
}

}  // namespace cerium
