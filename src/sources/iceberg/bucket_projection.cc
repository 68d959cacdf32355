#include "sources/iceberg/bucket_projection.h"

#include <set>

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"

namespace cerium::iceberg {
namespace {

/// Null unless it is a column, or a field of one.
const NestedField* fieldReadBy(const Expression& expression, const Schema& schema) {
  if (const auto* column = expression.as<AttributeReference>()) {
    return findByName(schema.columns, column->name);
  }
  const auto* access = expression.as<GetStructField>();
  const NestedField* parent = access ? fieldReadBy(*access->child, schema) : nullptr;
  return parent ? findByName(parent->type.fields, access->field().name) : nullptr;
}

/// Nothing unless the filter's bounds leave few enough to try.
std::optional<std::vector<Value>> valuesThatPass(const ValueFilter& filter, const DataType& type) {
  const std::optional<ValueFilter::Bounds> bounds = filter.bounds();
  if (!bounds || bounds->min.type() != type || bounds->min.isNull()) return std::nullopt;
  if (bounds->min == bounds->max) return std::vector{bounds->min};
  if (!type.isIntegral() && !type.is(TypeKind::kDate)) return std::nullopt;
  if (bounds->max.asInt128() - bounds->min.asInt128() >= kVectorSize) return std::nullopt;
  std::vector<Value> tried;
  for (Int128 value = bounds->min.asInt128(); value <= bounds->max.asInt128(); ++value) {
    tried.push_back(Value::ofInteger(type, value));
  }
  std::vector<Row> rows(tried.size());
  rows.resize(
      filter.select(*Vector::fromValues(type, tried), Selection::all(tried.size()), rows.data()));
  std::vector<Value> passed;
  for (const Row row : rows) passed.push_back(tried[row]);
  return passed;
}

bool isBucket(const PartitionField& field) { return field.transform.is(Transform::Kind::kBucket); }

}  // namespace

BucketProjection::BucketProjection(const Schema& schema, const PartitionSpec& spec,
                                   const Expressions& filters,
                                   std::span<const ScanRequest::RuntimeFilter> runtimeFilters)
    : schema_(schema), spec_(spec) {
  if (std::ranges::none_of(spec.fields, isBucket)) return;
  for (const PartitionField& field : spec.fields) {
    partitionColumns_.append_range(toAttributes(cerium::Schema{{field.name, kIntegerType}}));
  }
  Expressions conjuncts;
  for (const ExprPtr& filter : filters) conjuncts.push_back(project(*filter));
  for (const ScanRequest::RuntimeFilter& filter : runtimeFilters)
    conjuncts.push_back(project(filter));
  std::erase(conjuncts, nullptr);
  condition_ = conjunction(std::move(conjuncts));
}

bool BucketProjection::mayMatch(absl::FunctionRef<ValueRange(size_t)> rangeOf) const {
  return !condition_ || judge(*condition_, [&](const AttributeReference& column) {
                          return rangeOf(*ordinalOf(column.exprId, partitionColumns_));
                        }) != Verdict::kNoRowPasses;
}

ExprPtr BucketProjection::project(const Expression& condition) const {
  if (condition.is<And, Or>()) {
    Expressions operands;
    for (const ExprPtr& operand : condition.children()) operands.push_back(project(*operand));
    const bool hasOpenOperand = std::erase(operands, nullptr) > 0;
    if (condition.is<And>()) return conjunction(std::move(operands));
    return hasOpenOperand ? nullptr : disjunction(std::move(operands));
  }
  const auto* comparison = condition.as<BinaryComparison>();
  const bool isEquality = comparison && (comparison->op == ComparisonOp::kEqual ||
                                         comparison->op == ComparisonOp::kEqualNullSafe);
  if (!isEquality && !condition.is<In>()) return nullptr;

  Expressions operands(condition.children().begin(), condition.children().end());
  if (isEquality && operands.front()->is<Literal>()) std::ranges::reverse(operands);
  std::vector<Value> values;
  for (const ExprPtr& operand : std::span(operands).subspan(1)) {
    const auto* constant = operand->as<Literal>();
    if (constant == nullptr || constant->value.isNull()) return nullptr;
    values.push_back(constant->value);
  }
  return projectMembership(fieldReadBy(*operands.front(), schema_), values);
}

ExprPtr BucketProjection::project(const ScanRequest::RuntimeFilter& filter) const {
  const auto values = valuesThatPass(*filter.filter, filter.column->type);
  return values ? projectMembership(fieldReadBy(*filter.column, schema_), *values) : nullptr;
}

ExprPtr BucketProjection::projectMembership(const NestedField* source,
                                            std::span<const Value> values) const {
  Expressions conjuncts;
  for (size_t i = 0; source != nullptr && i < spec_.fields.size(); ++i) {
    const PartitionField& field = spec_.fields[i];
    if (field.sourceId != source->id || !isBucket(field) ||
        !field.transform.canTransform(source->type))
      continue;
    std::set<int64_t> buckets;
    for (const Value& value : values) {
      // What the column cannot hold equals none of its values.
      const std::optional<Value> held = fromSparkValue(source->type, value);
      if (held) buckets.insert(field.transform.apply(source->type, *held).asInt64());
    }
    Expressions list;
    for (const int64_t bucket : buckets)
      list.push_back(literal(Value::ofInteger(kIntegerType, bucket)));
    conjuncts.push_back(list.empty() ? booleanLiteral(false)
                                     : ExprPtr(make<In>(partitionColumns_[i], std::move(list))));
  }
  return conjunction(std::move(conjuncts));
}

}  // namespace cerium::iceberg
