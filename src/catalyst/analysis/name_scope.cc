#include "catalyst/analysis/name_scope.h"

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/data_frame_errors.h"
#include "catalyst/analysis/duplicate_columns.h"
#include "catalyst/analysis/extract_value.h"
#include "catalyst/analysis/hidden_output.h"
#include "catalyst/catalog/metadata_columns.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/lateral_column_alias_reference.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

/// The output of `plan`, without hidden columns that were brought up through it for a later use.
Expressions columnsAsWritten(const PlanPtr& plan) {
  Attributes columns = plan->output();
  if (!plan->is<Project>()) {
    const AttributeSet hidden(hiddenOutput(*plan));
    std::erase_if(columns, [&](const AttributePtr& column) { return hidden.contains(column); });
  }
  return toExpressions(columns);
}

ExprPtr namedByLastPart(const ExprPtr& entry, const ExprPtr& bound) {
  const auto* name = entry->as<UnresolvedAttribute>();
  if (name == nullptr || bound == entry || bound->is<AttributeReference>()) return bound;
  // A function that needs no parentheses is named as its call is.
  if (name->nameParts.size() == 1 && !bound->is<LateralColumnAliasReference>()) return bound;
  return makeAt<Alias>(entry->origin(), bound, name->nameParts.back());
}

}  // namespace

ExprPtr NameScope::resolve(const NameParts& name) const {
  buildIndexes();
  // The longest qualifier wins: `a.b` is column b of table a before it is field b of column a.
  for (size_t length = name.size(); length-- > 0;) {
    AttributeSet columns = candidates(visible_, name, length);
    if (columns.empty()) {
      // Of the hidden columns, only those of metadata need no qualifier.
      for (const AttributePtr& column : candidates(hidden_, name, length)) {
        const auto isMetadataOf = [&](const PlanPtr& input) {
          return isMetadataColumn(*column, *input);
        };
        if (length > 0 || std::ranges::any_of(inputs_, isMetadataOf)) columns.insert(column);
      }
    }
    if (columns.empty()) continue;

    try {
      if (columns.size() > 1) throw errors::ambiguousReference(name, columns.toVector());
      return extractFields((*columns.begin())->withName(name[length]),
                           std::span(name).subspan(length + 1), resolver_);
    } catch (const Error&) {
      if (onAmbiguity_ == OnAmbiguity::kRaise) throw;
      return nullptr;
    }
  }
  return nullptr;
}

ExprPtr NameScope::resolve(const UnresolvedAttribute& name) const {
  if (!name.origin().planId) return resolve(name.nameParts);
  const DataFrameSearch found = search(name);
  if (found.isAmbiguous()) throw errors::ambiguousColumnReference(name);
  return found.matches().empty() ? nullptr : found.matches().front().front();
}

DataFrameSearch NameScope::search(const UnresolvedAttribute& name) const {
  return {inputs_, name.origin().planId.value(), [&](const PlanPtr& dataFrame) {
            const ExprPtr value =
                NameScope({&dataFrame, 1}, resolver_, onAmbiguity_).resolve(name.nameParts);
            return value ? std::optional(Expressions{value}) : std::nullopt;
          }};
}

Expressions NameScope::expandDataFrameStar(const Star& star) const {
  const DataFrameSearch found(inputs_, star.origin().planId.value(), columnsAsWritten);
  if (found.isAmbiguous()) throw errors::ambiguousColumnReference(star);
  if (found.matches().empty()) throw errors::cannotResolveDataFrameColumn(star);
  return found.matches().front();
}

Expressions NameScope::expandStar(const NameParts& target) const {
  Expressions columns;
  const auto append = [&](const Attributes& candidates) {
    for (const AttributePtr& column : candidates) {
      if (endsWith(column->qualifier, target)) columns.push_back(column);
    }
  };
  for (const PlanPtr& input : inputs_) {
    Attributes hidden = target.empty() ? Attributes() : hiddenOutput(*input);
    std::erase_if(hidden, [&](const AttributePtr& column) {
      return isMetadataColumn(*column, *input) || ordinalOf(column->exprId, input->output());
    });
    append(hidden);
    append(input->output());
  }
  if (!columns.empty() || target.empty()) return columns;
  const ExprPtr value = resolve(target);
  if (!value || !value->resolved()) return {};
  if (!value->dataType().is(TypeKind::kStruct)) throw errors::starOnNonStruct(*value);
  return fieldsOf(value);
}

void NameScope::buildIndexes() const {
  if (std::exchange(indexed_, true)) return;
  const auto add = [&](Index& index, const Attributes& columns) {
    for (const AttributePtr& each : columns) index[resolver_.keyOf(each->name)].push_back(each);
  };
  for (const PlanPtr& input : inputs_) {
    add(visible_, input->output());
    add(hidden_, hiddenOutput(*input));
  }
}

AttributeSet NameScope::candidates(const Index& index, const NameParts& name, size_t length) const {
  AttributeSet columns;
  const auto entry = index.find(resolver_.keyOf(name[length]));
  if (entry == index.end()) return columns;
  for (const AttributePtr& column : entry->second) {
    if (endsWith(column->qualifier, std::span(name).first(length))) columns.insert(column);
  }
  for (const PlanPtr& input : inputs_) {
    if (columns.size() < 2) break;
    AttributeSet originals = columns - duplicateColumns(*input);
    if (!originals.empty()) columns = std::move(originals);
  }
  return columns;
}

bool NameScope::endsWith(const NameParts& qualifier, std::span<const std::string> suffix) const {
  return suffix.size() <= qualifier.size() &&
         std::ranges::equal(std::span(qualifier).last(suffix.size()), suffix, resolver_);
}

ExprPtr bindEachName(const ExprPtr& expression,
                     absl::FunctionRef<ExprPtr(const UnresolvedAttribute&)> lookUp) {
  if (expression->resolved()) return expression;
  return expression->transformUp([&](const UnresolvedAttribute& name) -> Rewrite {
    const ExprPtr bound = lookUp(name);
    if (!bound) return kNoChange;
    return bound->withOrigin(name.origin());
  });
}

ExprPtr bindNames(const ExprPtr& expression, NameLookUp lookUp) {
  return bindEachName(expression, [&](const UnresolvedAttribute& name) {
    return name.origin().planId ? nullptr : lookUp(name.nameParts);
  });
}

ExprPtr bindNames(const ExprPtr& expression, const NameScope& scope) {
  return bindEachName(expression,
                      [&](const UnresolvedAttribute& name) { return scope.resolve(name); });
}

ExprPtr bindSelectEntry(const ExprPtr& entry, NameLookUp lookUp) {
  return namedByLastPart(entry, bindNames(entry, lookUp));
}

ExprPtr bindSelectEntry(const ExprPtr& entry, const NameScope& scope) {
  return namedByLastPart(entry, bindNames(entry, scope));
}

void checkDataFrameIsBelow(const UnresolvedAttribute& name, const LogicalPlan& plan) {
  const std::optional<int64_t>& planId = name.origin().planId;
  if (planId && !containsDataFrame(sidesOf(plan), *planId)) {
    throw errors::cannotResolveDataFrameColumn(name);
  }
}

bool hasMisfitSubscript(const Expression& expression, const NameScope& scope,
                        const AnalysisContext& context) {
  return expression.exists<UnresolvedExtractValue>([&](const UnresolvedExtractValue& subscript) {
    const ExprPtr bound = bindNames(subscript.child, scope);
    if (bound == subscript.child || !bound->resolved()) return false;
    try {
      context.resolveExpression(bindNames(&subscript, scope));
      return false;
    } catch (const Error& error) {
      return error.kind() == ErrorKind::kAnalysis;
    }
  });
}

Expressions fieldsOf(const ExprPtr& value) {
  Expressions fields;
  for (const StructField& field : value->dataType().fields()) {
    fields.push_back(make<Alias>(make<GetStructField>(value, fields.size()), field.name));
  }
  return fields;
}

ExprPtr wrapOuterReferences(const ExprPtr& expression) {
  return expression->transformUp(
      [](const AttributeReference& column) -> Rewrite { return outerReferenceTo(column); });
}

Attributes inputOf(const LogicalPlan& plan) {
  Attributes columns;
  for (const PlanPtr& child : plan.children()) {
    columns.insert(columns.end(), child->output().begin(), child->output().end());
  }
  return columns;
}

}  // namespace cerium
