// The forms in which expressions and plans are compared. They are never evaluated.

#include <absl/container/flat_hash_map.h>

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/lambda_function.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/cte.h"

namespace cerium {
namespace {

uint64_t hashOf(const ExprPtr& expression) { return expression->hash(); }

/// An operand that can throw, or that draws a random number, keeps its place, because those before
/// it decide which rows it sees.
template <class Connective>
ExprPtr orderOperands(Expressions operands) {
  const auto canMove = [](const ExprPtr& each) {
    return each->deterministic() && !each->canThrow();
  };
  for (auto first = operands.begin(); first != operands.end();) {
    const auto last = std::find_if_not(first, operands.end(), canMove);
    std::ranges::sort(first, last, {}, hashOf);
    first = last == operands.end() ? last : last + 1;
  }
  return make<Connective>(std::move(operands));
}

bool commutes(const BinaryArithmetic& arithmetic) {
  return arithmetic.resolved() &&
         (arithmetic.op == ArithmeticOp::kAdd || arithmetic.op == ArithmeticOp::kMultiply);
}

/// Only the settings that a cast depends on count.
ExprPtr canonicalizeCast(const Cast& cast) {
  const auto isZoned = [](const DataType& type) {
    return type.is(TypeKind::kTimestamp) || type.isNested();
  };
  EvalContext context = cast.context;
  if (cast.resolved() && !isZoned(cast.type) && !isZoned(cast.child->dataType())) {
    context = {.mode = context.mode};
  }
  return make<Cast>(cast.child, cast.type, context);
}

/// Orders the operands of a node whose children are canonical.
ExprPtr canonicalizeNode(const ExprPtr& node) {
  if (node->is<And>()) return orderOperands<And>(splitConjunctivePredicates(node));
  if (node->is<Or>()) return orderOperands<Or>(splitDisjunctivePredicates(node));
  if (const auto* cast = node->as<Cast>()) return canonicalizeCast(*cast);
  if (const auto* comparison = node->as<BinaryComparison>();
      comparison && hashOf(comparison->left) > hashOf(comparison->right)) {
    return make<BinaryComparison>(flip(comparison->op), comparison->right, comparison->left);
  }
  if (const auto* arithmetic = node->as<BinaryArithmetic>();
      arithmetic && commutes(*arithmetic) && hashOf(arithmetic->left) > hashOf(arithmetic->right)) {
    return arithmetic->with([](BinaryArithmetic& copy) { std::swap(copy.left, copy.right); });
  }
  if (const auto* in = node->as<In>(); in && !in->canThrow() && in->deterministic()) {
    return in->with([](In& copy) { std::ranges::sort(copy.list, {}, hashOf); });
  }
  return node;
}

/// Drops names, and renumbers the ids that plans define. An id that comes from outside is kept, so
/// the new ones are negative.
class Canonicalizer {
 public:
  Ptr<TreeNode> canonicalize(const TreeNode& node) {
    const auto* expression = node.as<Expression>();
    if (expression == nullptr) return canonicalizePlan(node.to<QueryPlan>());
    const auto* lambda = node.as<LambdaFunction>();
    const ExprPtr named = lambda && lambda->bound() ? lambda->withCanonicalNames() : expression;
    const ExprPtr result = &mapFields(*named)->to<Expression>();
    return canonicalizeNode(dropNames(result));
  }

 private:
  Ptr<TreeNode> mapFields(const TreeNode& node) {
    return node.mapFieldNodes([&](const TreeNode& field) { return canonicalize(field); });
  }

  /// Children come first, so that columns are numbered where they are made.
  Ptr<TreeNode> canonicalizePlan(const QueryPlan& plan) {
    ++planDepth_;
    absl::flat_hash_map<const TreeNode*, Ptr<TreeNode>> children;
    plan.forEachFieldNode([&](const TreeNode& field) {
      if (!field.is<Expression>()) children[&field] = canonicalize(field);
    });
    const bool isScan = children.empty() && plan.family() == Family::kSparkPlan;
    const Ptr<TreeNode> result = plan.mapFieldNodes([&](const TreeNode& field) {
      keepsColumnNames_ = isScan;
      return field.is<Expression>() ? canonicalize(field) : children[&field];
    });
    keepsColumnNames_ = false;
    --planDepth_;
    return renumberCte(result);
  }

  Ptr<TreeNode> renumberCte(const Ptr<TreeNode>& plan) {
    if (const auto* definition = plan->as<CTERelationDef>()) {
      const int64_t id = cteIds_.emplace(definition->id, -1 - std::ssize(cteIds_)).first->second;
      return definition->with([&](CTERelationDef& copy) { copy.id = id; });
    }
    if (const auto* use = plan->as<CTERelationRef>(); use && cteIds_.contains(use->cteId)) {
      return use->with([&](CTERelationRef& copy) { copy.cteId = cteIds_[use->cteId]; });
    }
    return plan;
  }

  ExprPtr dropNames(const ExprPtr& node) {
    if (const auto* attribute = node->as<AttributeReference>()) {
      return make<AttributeReference>(keepsColumnNames_ ? attribute->name : "", attribute->type,
                                      true, renumber(attribute->exprId));
    }
    if (const auto* outer = node->as<OuterReference>()) {
      const auto known = ids_.find(outer->exprId);
      return make<OuterReference>("", outer->type, true,
                                  known == ids_.end() ? outer->exprId : known->second);
    }
    if (const auto* alias = node->as<Alias>()) {
      return make<Alias>(alias->child, "", renumber(alias->exprId));
    }
    if (const auto* field = node->as<GetStructField>()) {
      return make<GetStructField>(field->child, field->ordinal);
    }
    if (const auto* fields = node->as<GetArrayStructFields>()) {
      return make<GetArrayStructFields>(fields->child, fields->ordinal);
    }
    if (const auto* created = node->as<CreateNamedStruct>()) {
      return make<CreateNamedStruct>(created->names, created->valExprs);
    }
    return dropId<ScalarSubquery>(
        dropId<Exists>(dropId<InSubquery>(dropId<LateralSubquery>(node))));
  }

  template <class Subquery>
  static ExprPtr dropId(const ExprPtr& node) {
    const auto* subquery = node->as<Subquery>();
    if (subquery == nullptr) return node;
    return subquery->with([](Subquery& copy) { copy.exprId = {}; });
  }

  ExprId renumber(ExprId id) {
    if (planDepth_ == 0) return id;
    return ids_.emplace(id, ExprId{-1 - std::ssize(ids_)}).first->second;
  }

  int planDepth_ = 0;
  /// A physical scan reads only some of a table's columns, and their names say which.
  bool keepsColumnNames_ = false;
  absl::flat_hash_map<ExprId, ExprId> ids_;
  absl::flat_hash_map<int64_t, int64_t> cteIds_;
};

}  // namespace

ExprPtr Expression::canonicalized() const { return narrow(Canonicalizer().canonicalize(*this)); }

Ptr<TreeNode> QueryPlan::canonicalForm() const { return Canonicalizer().canonicalize(*this); }

}  // namespace cerium
