#pragma once

#include <span>
#include <vector>

#include "catalyst/expressions/attribute_set.h"
#include "vector/batch.h"

namespace cerium {

/// Says where each column of a joined batch comes from, and puts such batches together.
class JoinLayout {
 public:
  /// A column that neither side has is the one that an existence join adds.
  JoinLayout(const Attributes& output, const Attributes& streamed, const Attributes& build);

  /// Some rows of one side.
  struct Side {
    /// Null if the side is absent, and its columns are NULL.
    const Batch* batch = nullptr;
    std::span<const Row> rows;
    /// Whether `rows` is all of the batch's, in order.
    bool isWhole = false;
  };

  Batch assemble(const Side& streamed, const Side& build, const VectorPtr& exists = nullptr) const;

 private:
  enum class Source : uint8_t { kStreamed, kBuild, kExists };

  struct Column {
    Source source;
    size_t ordinal;
    DataType type;
  };

  std::vector<Column> columns_;
};

}  // namespace cerium
