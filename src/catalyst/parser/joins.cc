// The FROM clause, and the joins between its relations.

#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/plans/lateral_join.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {

/// As in Spark, a comma binds as tightly as JOIN does.
PlanPtr AstBuilder::parseFrom() {
  const uint32_t start = mark();
  PlanPtr plan = parseRelation();
  while (accept(",")) {
    if (at("LATERAL")) {
      plan = parseLateralJoin(start, plan, JoinType::kInner, /*mayHaveCondition=*/false);
    } else {
      const PlanPtr right = parseRelationPrimary();
      plan = makeAt<Join>(since(start), plan, right, JoinType::kInner);
    }
    plan = parseRelationExtensions(start, plan);
  }
  plan = parseLateralViews(plan);
  if (atPivot()) throw errors::pivotAfterLateralView(peek().spelling).at(here());
  return plan;
}

/// With nothing to its left, LATERAL has no effect.
PlanPtr AstBuilder::parseRelation() {
  const uint32_t start = mark();
  if (!atBoundary(1)) accept("LATERAL");
  return parseRelationExtensions(start, parseRelationPrimary());
}

PlanPtr AstBuilder::parseRelationExtensions(uint32_t start, PlanPtr left) {
  while (true) {
    if (atPivot()) {
      left = at("PIVOT") ? parsePivot(left) : parseUnpivot(left);
      continue;
    }
    const bool natural = accept("NATURAL");
    const std::optional<JoinType> type = acceptJoinType();
    if (!type && !natural && !at("JOIN")) return left;
    expect("JOIN");
    left = parseJoin(start, left, type.value_or(JoinType::kInner), natural);
  }
}

std::optional<JoinType> AstBuilder::acceptJoinType() {
  if (accept("INNER")) return JoinType::kInner;
  if (accept("CROSS")) return JoinType::kCross;
  if (accept("SEMI") || acceptSequence({"LEFT", "SEMI"})) return JoinType::kLeftSemi;
  if (accept("ANTI") || acceptSequence({"LEFT", "ANTI"})) return JoinType::kLeftAnti;
  std::optional<JoinType> outer;
  if (at("LEFT")) outer = JoinType::kLeftOuter;
  if (at("RIGHT")) outer = JoinType::kRightOuter;
  if (at("FULL")) outer = JoinType::kFullOuter;
  if (outer) {
    advance();
    accept("OUTER");
  }
  return outer;
}

PlanPtr AstBuilder::parseJoin(uint32_t start, PlanPtr left, JoinType type, bool natural) {
  if (at("LATERAL")) {
    if (natural) throw errors::incompatibleJoinTypes("LATERAL", "NATURAL").at(here());
    return parseLateralJoin(start, std::move(left), type, /*mayHaveCondition=*/true);
  }
  PlanPtr right = parseRelationPrimary();
  if (natural && type == JoinType::kCross) {
    throw errors::incompatibleJoinTypes("NATURAL", "CROSS").at(since(start));
  }
  if (natural || accept("USING")) {
    const auto columns = natural ? std::nullopt : std::optional(parseNameList());
    return makeAt<UsingJoin>(since(start), std::move(left), std::move(right), type, columns);
  }
  const ExprPtr condition = accept("ON") ? parseExpression() : nullptr;
  return makeAt<Join>(since(start), std::move(left), std::move(right), type, condition);
}

PlanPtr AstBuilder::parseLateralJoin(uint32_t start, PlanPtr left, JoinType type,
                                     bool mayHaveCondition) {
  const uint32_t lateralStart = mark();
  expect("LATERAL");
  size_t lastName = 0;
  while (at(".", lastName + 1)) lastName += 2;
  const bool isCall = atName(lastName) && at("(", lastName + 1) && !at("VALUES");
  const bool canBeLateral = isCall || atParenthesizedQuery();
  const PlanPtr relation = parseRelationPrimary();
  const Origin place = since(lateralStart);

  if (!canBeLateral) throw errors::lateralWithoutSubquery().at(place);
  if (mayHaveCondition && at("USING")) throw errors::lateralJoinUsing().at(here());
  if (!isInnerLike(type) && type != JoinType::kLeftOuter) {
    throw errors::invalidLateralJoinType().at(place);
  }
  const ExprPtr condition = mayHaveCondition && accept("ON") ? parseExpression() : nullptr;
  return makeAt<LateralJoin>(since(start), std::move(left),
                             makeAt<LateralSubquery>(place, relation), type, condition);
}

}  // namespace cerium
