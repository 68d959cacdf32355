#pragma once

#include "base/thread_pool.h"
#include "execution/operators/integer_keys.h"
#include "vector/value_filter.h"

namespace cerium {

/// A filter that passes the values of a flat column that is not nested: an exact bitmap if they are
/// integers within a modest range, and otherwise a Bloom filter.
std::shared_ptr<const ValueFilter> makeRuntimeFilter(const VectorPtr& column, Row numRows,
                                                     const std::optional<IntegerRange>& range,
                                                     ThreadPool& threads,
                                                     const MemoryTrackerPtr& memory);

/// The same, but it passes no other value.
std::shared_ptr<const ValueFilter> makeExactFilter(const VectorPtr& column, Row numRows,
                                                   const std::optional<IntegerRange>& range,
                                                   ThreadPool& threads,
                                                   const MemoryTrackerPtr& memory);

/// Which of these a filter is, for EXPLAIN ANALYZE.
std::string_view formOf(const ValueFilter& filter);

}  // namespace cerium
