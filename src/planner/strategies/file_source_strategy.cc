#include "catalyst/expressions/complex_type_extractors.h"
#include "planner/operators/scans.h"
#include "planner/strategies/bucket_pruning.h"
#include "planner/strategies/scan_operation.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kBucketing{"spark.sql.sources.bucketing.enabled"};

/// The columns whose values are the same for all rows of a file, or nearly so: see `readsRowIndex`.
AttributeSet fileConstantsOf(const LogicalRelation& table) {
  AttributeSet columns;
  for (const AttributePtr& column : table.columns) {
    if (table.relation->isPartitionColumn(column->name)) columns.insert(column);
  }
  if (table.hasMetadataColumn()) columns.insert(table.columns.back());
  return columns;
}

/// Whether it reads the one field of the metadata that changes from row to row.
bool readsRowIndex(const Expression& expression, ExprId metadata) {
  const auto isMetadata = [&](const Expression& each) {
    return each.is<AttributeReference>() && each.to<AttributeReference>().exprId == metadata;
  };
  if (const auto* field = expression.as<GetStructField>(); field && isMetadata(*field->child)) {
    return field->child->dataType().fields()[field->ordinal].name == "row_index";
  }
  return isMetadata(expression) ||
         std::ranges::any_of(expression.children(),
                             [&](const ExprPtr& child) { return readsRowIndex(*child, metadata); });
}

bool scanCanApply(const Expression& conjunct, const LogicalRelation& table) {
  if (!table.hasMetadataColumn() || !conjunct.references().contains(table.columns.back()))
    return true;
  return conjunct.references().subsetOf(fileConstantsOf(table)) &&
         !readsRowIndex(conjunct, table.columns.back()->exprId);
}

/// Takes out of `filters` those that are decided for a whole file.
Expressions takePartitionFilters(Expressions& filters, const AttributeSet& fileConstants) {
  Expressions ofPartitions;
  Expressions ofData;
  for (const ExprPtr& filter : filters) {
    const AttributeSet columns = filter->references();
    const bool isDecided = !columns.empty() && columns.subsetOf(fileConstants);
    (isDecided ? ofPartitions : ofData).push_back(filter);
  }
  filters = std::move(ofData);
  return ofPartitions;
}

SparkPlanPtr planScan(const LogicalRelation& table, ScanShape shape, bool usesBuckets) {
  const Expressions partitionFilters = takePartitionFilters(shape.filters, fileConstantsOf(table));
  std::optional<std::vector<int>> buckets;
  if (const std::optional<BucketSpec> spec = table.relation->bucketSpec(); spec && usesBuckets) {
    buckets = selectBuckets(*spec, shape.filters);
  }
  return make<FileSourceScanExec>(table.relation, shape.columns, shape.names,
                                  shape.numOutputColumns, shape.filters, table.tableName,
                                  partitionFilters, buckets, usesBuckets);
}

}  // namespace

/// Gives a scan of files the filter above it, and only the columns that are needed.
Strategy fileSourceStrategy(const SqlConf& conf) {
  const bool usesBuckets = conf.get(kBucketing);
  return scanStrategy<LogicalRelation>("FileSourceStrategy", scanCanApply,
                                       [=](const LogicalRelation& table, ScanShape shape) {
                                         return planScan(table, std::move(shape), usesBuckets);
                                       });
}

}  // namespace cerium
