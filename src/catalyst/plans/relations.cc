#include "catalyst/plans/relations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/plans/range_size.h"
#include "vector/vector_builder.h"

namespace cerium {

PlanPtr MultiInstanceRelation::newInstance() const {
  return mapExpressions(
      [](const ExprPtr& column) { return column->to<AttributeReference>().newInstance(); });
}

LocalData makeLocalData(const Schema& schema, std::span<const std::vector<Value>> rows) {
  std::vector<Batch> batches;
  for (size_t first = 0; first < rows.size(); first += kVectorSize) {
    Batch& batch = batches.emplace_back();
    batch.numRows = std::min<size_t>(kVectorSize, rows.size() - first);
    for (size_t column = 0; column < schema.size(); ++column) {
      VectorBuilder builder(schema[column].type);
      for (const auto& row : rows.subspan(first, batch.numRows)) builder.appendValue(row[column]);
      batch.columns.push_back(builder.finish());
    }
  }
  return std::make_shared<const std::vector<Batch>>(std::move(batches));
}

int64_t countRows(const LocalData& data) {
  if (!data) return 0;
  int64_t rows = 0;
  for (const Batch& batch : *data) rows += batch.numRows;
  return rows;
}

std::string LocalRelation::argString() const {
  if (numRows() > 0) return formatList(columns);
  return columns.empty() ? "<empty>" : "<empty>, " + formatList(columns);
}

UInt128 Range::numElements() const { return rangeSize(start, end, step); }

std::optional<int64_t> Range::maxRows() const {
  if (numElements() > std::numeric_limits<int64_t>::max()) return std::nullopt;
  return static_cast<int64_t>(numElements());
}

std::string Range::argString() const {
  return fmt::format("({}, {}, step={}{})", start, end, step,
                     numSlices ? fmt::format(", splits=Some({})", *numSlices) : "");
}

std::string LogicalRelation::argString() const {
  std::vector<std::string> names;
  for (const AttributePtr& column : columns) names.push_back(column->toString());
  return fmt::format("{}[{}] {}", quoteNameParts(tableName), fmt::join(names, ","),
                     relation->formatName());
}

}  // namespace cerium
