#pragma once

#include "base/memory.h"

namespace cerium {

/// While it lives, names the query that this thread works for. Kernels know no operator, so the
/// strings that they make are charged through this.
class AmbientMemory {
 public:
  explicit AmbientMemory(MemoryTrackerPtr tracker);
  AmbientMemory(const AmbientMemory&) = delete;
  AmbientMemory& operator=(const AmbientMemory&) = delete;
  ~AmbientMemory();

  /// Null outside a query.
  static MemoryTrackerPtr tracker();

 private:
  MemoryTrackerPtr tracker_;
  const AmbientMemory* outer_;
};

}  // namespace cerium
