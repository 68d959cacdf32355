#include "planner/explain_formatted.h"

#include <absl/strings/strip.h>
#include <fmt/ranges.h>

#include "catalyst/plans/tree_printer.h"
#include "planner/operators/basic_operators.h"
#include "planner/operators/hash_aggregate.h"
#include "planner/operators/in_memory_table_scan.h"
#include "planner/operators/joins.h"
#include "planner/operators/reuse.h"
#include "planner/operators/scans.h"
#include "planner/operators/subquery.h"

namespace cerium {
namespace {

/// `Output [2]: [a#1, b#2]`
template <class T>
std::string listLine(std::string_view name, const std::vector<Ptr<T>>& entries) {
  if (entries.empty()) return fmt::format("{}: []\n", name);
  return fmt::format("{} [{}]: [{}]\n", name, entries.size(), formatAll(entries));
}

std::string_view bareName(const QueryPlan& plan) {
  return absl::StripSuffix(plan.nodeName(), "Exec");
}

std::string titleOf(const QueryPlan& plan) {
  if (const auto* scan = plan.as<FileSourceScanExec>()) {
    return fmt::format("Scan {} {}", scan->relation->formatName(), quoteNameParts(scan->tableName));
  }
  if (const auto* scan = plan.as<BatchScanExec>()) return "BatchScan " + scan->table->name();
  return std::string(bareName(plan));
}

std::string filtersLine(std::string_view name, const std::string& filters) {
  return filters.empty() ? "" : fmt::format("{}: [{}]\n", name, filters);
}

std::string describeScan(const BatchScanExec& scan) {
  return listLine("Output", scan.output()) + fmt::format("Format: {}\n", scan.table->formatName()) +
         filtersLine("DataFilters", formatAll(scan.dataFilters)) +
         filtersLine("PushedFilters", scan.describePushedFilters()) +
         filtersLine("RuntimeFilters", formatAll(scan.runtimeFilters)) +
         fmt::format("ReadSchema: {}\n",
                     DataType::structOf(toSchema(scan.readColumns)).simpleString());
}

std::string describeScan(const FileSourceScanExec& scan) {
  std::string text = listLine("Output", scan.output());
  for (const std::string& line : scan.describeBuckets()) text += line + "\n";
  text += fmt::format("Location: InMemoryFileIndex [{}]\n",
                      fmt::join(scan.relation->rootPaths(), ", "));
  text += filtersLine("DataFilters", formatAll(scan.dataFilters));
  text += filtersLine("PartitionFilters", formatAll(scan.partitionFilters));
  text += filtersLine("PushedFilters", scan.describePushedFilters());
  return text + fmt::format("ReadSchema: {}\n", scan.readSchema().simpleString());
}

std::string describeJoin(const BaseJoinExec& join) {
  std::string text;
  if (!join.keys.left.empty()) {
    text = listLine("Left keys", join.keys.left) + listLine("Right keys", join.keys.right);
  }
  return text + fmt::format("Join type: {}\nJoin condition: {}\n",
                            toString(join.joinType, join.exists),
                            join.condition ? join.condition->toString() : "None");
}

std::string describeAggregate(const BaseAggregateExec& aggregate) {
  std::vector<std::string> functions;
  for (const AggregateCall& call : aggregate.calls) {
    constexpr std::array kPrefixes = {"partial_", "merge_", ""};
    functions.push_back(kPrefixes[std::to_underlying(call.mode)] + call.expression->toString());
  }
  return listLine("Keys", aggregate.groupingExpressions) +
         fmt::format("Functions [{}]: [{}]\n", functions.size(), fmt::join(functions, ", ")) +
         listLine("Results", aggregate.resultExpressions);
}

std::string argumentsLine(const QueryPlan& plan) {
  const std::string line = plan.simpleString();
  const std::string_view arguments =
      absl::StripPrefix(absl::StripPrefix(line, bareName(plan)), " ");
  return arguments.empty() ? "" : fmt::format("Arguments: {}\n", arguments);
}

std::string detailsOf(const SparkPlan& plan) {
  if (const auto* scan = plan.as<FileSourceScanExec>()) return describeScan(*scan);
  if (const auto* scan = plan.as<BatchScanExec>()) return describeScan(*scan);
  if (const auto* join = plan.as<BaseJoinExec>()) return describeJoin(*join);
  if (plan.is<ReusedExchangeExec>()) return listLine("Output", plan.output());

  std::string text = plan.children().size() == 1 ? listLine("Input", plan.children()[0]->output())
                                                 : listLine("Output", plan.output());
  if (const auto* project = plan.as<ProjectExec>()) {
    return listLine("Output", project->projectList) + text;
  }
  if (const auto* filter = plan.as<FilterExec>()) {
    return text + fmt::format("Condition : {}\n", filter->condition->toString());
  }
  if (const auto* phase = plan.as<BaseAggregateExec>()) return text + describeAggregate(*phase);
  return text + argumentsLine(plan);
}

class FormattedPlan {
 public:
  explicit FormattedPlan(const SparkPlan& plan) {
    number(plan);
    // Numbering a subquery may add more.
    for (size_t i = 0; i < subqueries_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const SparkPlanPtr root = subqueries_[i].plan;
      for (const SparkPlanPtr& child : root->children()) number(*child);
    }
  }

  std::string describe(const SparkPlan& plan) const {
    const auto lineOf = [&](const QueryPlan& node) {
      const auto* join = node.as<BaseJoinExec>();
      return fmt::format("{}{} ({})", titleOf(node),
                         join ? " " + toString(join->joinType, join->exists) : "", ids_.at(&node));
    };
    return printTree(plan, lineOf, Subqueries::kLeftOut) + "\n" + describeOperators(plan);
  }

  std::string describeSubqueries() const {
    std::string text = subqueries_.empty() ? "" : "\n===== Subqueries =====\n";
    for (size_t i = 0; i < subqueries_.size(); ++i) {
      const auto& [host, plan] = subqueries_[i];
      text += fmt::format("\nSubquery:{} Hosting operator id = {} Hosting Expression = {}\n", i + 1,
                          host, plan->simpleString());
      for (const SparkPlanPtr& child : plan->children()) text += describe(*child);
    }
    return text;
  }

 private:
  struct HostedSubquery {
    size_t host;
    SparkPlanPtr plan;
  };

  void number(const SparkPlan& plan) {
    for (const SparkPlanPtr& child : plan.children()) number(*child);
    const size_t id = ids_.emplace(&plan, ids_.size() + 1).first->second;
    if (const auto* scan = plan.as<InMemoryTableScanExec>()) {
      ids_.emplace(&scan->shownPlan(), ids_.size() + 1);
      if (!ids_.contains(&scan->cachedPlan())) number(scan->cachedPlan());
    }
    for (const Ptr<QueryPlan>& inner : plan.innerChildren()) {
      subqueries_.push_back({id, &inner->to<SparkPlan>()});
    }
  }

  std::string describeOperators(const SparkPlan& plan) const {
    std::string text;
    for (const SparkPlanPtr& child : plan.children()) text += describeOperators(*child);
    text += fmt::format("\n({}) {}", ids_.at(&plan), titleOf(plan));
    if (plan.is<ReusedExchangeExec>()) {
      text += fmt::format(" [Reuses operator id: {}]", ids_.at(&originalOf(plan)));
    }
    text += "\n" + detailsOf(plan);
    if (const auto* scan = plan.as<InMemoryTableScanExec>()) {
      const QueryPlan& relation = scan->shownPlan();
      text += fmt::format("\n({}) {}\n{}", ids_.at(&relation), titleOf(relation),
                          argumentsLine(relation));
      text += describeOperators(scan->cachedPlan());
    }
    return text;
  }

  absl::flat_hash_map<const QueryPlan*, size_t> ids_;
  std::vector<HostedSubquery> subqueries_;
};

}  // namespace

std::string explainFormatted(const SparkPlan& plan) {
  const FormattedPlan formatted(plan);
  return formatted.describe(plan) + formatted.describeSubqueries();
}

}  // namespace cerium
