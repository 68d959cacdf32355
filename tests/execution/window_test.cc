#include "planner/operators/window.h"
#include "catalyst/expressions/literal.h"
#include "execution/harness.h"
#include "functions/function_registry.h"

namespace cerium::test {
namespace {

using enum FrameBoundary;

/// The columns of the tables here.
enum Column : uint8_t { kKey, kOrder, kValue, kNumber };

/// A bound is unbounded if it is unset, and CURRENT ROW if it is 0.
struct FrameModel {
  FrameType type;
  std::optional<int> lower;
  std::optional<int> upper;

  Ptr<SpecifiedWindowFrame> node() const {
    const auto bound = [](std::optional<int> offset, FrameBoundary unbounded) -> ExprPtr {
      if (offset.value_or(0) != 0) return literal(Value::ofInt(*offset));
      return make<SpecialFrameBoundary>(offset ? kCurrentRow : unbounded);
    };
    return make<SpecifiedWindowFrame>(type, bound(lower, kUnboundedPreceding),
                                      bound(upper, kUnboundedFollowing));
  }
};

FrameModel randomFrame(std::mt19937_64& random, int reach) {
  const auto bound = [&]() -> std::optional<int> {
    const auto choice = random() % 4;
    if (choice == 0) return std::nullopt;
    return choice == 1 ? 0 : static_cast<int>(random() % (2 * reach)) - reach;
  };
  FrameModel frame{static_cast<FrameType>(random() % 2), bound(), bound()};
  if (frame.lower.value_or(0) != 0 && frame.upper.value_or(0) != 0 && frame.lower > frame.upper) {
    std::swap(frame.lower, frame.upper);
  }
  return frame;
}

/// A table, a window over it, and what plain loops make of them.
class WindowModel {
 public:
  WindowModel(std::mt19937_64& random, const ColumnShape& key, size_t numRows)
      : table_(randomTable(random, {key, {kIntegerType, 200, 1, 0.05}, {kLongType, 999, 1, 0.3}},
                           numRows)),
        order_(make<SortOrder>(table_.columns[kOrder], static_cast<SortDirection>(random() % 2),
                               static_cast<NullOrdering>(random() % 2))) {
    Rows sorted = table_.rows;
    std::ranges::stable_sort(sorted, [&](const auto& left, const auto& right) {
      const auto byKey = compare(left[kKey], right[kKey]);
      return byKey == 0 ? placeOf(left) < placeOf(right) : byKey < 0;
    });
    for (const auto& row : sorted) {
      if (partitions_.empty() || compare(partitions_.back().front()[kKey], row[kKey]) != 0) {
        partitions_.emplace_back();
      }
      partitions_.back().push_back(row);
    }
  }

  void expectFrames(const FrameModel& frame) const {
    SCOPED_TRACE(order_->sql() + " " + frame.node()->sql());
    const ExprPtr value = table_.columns[kValue];
    const auto aggregate = [](std::string_view name, const Expressions& arguments) -> ExprPtr {
      return make<WindowAggregate>(builtinAggregate(name), arguments);
    };
    const Expressions functions = {
        aggregate("sum", {value}), aggregate("min", {value}),
        aggregate("last", {value, booleanLiteral(true)}),
        make<WindowFunction>(WindowFunctionKind::kNthValue,
                             Expressions{value, literal(Value::ofInt(2))}, /*ignoreNulls=*/true)};
    Rows expected;
    for (const Rows& partition : partitions_) {
      for (size_t row = 0; row < partition.size(); ++row) {
        expected.push_back(partition[row]);
        expected.back().append_range(resultsOver(valuesInFrame(partition, row, frame)));
      }
    }
    EXPECT_TRUE(sameRows(run(window(functions, frame.node(), table_.scan())), expected));
  }

  /// The rows within the limit must be the same with a WindowGroupLimit below as without.
  void expectGroupLimit(WindowFunctionKind kind, int limit) const {
    const bool hasArgument = kind != WindowFunctionKind::kRowNumber;
    const auto function =
        make<WindowFunction>(kind, Expressions(hasArgument ? 1 : 0, order_->child));
    const SparkPlanPtr limited = make<WindowGroupLimitExec>(
        Expressions{table_.columns[kKey]}, SortOrders{order_}, function, limit, table_.scan());
    const auto withinLimit = [&](const SparkPlanPtr& input) {
      Rows rows = run(window({function}, function->requiredFrame(), input));
      std::erase_if(rows, [&](const auto& row) { return row.back().asInt64() > limit; });
      return rows;
    };
    EXPECT_TRUE(sameRows(withinLimit(limited), withinLimit(table_.scan())));
    EXPECT_LT(run(limited).size(), table_.rows.size() / 2);
  }

 private:
  static constexpr int64_t kPlaceOfNull = 1'000'000;

  /// A number that rises with the order. NULLs lie beyond the reach of any offset.
  int64_t placeOf(const std::vector<Value>& row) const {
    if (row[kOrder].isNull()) {
      return order_->nullOrdering == NullOrdering::kNullsFirst ? -kPlaceOfNull : kPlaceOfNull;
    }
    return row[kOrder].asInt64() * (order_->direction == SortDirection::kAscending ? 1 : -1);
  }

  /// Those that are not NULL.
  std::vector<int64_t> valuesInFrame(const Rows& partition, size_t current,
                                     const FrameModel& frame) const {
    const bool isRange = frame.type == FrameType::kRange;
    const auto place = [&](size_t row) {
      return isRange ? placeOf(partition[row]) : static_cast<int64_t>(row);
    };
    // NULL plus an offset is NULL.
    const int scale = isRange && partition[current][kOrder].isNull() ? 0 : 1;
    std::vector<int64_t> values;
    for (size_t row = 0; row < partition.size(); ++row) {
      const int64_t distance = place(row) - place(current);
      const bool isInFrame = (!frame.lower || distance >= int64_t{*frame.lower} * scale) &&
                             (!frame.upper || distance <= int64_t{*frame.upper} * scale);
      const Value& value = partition[row][kValue];
      if (isInFrame && !value.isNull()) values.push_back(value.asInt64());
    }
    return values;
  }

  static std::vector<Value> resultsOver(const std::vector<int64_t>& values) {
    const Value null = Value::null(kLongType);
    if (values.empty()) return {null, null, null, null};
    return {Value::ofLong(std::ranges::fold_left(values, int64_t{0}, std::plus())),
            Value::ofLong(std::ranges::min(values)), Value::ofLong(values.back()),
            values.size() > 1 ? Value::ofLong(values[1]) : null};
  }

  SparkPlanPtr window(const Expressions& functions, const Ptr<SpecifiedWindowFrame>& frame,
                      const SparkPlanPtr& input) const {
    const auto spec =
        make<WindowSpecDefinition>(Expressions{table_.columns[kKey]}, SortOrders{order_}, frame);
    Expressions named;
    for (const ExprPtr& function : functions) {
      named.emplace_back(make<Alias>(make<WindowExpression>(function, spec), "result"));
    }
    return make<WindowExec>(named, spec->partitionSpec, spec->orderSpec, input);
  }

  Table table_;
  Ptr<SortOrder> order_;
  std::vector<Rows> partitions_;
};

TEST(Window, GivesEachKindOfFrameTheRowsOfTheModel) {
  const std::vector<ColumnShape> keys = {{kIntegerType, 1},
                                         {kStringType, 4, 1, 0.1},
                                         {kDoubleType, 60},
                                         {DataType::array(kLongType), 5, 1, 0.1}};
  std::mt19937_64 random(11);
  for (int round = 0; round < 160; ++round) {
    const WindowModel model(random, keys[random() % keys.size()], 300);
    model.expectFrames(randomFrame(random, round % 2 == 0 ? 3 : 90));
  }
}

TEST(Window, CarriesPartitionsAcrossBatchesAndMorsels) {
  std::mt19937_64 random(12);
  const WindowModel many(random, {kStringType, 3000, 1, 0.001}, 70'000);
  many.expectFrames({FrameType::kRange, -20, 7});
  const WindowModel one(random, {kIntegerType, 1}, 2500);
  one.expectFrames({FrameType::kRows, -700, 30});
  one.expectFrames({FrameType::kRows, 0, std::nullopt});
}

TEST(WindowGroupLimit, DropsMostRowsAndNoneWithinTheLimit) {
  using enum WindowFunctionKind;
  std::mt19937_64 random(13);
  for (const WindowFunctionKind kind : {kRowNumber, kRank, kDenseRank}) {
    WindowModel(random, {kStringType, 5, 1, 0.1}, 12'000).expectGroupLimit(kind, 9);
  }
}

}  // namespace
}  // namespace cerium::test
