#include "execution/join/join_layout.h"

#include "vector/copy.h"

namespace cerium {
namespace {

/// Wide values stay in the table, which serves as their dictionary. That defers the copy until an
/// operator needs it, and lets a grouping above work on the table's row numbers.
VectorPtr takeFromTable(const VectorPtr& column, std::span<const Row> rows) {
  if (column->storage() != Storage::kString && !column->type().isNested()) {
    return gather(column, rows);
  }
  const MutableVectorPtr result = Vector::makeDictionary(column, rows.size());
  std::ranges::copy(rows, result->mutableIndices());
  return result;
}

}  // namespace

JoinLayout::JoinLayout(const Attributes& output, const Attributes& streamed,
                       const Attributes& build) {
  AttributeMap<std::pair<Source, size_t>> places;
  for (size_t i = 0; i < build.size(); ++i) places[build[i]->exprId] = {Source::kBuild, i};
  for (size_t i = 0; i < streamed.size(); ++i) places[streamed[i]->exprId] = {Source::kStreamed, i};
  for (const AttributePtr& column : output) {
    const auto [source, ordinal] =
        places.try_emplace(column->exprId, Source::kExists, 0).first->second;
    columns_.push_back({source, ordinal, column->type});
  }
}

Batch JoinLayout::assemble(const Side& streamed, const Side& build, const VectorPtr& exists) const {
  Batch output{.numRows = static_cast<Row>(std::max(streamed.rows.size(), build.rows.size()))};
  if (output.numRows == 0) return output;
  output.columns.reserve(columns_.size());
  for (const Column& column : columns_) {
    const Side& side = column.source == Source::kBuild ? build : streamed;
    if (column.source == Source::kExists) {
      output.columns.push_back(exists);
    } else if (side.batch == nullptr) {
      output.columns.push_back(Vector::makeConstant(Value::null(column.type), output.numRows));
    } else if (const VectorPtr& values = side.batch->columns[column.ordinal]; side.isWhole) {
      output.columns.push_back(values);
    } else {
      output.columns.push_back(column.source == Source::kBuild ? takeFromTable(values, side.rows)
                                                               : gather(values, side.rows));
    }
  }
  return output;
}

}  // namespace cerium
