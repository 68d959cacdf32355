#include "execution/join/join_table.h"

#include "execution/join/key_packer.h"
#include "execution/join/runtime_filters.h"

namespace cerium {

JoinTable::JoinTable(const BaseJoinExec& join, const Attributes& columns,
                     std::vector<size_t> keyOrdinals, ThreadPool& threads, MemoryTrackerPtr memory)
    : RowCollector({.types = typesOf(columns), .memory = memory}),
      join_(&join),
      keyOrdinals_(std::move(keyOrdinals)),
      threads_(threads),
      wantsFilter_(keyOrdinals_.size()),
      filters_(keyOrdinals_.size()),
      matched_(std::move(memory)) {}

void JoinTable::finalize() {
  rows_ = takeAll(threads_);
  const Row numRows = rows_.numRows;
  JoinIndex::Input input{{.numRows = numRows}, join_->keys.nullSafe, {}, threads_, memory()};
  for (size_t key = 0; key < keyOrdinals_.size(); ++key) {
    const VectorPtr& column = rows_.columns[keyOrdinals_[key]];
    std::optional<IntegerRange> range;
    if (isIntegerKey(column->type())) range = findRange(*column, numRows, threads_);
    if (wantsFilter_[key]) {
      filters_[key] = makeRuntimeFilter(column, numRows, range, threads_, memory());
    }
    hasNullKey_ |= column->nulls() && std::memchr(column->nulls(), 1, numRows);
    input.keys.columns.push_back(column);
    input.ranges.push_back(range);
  }
  index_ = JoinIndex::build(input);
  if (tracksBuildMatches(join_->joinType, join_->buildSide)) matched_.resize(numRows);
}

}  // namespace cerium
