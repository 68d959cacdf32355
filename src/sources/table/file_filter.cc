#include "sources/table/file_filter.h"

#include <cmath>

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/predicates.h"

namespace cerium {
namespace {

/// Empty unless it is a column, or a field of one.
NameParts pathOf(const Expression& expression) {
  if (const auto* column = expression.as<AttributeReference>()) return {column->name};
  const auto* access = expression.as<GetStructField>();
  NameParts path = access ? pathOf(*access->child) : NameParts();
  if (!path.empty()) path.push_back(access->field().name);
  return path;
}

/// A nested constant is left to the scan, since a filter may see only some of its fields.
const Value* constantOf(const FileFilter::Field& field, const FileFilter::Constants* constants) {
  if (constants == nullptr || field.path.size() > 1 || field.type.isNested()) return nullptr;
  const auto found = constants->find(field.path.front());
  return found == constants->end() ? nullptr : &found->second;
}

/// Whether a filter rejects every value in a range that has few enough to try.
bool rejectsAll(const ValueFilter& filter, const DataType& type, const ValueRange& range) {
  constexpr Int128 kMaxTried = 64;
  if (!range.bounds || range.bounds->min.type() != type) return false;
  const auto& [min, max] = *range.bounds;
  std::vector<Value> values = {min};
  if (min != max) {
    if (!type.isIntegral() && !type.is(TypeKind::kDate)) return false;
    if (max.asInt128() - min.asInt128() >= kMaxTried) return false;
    for (Int128 value = min.asInt128() + 1; value <= max.asInt128(); ++value) {
      values.push_back(Value::ofInteger(type, value));
    }
  }
  std::array<Row, kMaxTried> passed;
  return filter.select(*Vector::fromValues(type, values), Selection::all(values.size()),
                       passed.data()) == 0;
}

Expressions allFiltersOf(const ScanRequest& request) {
  Expressions filters = request.partitionFilters;
  filters.append_range(request.filters);
  return filters;
}

}  // namespace

ValueRange FieldSummary::range() const {
  ValueRange range{.mayHaveNulls = numNulls != 0,
                   .mayHaveValues = !numValues || numNulls != numValues};
  if (!lower || !upper || lower->isNull() || upper->isNull() || compare(*lower, *upper) > 0) {
    return range;
  }
  range.bounds = {*lower, *upper};
  if (upper->type().isFloatingPoint()) {
    // A writer that let a NaN in has compared the other values with it too.
    if (std::isnan(upper->asDouble())) {
      range.bounds.reset();
    } else if (numNans != 0) {
      range.bounds->max = Value::ofFloating(upper->type(), std::nan(""));
    }
  }
  return range;
}

struct FileFilter::Conjunct {
  ExprPtr condition;
  Attributes inputs;
  /// Made when a file first has constants for all the inputs.
  std::optional<RowFilter> filter;
};

struct FileFilter::RuntimeTest {
  size_t field;
  std::shared_ptr<const ValueFilter> filter;
  std::optional<ValueFilter::Bounds> bounds;
};

FileFilter::FileFilter(const Expressions& filters,
                       std::span<const ScanRequest::RuntimeFilter> runtimeFilters) {
  for (const ExprPtr& filter : filters) {
    for (const ExprPtr& conjunct : splitConjunctivePredicates(filter)) {
      const ExprPtr condition = bindFields(conjunct);
      conjuncts_.push_back({condition, condition->references().toVector()});
    }
  }
  for (const auto& [column, filter] : runtimeFilters) {
    runtimeTests_.push_back({addField({column->name}, column->type), filter, filter->bounds()});
  }
}

FileFilter::FileFilter(const ScanRequest& request)
    : FileFilter(allFiltersOf(request), request.runtimeFilters) {}

FileFilter::FileFilter(FileFilter&& other) noexcept = default;
FileFilter::~FileFilter() = default;

ExprPtr FileFilter::bindFields(const ExprPtr& condition) {
  NameParts path = pathOf(*condition);
  if (!path.empty()) return attributes_[addField(std::move(path), condition->dataType())];
  return condition->mapChildren([&](const ExprPtr& child) { return bindFields(child); });
}

size_t FileFilter::addField(NameParts path, const DataType& type) {
  const size_t place = std::ranges::find(fields_, path, &Field::path) - fields_.begin();
  if (place == fields_.size()) {
    attributes_.append_range(toAttributes(Schema{{path.back(), type}}));
    fields_.push_back({std::move(path), type});
  }
  return place;
}

Verdict FileFilter::evaluate(Conjunct& conjunct, const Constants* constants) const try {
  Batch row{.numRows = 1};
  for (const AttributePtr& input : conjunct.inputs) {
    const Value* value = constantOf(fields_[*ordinalOf(input->exprId, attributes_)], constants);
    if (value == nullptr) return Verdict::kUnknown;
    row.columns.push_back(
        Vector::makeConstant(value->isNull() ? Value::null(input->type) : *value, 1));
  }
  if (!conjunct.filter) conjunct.filter.emplace(conjunct.condition, conjunct.inputs);
  return conjunct.filter->select(row, Selection::all(1)).empty() ? Verdict::kNoRowPasses
                                                                 : Verdict::kAllRowsPass;
} catch (const Error&) {
  return Verdict::kUnknown;
}

Verdict FileFilter::judge(const Constants* constants, RangeOf rangeOf) {
  std::vector<std::optional<ValueRange>> known(fields_.size());
  const auto rangeAt = [&](size_t field) -> const ValueRange& {
    if (!known[field]) {
      const Value* constant = constantOf(fields_[field], constants);
      known[field] = constant ? ValueRange::of(*constant) : rangeOf(field);
    }
    return *known[field];
  };
  Verdict result = Verdict::kAllRowsPass;
  for (Conjunct& conjunct : conjuncts_) {
    Verdict verdict = cerium::judge(*conjunct.condition, [&](const AttributeReference& field) {
      return rangeAt(*ordinalOf(field.exprId, attributes_));
    });
    if (verdict == Verdict::kUnknown) verdict = evaluate(conjunct, constants);
    if (verdict == Verdict::kNoRowPasses) return verdict;
    result = std::min(result, verdict);
  }
  for (const auto& [field, filter, bounds] : runtimeTests_) {
    if (cerium::judge(bounds, rangeAt(field)) == Verdict::kNoRowPasses ||
        rejectsAll(*filter, fields_[field].type, rangeAt(field))) {
      return Verdict::kNoRowPasses;
    }
  }
  return result;
}

}  // namespace cerium
