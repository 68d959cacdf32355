// OVER, and the WINDOW clause.

#include <absl/container/flat_hash_map.h>

#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// A sign is a call that is not resolved yet, and so not foldable.
bool isConstantOffset(const Expression& offset) {
  const auto* sign = offset.as<UnresolvedFunction>();
  if (sign == nullptr || sign->arguments.size() != 1) return offset.foldable();
  const std::string& name = sign->nameParts.front();
  return (name == "$unary_minus" || name == "positive") && isConstantOffset(*sign->arguments[0]);
}

}  // namespace

ExprPtr AstBuilder::parseOver(uint32_t start, ExprPtr function) {
  // With nothing after it that could be a window, the word is an alias.
  if (atBoundary(1) || at("FROM", 1) || !accept("OVER")) return function;
  if (std::optional<std::string> name = acceptWindowReference()) {
    return makeAt<UnresolvedWindowExpression>(since(start), std::move(function), *std::move(name));
  }
  const Ptr<WindowSpecDefinition> window = parseWindowDefinition();
  return makeAt<WindowExpression>(since(start), std::move(function), window);
}

/// A definition may be the name of another, which is written out in the same clause.
PlanPtr AstBuilder::parseWindowClause(PlanPtr query) {
  const uint32_t start = mark();
  if (!accept("WINDOW")) return query;
  std::vector<WithWindowDefinition::Definition> definitions;
  std::vector<std::optional<std::string>> references;
  absl::flat_hash_map<std::string, Ptr<WindowSpecDefinition>> written;
  do {
    const Origin place = here();
    std::string name = parseName("the name of a window");
    expect("AS");
    references.push_back(acceptWindowReference());
    const Ptr<WindowSpecDefinition> spec = references.back() ? nullptr : parseWindowDefinition();
    if (!written.emplace(name, spec).second) throw errors::repeatedWindowDefinition(name).at(place);
    definitions.push_back({.name = std::move(name), .spec = spec});
  } while (accept(","));

  for (size_t i = 0; i < definitions.size(); ++i) {
    const std::optional<std::string>& name = references[i];
    if (!name) continue;
    const auto found = written.find(*name);
    if (found == written.end()) throw errors::unresolvedWindowReference(*name).at(since(start));
    if (!found->second) throw errors::indirectWindowReference(*name).at(since(start));
    definitions[i].spec = found->second;
  }
  return makeAt<WithWindowDefinition>(since(start), std::move(definitions), std::move(query));
}

std::optional<std::string> AstBuilder::acceptWindowReference() {
  if (atName()) return parseName();
  if (!atName(1) || !at(")", 2) || !accept("(")) return std::nullopt;
  std::string name = parseName();
  expect(")");
  return name;
}

Ptr<WindowSpecDefinition> AstBuilder::parseWindowDefinition() {
  const uint32_t start = mark();
  expect("(");
  Expressions partitioning;
  SortOrders order;
  if (acceptSequence({"CLUSTER", "BY"})) {
    partitioning = parseExpressionList();
  } else {
    if (acceptAny({"PARTITION", "DISTRIBUTE"})) {
      expect("BY");
      partitioning = parseExpressionList();
    }
    if (acceptAny({"ORDER", "SORT"})) {
      expect("BY");
      order = parseSortItems();
    }
  }
  const Ptr<SpecifiedWindowFrame> frame = acceptWindowFrame();
  expect(")");
  return makeAt<WindowSpecDefinition>(since(start), std::move(partitioning), std::move(order),
                                      frame);
}

/// A frame with one bound ends at the current row.
Ptr<SpecifiedWindowFrame> AstBuilder::acceptWindowFrame() {
  const uint32_t start = mark();
  if (!atAny({"ROWS", "RANGE"})) return nullptr;
  const FrameType type = advance().spelling == "ROWS" ? FrameType::kRows : FrameType::kRange;
  const bool between = accept("BETWEEN");
  const ExprPtr lower = parseFrameBound();
  if (between) expect("AND");
  const ExprPtr upper =
      between ? parseFrameBound() : ExprPtr(make<SpecialFrameBoundary>(FrameBoundary::kCurrentRow));
  return makeAt<SpecifiedWindowFrame>(since(start), type, lower, upper);
}

ExprPtr AstBuilder::parseFrameBound() {
  const uint32_t start = mark();
  if (acceptSequence({"CURRENT", "ROW"})) {
    return makeAt<SpecialFrameBoundary>(since(start), FrameBoundary::kCurrentRow);
  }
  ExprPtr offset = accept("UNBOUNDED") ? nullptr : parseExpression();
  const bool preceding = at("PRECEDING");
  if (!acceptAny({"PRECEDING", "FOLLOWING"})) fail("PRECEDING or FOLLOWING");
  if (!offset) {
    return makeAt<SpecialFrameBoundary>(since(start), preceding
                                                          ? FrameBoundary::kUnboundedPreceding
                                                          : FrameBoundary::kUnboundedFollowing);
  }
  if (!isConstantOffset(*offset)) throw errors::frameBoundNotConstant().at(offset->origin());
  return preceding ? call(start, "$unary_minus", {offset}) : offset;
}

}  // namespace cerium
