#include "sources/constant_column_statistics.h"

#include <absl/container/flat_hash_set.h>

#include "vector/vector_builder.h"

namespace cerium {

ConstantColumnStatistics::ConstantColumnStatistics(const DataType& type, std::vector<Run> runs,
                                                   Row sampleSize) {
  std::erase_if(runs, [](const Run& run) { return run.numRows <= 0; });
  if (runs.empty()) return;
  double numRows = 0;
  for (const Run& run : runs) numRows += run.numRows;
  summarize(runs, numRows);

  VectorBuilder values(type);
  auto run = runs.begin();
  for (double end = run->numRows; values.size() < sampleSize;) {
    while (end <= (values.size() + 0.5) * numRows / sampleSize) end += (++run)->numRows;
    values.appendValue(*run->value);
  }
  sample_ = values.finish();
}

void ConstantColumnStatistics::summarize(std::span<const Run> runs, double numRows) {
  absl::flat_hash_set<uint64_t> distinct;
  double numNulls = 0;
  double totalLength = 0;
  for (const auto& [value, count] : runs) {
    if (value->isNull()) {
      numNulls += count;
      continue;
    }
    if (!distinct.insert(value->hash()).second) continue;
    if (!stat_.min || compare(*value, *stat_.min) < 0) stat_.min = *value;
    if (!stat_.max || compare(*value, *stat_.max) > 0) stat_.max = *value;
    if (value->type().storage() == Storage::kString) {
      totalLength += static_cast<double>(value->asBytes().size());
    }
  }
  stat_.distinctCount = distinct.size();
  stat_.nullFraction = numNulls / numRows;
  if (totalLength > 0) stat_.averageLength = totalLength / *stat_.distinctCount;
}

}  // namespace cerium
