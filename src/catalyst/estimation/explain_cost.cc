#include "catalyst/estimation/explain_cost.h"

#include <fmt/format.h>

#include <cmath>

#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/estimation/stored_table.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/commands.h"
#include "catalyst/plans/tree_printer.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {
namespace {

/// A whole number, as Java prints a BigDecimal of three digits: `999`, `1.00E+3`.
std::string withThreeDigits(double number) {
  if (number < 1000 || !std::isfinite(number)) return fmt::format("{:.0f}", number);
  // A little more rounds a half up, and not to the even digit.
  std::string text = fmt::format("{:.2E}", std::nextafter(number, HUGE_VAL));
  if (const size_t zero = text.find("+0"); zero != std::string::npos) text.erase(zero + 1, 1);
  return text;
}

std::string formatEstimate(double sizeInBytes, double rowCount) {
  constexpr double kLargestWithUnit = 0x1p71;
  constexpr double kRoundingError = 1e-6;
  return fmt::format("Statistics(sizeInBytes={}, rowCount={})",
                     sizeInBytes < kLargestWithUnit ? formatBytes(std::round(sizeInBytes))
                                                    : withThreeDigits(sizeInBytes) + " B",
                     withThreeDigits(std::abs(std::ceil(rowCount - kRoundingError))));
}

/// The estimator takes it for one row, so that nothing is divided by zero.
bool isKnownToBeEmpty(const LogicalPlan& plan) {
  const std::optional<StoredTable> table = StoredTable::of(plan);
  return table ? table->rowCount() == 0 : plan.maxRows() == 0;
}

}  // namespace

std::string stringWithStats(const LogicalPlan& plan) {
  StatsEstimator estimator;
  return printTree(plan, [&](const QueryPlan& each) {
    const auto* logical = each.as<LogicalPlan>();
    if (logical == nullptr || !logical->resolved() ||
        logical->is<Command, ResolvedIdentifier, ResolvedNamespace, ResolvedTable,
                    ResolvedV2Identifier, ResolvedV2Namespace, ResolvedV2Table>()) {
      return each.simpleString();
    }
    if (isKnownToBeEmpty(*logical)) return each.simpleString() + ", " + formatEstimate(0, 0);
    const Statistics& estimate = estimator.estimate(logical);
    return each.simpleString() + ", " + formatEstimate(estimate.sizeInBytes, estimate.rowCount);
  });
}

}  // namespace cerium
