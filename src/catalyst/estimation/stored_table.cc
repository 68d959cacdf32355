#include "catalyst/estimation/stored_table.h"

#include "catalyst/plans/in_memory_relation.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {

std::optional<StoredTable> StoredTable::of(const LogicalPlan& plan) {
  if (const auto* table = plan.as<SourceRelation>()) {
    return StoredTable(plan, &table->source(), nullptr);
  }
  const auto* cached = plan.as<InMemoryRelation>();
  if (cached == nullptr) return std::nullopt;
  if (CachedRowsPtr rows = cached->cache->rows())
    return StoredTable(plan, nullptr, std::move(rows));
  // Until a cached table is built, its files speak for it.
  const auto* table = cached->cache->optimizedPlan()->as<SourceRelation>();
  if (table == nullptr || table->columns.size() != table->source().schema().size())
    return std::nullopt;
  return StoredTable(plan, &table->source(), nullptr);
}

std::optional<size_t> StoredTable::placeInTable(size_t column) const {
  const Schema& schema = files_->schema();
  if (const auto* scan = plan_->as<DataSourceV2ScanRelation>()) {
    column =
        std::ranges::find(schema, scan->columnNames[column], &StructField::name) - schema.begin();
  }
  return column < schema.size() ? std::optional(column) : std::nullopt;
}

std::optional<double> StoredTable::rowCount() const {
  return files_ ? files_->rowCount() : static_cast<double>(rows_->rowCount());
}

double StoredTable::estimateRowCount() const {
  constexpr double kAssumedBytesPerRow = 50;
  const std::optional<double> known = rowCount();
  return known ? *known : files_->sizeInBytes() / kAssumedBytesPerRow;
}

ColumnStat StoredTable::columnStat(size_t column) const {
  if (files_ == nullptr) return rows_->columnStat(column);
  const std::optional<size_t> place = placeInTable(column);
  return place ? files_->columnStat(*place) : ColumnStat();
}

VectorPtr StoredTable::sample(const AttributeReference& column) const {
  const std::optional<size_t> ordinal = ordinalOf(column.exprId, plan_->output());
  if (!ordinal) return nullptr;
  if (files_ == nullptr) return rows_->sample(*ordinal);
  const std::optional<size_t> place = placeInTable(*ordinal);
  return place ? files_->sample(*place) : nullptr;
}

}  // namespace cerium
