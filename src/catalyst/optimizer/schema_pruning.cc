#include <map>
#include <ranges>

#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/generators.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/optimizer/nested_pruning.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// The parts of a value that are read. With none, only whether it is NULL, and its size.
struct Usage {
  bool isWhole = false;
  /// By their places among the type's fields.
  std::map<size_t, Usage> parts;

  static Usage whole() { return {.isWhole = true}; }
  static Usage ofPart(size_t ordinal, Usage part) {
    return {.parts = {{ordinal, std::move(part)}}};
  }

  Usage part(size_t ordinal) const {
    const auto found = parts.find(ordinal);
    return isWhole || found == parts.end() ? Usage{.isWhole = isWhole} : found->second;
  }

  void add(const Usage& other) {
    isWhole |= other.isWhole;
    for (const auto& [ordinal, inner] : other.parts) parts[ordinal].add(inner);
  }
};

/// A map keeps its keys whole, and a struct at least one field.
DataType prunedType(const DataType& type, const Usage& usage) {
  if (usage.isWhole || type.fields().empty()) return type;
  if (type.is(TypeKind::kArray)) {
    return DataType::array(prunedType(type.elementType(), usage.part(0)), type.containsNull());
  }
  if (type.is(TypeKind::kMap)) {
    return DataType::map(type.keyType(), prunedType(type.valueType(), usage.part(1)),
                         type.containsNull());
  }
  Schema fields;
  for (size_t i = 0; i < type.fields().size(); ++i) {
    if (usage.parts.empty() ? i > 0 : !usage.parts.contains(i)) continue;
    fields.push_back(type.fields()[i]);
    fields.back().type = prunedType(fields.back().type, usage.part(i));
  }
  return DataType::structOf(std::move(fields));
}

/// What an expression reads of its first child, given what is read of its result.
Usage usageOfFirstChild(const Expression& expression, const Usage& usage) {
  if (expression.is<Alias>()) return usage;
  if (expression.is<IsNull, IsNotNull>()) return {};
  if (const auto* field = expression.as<GetStructField>())
    return Usage::ofPart(field->ordinal, usage);
  if (const auto* fields = expression.as<GetArrayStructFields>()) {
    return Usage::ofPart(0, Usage::ofPart(fields->ordinal, usage.part(0)));
  }
  if (expression.is<GetArrayItem, GetMapValue>() || asCallOf(expression, "element_at") ||
      asCallOf(expression, "try_element_at")) {
    return Usage::ofPart(expression.children().front()->dataType().fields().size() - 1, usage);
  }
  if (asCallOf(expression, "map_values")) return Usage::ofPart(1, usage.part(0));
  if (asCallOf(expression, "map_keys") || asCallOf(expression, "size") ||
      asCallOf(expression, "array_size")) {
    return {};
  }
  return Usage::whole();
}

/// Finds, from the root down, what is read of each nested column.
class UsageAnalysis {
 public:
  explicit UsageAnalysis(const LogicalPlan& root) {
    useAll(root);
    visit(root);
  }

  Usage of(ExprId column) const {
    const auto found = usages_.find(column);
    return found == usages_.end() ? Usage() : found->second;
  }

 private:
  void useAll(const LogicalPlan& plan) {
    for (const AttributePtr& column : plan.output()) use(*column, Usage::whole());
  }

  void use(const Expression& expression, const Usage& usage) {
    if (const auto* column = expression.as<AttributeReference>()) {
      if (column->type.isNested()) usages_[column->exprId].add(usage);
      return;
    }
    for (const ExprPtr& child : expression.children()) {
      const bool isFirst = &child == expression.children().data();
      use(*child, isFirst ? usageOfFirstChild(expression, usage) : Usage::whole());
    }
  }

  void visit(const LogicalPlan& plan) {
    if (plan.isLeaf()) return;
    if (const auto* project = plan.as<Project>()) {
      for (const ExprPtr& entry : project->projectList)
        use(*entry, of(toAttribute(*entry)->exprId));
    } else if (const auto* generate = plan.as<Generate>()) {
      useGenerator(*generate);
    } else {
      for (const ExprPtr& expression : plan.expressions()) use(*expression, Usage::whole());
      // These pass columns on under their ids, or not at all. Others may go by position.
      if (!plan.is<Filter, Join, Aggregate, Expand, Sort, GlobalLimit, LocalLimit, Offset, Window,
                   WindowGroupLimit, Sample, RepartitionOperation, WithCTE>()) {
        for (const PlanPtr& child : plan.children()) useAll(*child);
      }
    }
    for (const PlanPtr& child : plan.children()) visit(*child);
  }

  void useGenerator(const Generate& generate) {
    const auto* explode = generate.generator->as<Explode>();
    if (explode == nullptr) return use(*generate.generator, Usage::whole());
    Usage collection;
    for (const AttributePtr& column :
         generate.generatorOutput | std::views::drop(explode->position ? 1 : 0)) {
      collection.parts.emplace(collection.parts.size(), of(column->exprId));
    }
    use(*explode->child, collection);
  }

  AttributeMap<Usage> usages_;
};

/// The place that a field has once others are gone. Only a table's structs lose fields, and the
/// names in those are unique.
size_t prunedOrdinal(const DataType& before, size_t ordinal, const DataType& after) {
  if (before.fields().size() == after.fields().size()) return ordinal;
  return std::ranges::find(after.fields(), before.fields()[ordinal].name, &StructField::name) -
         after.fields().begin();
}

/// Narrows the columns of tables, and carries their new types up through the plan.
class SchemaPruner {
 public:
  explicit SchemaPruner(const LogicalPlan& root) : usage_(root) {}

  PlanPtr prune(const PlanPtr& plan) {
    const auto* table = plan->as<SourceRelation>();
    if (table != nullptr && table->source().supportsNestedPruning()) {
      for (const AttributePtr& column : table->columns) {
        setType(*column, prunedType(column->type, usage_.of(column->exprId)));
      }
    }
    PlanPtr result = plan->mapChildren([&](const PlanPtr& child) { return prune(child); });
    if (types_.empty()) return result;
    if (const auto* generate = plan->as<Generate>()) {
      const Schema generated = retype(generate->generator)->to<Generator>().elementSchema();
      for (size_t i = 0; i < generated.size(); ++i) {
        setType(*generate->generatorOutput[i], generated[i].type);
      }
    }
    result = result->mapExpressions([&](const ExprPtr& expression) { return retype(expression); });
    if (plan->is<Project>()) {
      for (size_t i = 0; i < plan->output().size(); ++i) {
        setType(*plan->output()[i], result->output()[i]->type);
      }
    }
    return result;
  }

 private:
  void setType(const AttributeReference& column, const DataType& type) {
    if (!type.sameType(column.type)) types_[column.exprId] = type;
  }

  ExprPtr retype(const ExprPtr& expression) const {
    if (const auto* column = expression->as<AttributeReference>()) {
      const auto found = types_.find(column->exprId);
      if (found == types_.end()) return expression;
      return make<AttributeReference>(column->name, found->second, column->mayBeNull,
                                      column->exprId, column->qualifier);
    }
    if (const auto* field = expression->as<GetStructField>()) {
      const ExprPtr child = retype(field->child);
      if (child == field->child) return expression;
      return make<GetStructField>(
          child, prunedOrdinal(field->child->dataType(), field->ordinal, child->dataType()),
          field->name);
    }
    if (const auto* fields = expression->as<GetArrayStructFields>()) {
      const ExprPtr child = retype(fields->child);
      if (child == fields->child) return expression;
      return make<GetArrayStructFields>(
          child,
          prunedOrdinal(fields->child->dataType().elementType(), fields->ordinal,
                        child->dataType().elementType()),
          fields->name);
    }
    return expression->mapChildren([&](const ExprPtr& child) { return retype(child); });
  }

  UsageAnalysis usage_;
  /// Those that have changed.
  AttributeMap<DataType> types_;
};

}  // namespace

/// Drops from the types of a table's columns the fields that nothing reads, so that the scan leaves
/// them out. It follows a column through aliases, joins and generators.
///
///   Project [s.b]                          Project [s.b]
///   +- Relation [s: struct<a, b>]    =>    +- Relation [s: struct<b>]
Rule schemaPruning() {
  return Rule::wholePlan("SchemaPruning", [](const LogicalPlan& plan) -> Rewrite {
    const bool readsNestedColumns = plan.exists<SourceRelation>([](const SourceRelation& table) {
      return std::ranges::any_of(
          table.columns, [](const AttributePtr& column) { return column->type.isNested(); });
    });
    return readsNestedColumns ? SchemaPruner(plan).prune(&plan) : kNoChange;
  });
}

}  // namespace cerium
