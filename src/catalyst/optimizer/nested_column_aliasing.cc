#include <fmt/format.h>

#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/nested_pruning.h"

namespace cerium {
namespace {

/// The column that `s.a.b` takes its field from. Null for any other expression.
const AttributeReference* extractedColumn(const Expression& expression) {
  if (!expression.is<GetStructField, GetArrayStructFields>()) return nullptr;
  const Expression& child = *expression.children().front();
  return child.is<AttributeReference>() ? child.as<AttributeReference>() : extractedColumn(child);
}

const std::string& nameOfExtracted(const Expression& extraction) {
  const auto* field = extraction.as<GetStructField>();
  return field ? field->field().name : extraction.to<GetArrayStructFields>().field().name;
}

/// Names the extractions from those columns that two operators use in no other way.
class FieldAliases {
 public:
  FieldAliases(const LogicalPlan& upper, const LogicalPlan& lower) {
    for (const LogicalPlan* plan : {&upper, &lower}) {
      for (const ExprPtr& expression : plan->expressions()) collect(expression);
    }
    std::erase_if(aliases_, [&](const Ptr<Alias>& alias) {
      return usedWhole_.contains(extractedColumn(*alias->child)->exprId);
    });
  }

  bool empty() const { return aliases_.empty(); }

  /// `input`, with the aliases in place of each column that they take apart.
  PlanPtr extractAbove(const PlanPtr& input) const {
    Expressions list;
    bool extracts = false;
    for (const AttributePtr& column : input->output()) {
      const size_t before = list.size();
      for (const Ptr<Alias>& alias : aliases_) {
        if (extractedColumn(*alias->child)->exprId != column->exprId) continue;
        // Above an outer join, the column may be more nullable than it is here.
        list.push_back(substitute(alias, {{column->exprId, column}}));
        extracts = true;
      }
      if (list.size() == before) list.push_back(column);
    }
    return extracts ? PlanPtr(make<Project>(list, input)) : input;
  }

  ExprPtr replaceIn(const ExprPtr& expression) const {
    if (!extractedColumn(*expression)) {
      return expression->mapChildren([&](const ExprPtr& child) { return replaceIn(child); });
    }
    const Alias* alias = find(*expression);
    return alias ? alias->toAttribute()->withNullability(expression->nullable()) : expression;
  }

 private:
  const Alias* find(const Expression& extraction) const {
    const auto found = std::ranges::find_if(
        aliases_, [&](const Ptr<Alias>& alias) { return samePath(*alias->child, extraction); });
    return found == aliases_.end() ? nullptr : found->get();
  }

  static bool samePath(const Expression& left, const Expression& right) {
    if (left.is<AttributeReference>() && right.is<AttributeReference>()) {
      return left.to<AttributeReference>().exprId == right.to<AttributeReference>().exprId;
    }
    return extractedOrdinal(left) == extractedOrdinal(right) &&
           samePath(*left.children().front(), *right.children().front());
  }

  static std::optional<size_t> extractedOrdinal(const Expression& expression) {
    if (const auto* field = expression.as<GetStructField>()) return field->ordinal;
    if (const auto* fields = expression.as<GetArrayStructFields>()) return fields->ordinal;
    return std::nullopt;
  }

  void collect(const ExprPtr& expression) {
    if (const auto* column = expression->as<AttributeReference>()) {
      usedWhole_.insert(column);
    } else if (!extractedColumn(*expression)) {
      for (const ExprPtr& child : expression->children()) collect(child);
    } else if (find(*expression) == nullptr) {
      aliases_.push_back(
          make<Alias>(expression, fmt::format("_extract_{}", nameOfExtracted(*expression))));
    }
  }

  std::vector<Ptr<Alias>> aliases_;
  AttributeSet usedWhole_;
};

/// `upper` gives none of its input's columns but those that it names.
Rewrite extractBelow(const LogicalPlan& upper) {
  const LogicalPlan& lower = *upper.children().front();
  if (!lower.is<Join, Sort>()) return kNoChange;
  const FieldAliases aliases(upper, lower);
  if (aliases.empty()) return kNoChange;
  const auto replace = [&](const ExprPtr& expression) { return aliases.replaceIn(expression); };
  const PlanPtr rewritten =
      lower.mapChildren([&](const PlanPtr& input) { return aliases.extractAbove(input); })
          ->mapExpressions(replace);
  return upper.withChild(rewritten)->mapExpressions(replace);
}

}  // namespace

/// Takes the fields that are needed out of a struct before a join or a sort would copy it whole.
///
///   Project [s.a]               Project [_extract_a]
///   +- Sort [s.b]        =>     +- Sort [_extract_b]
///      +- Relation [s]             +- Project [s.a AS _extract_a, s.b AS _extract_b]
///                                     +- Relation [s]
Rule nestedColumnAliasing() {
  const Rule everywhere = Rule::topDown(
      "NestedColumnAliasing", [](const Project& project) { return extractBelow(project); },
      [](const Aggregate& aggregate) { return extractBelow(aggregate); });
  return Rule::wholePlan(everywhere.name(), [=](const LogicalPlan& plan) -> Rewrite {
    if (!plan.patterns().intersects(kPatternsOf<GetStructField> |
                                    kPatternsOf<GetArrayStructFields>)) {
      return kNoChange;
    }
    return everywhere.apply(PlanPtr(&plan));
  });
}

}  // namespace cerium
