#include "execution/lowering/lower_partitions.h"
#include "execution/merge_join/merge_join.h"

namespace cerium {

/// Both sides are collected in their sorted partitions, and each pair of those is a morsel.
Stream lowerMergeJoin(PipelineBuilder& builder, const SortMergeJoinExec& join,
                      const Demand& demand) {
  const QueryContext& context = builder.context();
  MergeJoinSpec spec{
      .join = &join, .output = demand.select(join.output()), .memory = context.newTracker(join)};
  AttributeSet needed(spec.output);
  if (join.condition) needed.insertAll(join.condition->references());

  Stream left = builder.lower(*join.left, {.partitions = true});
  Stream right = builder.lower(*join.right, {.partitions = true});
  // They differ only if a side is an empty leaf, which has no partitions.
  const size_t numPartitions = std::max(left.numPartitions.value(), right.numPartitions.value());

  Dependencies collected;
  const auto collect = [&](Stream& stream, const Expressions& keys) {
    MergeJoinInput input;
    ColumnList columns(needed.filter(stream.columns));
    for (const ExprPtr& key : keys) input.keys.push_back(columns.add(key));
    builder.project(stream, columns.projectList());
    input.columns = stream.columns;
    input.rows = newPartitionSink(stream, numPartitions, spec.memory);
    collected.append_range(stream.drainInto(input.rows));
    return input;
  };
  spec.left = collect(left, join.keys.left);
  spec.right = collect(right, join.keys.right);
  return newPartitionedStream(
      builder, spec.output, numPartitions,
      [spec, &context](size_t partition) { return mergePartitions(spec, partition, context); },
      collected);
}

}  // namespace cerium
