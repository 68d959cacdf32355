#include "catalyst/optimizer/join_graph.h"

#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

/// A key is computed for each row of its side, so one that can throw ties its join to those sides.
bool canMove(const Join& join) {
  if (preservesRight(join.joinType) || !join.hint.isEmpty()) return false;
  return std::ranges::all_of(splitConjunctivePredicates(join.condition), [&](const ExprPtr& each) {
    if (isFreeToMove(each)) return true;
    return each->deterministic() && isInnerLike(join.joinType) && !mayBeJoinKey(each);
  });
}

bool isPartOfGraph(const LogicalPlan& plan) {
  if (const auto* join = plan.as<Join>()) return canMove(*join);
  if (const auto* project = plan.as<Project>()) {
    return onlyPicksColumns(*project) && isPartOfGraph(*project->child);
  }
  const auto* filter = plan.as<Filter>();
  return filter != nullptr && filter->condition->deterministic() && isPartOfGraph(*filter->child);
}

size_t countInputs(const LogicalPlan& plan) {
  if (!isPartOfGraph(plan)) return 1;
  const size_t first = countInputs(*plan.children().front());
  const auto* join = plan.as<Join>();
  if (join == nullptr) return first;
  return first + (isInnerLike(join->joinType) ? countInputs(*join->right) : 1);
}

class GraphBuilder {
 public:
  std::optional<JoinGraph> build(const PlanPtr& plan) && {
    add(plan);
    if (hasSharedColumns_) return std::nullopt;
    formClasses();
    return std::move(graph_);
  }

 private:
  InputSet add(const PlanPtr& plan) {
    if (!isPartOfGraph(*plan)) return addInput({plan});
    InputSet below = add(plan->children().front());
    if (const auto* filter = plan->as<Filter>()) addCondition(filter->condition, below);
    const auto* join = plan->as<Join>();
    if (join == nullptr) return below;
    if (!isInnerLike(join->joinType)) {
      const InputSet read = join->condition ? inputsReadBy(*join->condition) : 0;
      return below | addInput({join->right, join, read != 0 ? read : below});
    }
    below |= add(join->right);
    addCondition(join->condition, below);
    return below;
  }

  InputSet addInput(JoinGraph::Input input) {
    const InputSet self = inputSetOf(graph_.inputs.size());
    AttributeSet columns = input.plan->outputSet();
    if (input.attachment) columns.insertAll(input.attachment->producedAttributes());
    for (const AttributePtr& column : columns) {
      hasSharedColumns_ |= !suppliers_.emplace(column->exprId, self | input.required).second;
    }
    graph_.inputs.push_back(std::move(input));
    return self;
  }

  InputSet inputsReadBy(const Expression& expression) const {
    InputSet inputs = 0;
    expression.forEach<AttributeReference>([&](const AttributeReference& column) {
      if (const auto each = suppliers_.find(column.exprId); each != suppliers_.end()) {
        inputs |= each->second;
      }
    });
    return inputs;
  }

  void addCondition(const ExprPtr& condition, InputSet below) {
    for (const ExprPtr& conjunct : splitConjunctivePredicates(condition)) {
      const InputSet read = inputsReadBy(*conjunct);
      if (conjunct->canThrow() || read == 0) {
        graph_.conjuncts.push_back({conjunct, below});
      } else if (std::has_single_bit(read)) {
        filterInput(std::countr_zero(read), conjunct);
      } else if (!addEquality(*conjunct)) {
        graph_.conjuncts.push_back({conjunct, read});
      }
    }
  }

  void filterInput(size_t input, const ExprPtr& predicate) {
    graph_.inputs[input].plan = filterBy({predicate}, graph_.inputs[input].plan);
  }

  bool addEquality(const Expression& conjunct) {
    const BinaryComparison* equality = asEquality(conjunct);
    if (equality == nullptr || !std::has_single_bit(inputsReadBy(*equality->left)) ||
        !std::has_single_bit(inputsReadBy(*equality->right))) {
      return false;
    }
    const size_t left = classOf(equality->left);
    const size_t right = classOf(equality->right);
    std::ranges::replace(classOfKey_, right, left);
    return true;
  }

  size_t classOf(const ExprPtr& key) {
    const size_t position = keys_.findOrInsert(key);
    if (position == classOfKey_.size()) classOfKey_.push_back(position);
    return classOfKey_[position];
  }

  void formClasses() {
    graph_.classes.resize(keys_.size());
    for (size_t i = 0; i < keys_.size(); ++i) {
      const ExprPtr& key = keys_.toVector()[i];
      const size_t input = std::countr_zero(inputsReadBy(*key));
      JoinGraph::EquivalenceClass& equals = graph_.classes[classOfKey_[i]];
      const auto sibling =
          std::ranges::find(equals.members, input, &JoinGraph::EquivalenceClass::Member::input);
      if (sibling != equals.members.end()) {
        filterInput(input, equalTo(sibling->key, key));
      } else {
        equals.members.push_back({key, input});
        equals.inputs |= inputSetOf(input);
      }
    }
    std::erase_if(graph_.classes, [](const auto& equals) { return equals.members.empty(); });
  }

  JoinGraph graph_;
  /// The inputs that must be joined for each column to exist.
  AttributeMap<InputSet> suppliers_;
  bool hasSharedColumns_ = false;
  ExpressionSet keys_;
  std::vector<size_t> classOfKey_;
};

}  // namespace

std::optional<JoinGraph> JoinGraph::extract(const PlanPtr& plan) {
  const size_t numInputs = countInputs(*plan);
  if (numInputs < 3 || numInputs > std::numeric_limits<InputSet>::digits) return std::nullopt;
  return GraphBuilder().build(plan);
}

}  // namespace cerium
