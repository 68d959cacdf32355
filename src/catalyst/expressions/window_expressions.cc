#include "catalyst/expressions/window_expressions.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "functions/adapter/declarations.h"

namespace cerium {
namespace {

using Mismatch = std::optional<TypeMismatch>;
using Kind = WindowFunctionKind;

std::string boundSql(const Expression& bound) {
  if (bound.is<SpecialFrameBoundary>()) return bound.sql();
  const ScalarFunctionCall* negated = asCallOf(bound, "$unary_minus");
  return negated ? negated->arguments[0]->sql() + " PRECEDING" : bound.sql() + " FOLLOWING";
}

Mismatch checkFrameOffset(FrameType frameType, const Expression& offset) {
  if (!offset.foldable()) {
    return TypeMismatch{"SPECIFIED_WINDOW_FRAME_WITHOUT_FOLDABLE",
                        fmt::format("The frame's bound {} is not a constant.", offset.sql())};
  }
  const DataType& type = offset.dataType();
  const bool isRange = frameType == FrameType::kRange;
  if (isRange ? type.isNumeric() || type.isAnsiInterval() || type == kCalendarIntervalType
              : type == kIntegerType) {
    return std::nullopt;
  }
  return TypeMismatch{"SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE",
                      fmt::format("The frame's bound {} has type {}, and must be {}.", offset.sql(),
                                  type.sql(), isRange ? "a number or an interval" : "an INT")};
}

Mismatch checkFrameBounds(const SpecifiedWindowFrame& frame) {
  const Expressions offsets = frame.valueBoundaries();
  for (const ExprPtr& offset : offsets) {
    if (Mismatch mismatch = checkFrameOffset(frame.frameType, *offset)) return mismatch;
  }
  if (isBoundary(*frame.lower, FrameBoundary::kUnboundedFollowing) ||
      isBoundary(*frame.upper, FrameBoundary::kUnboundedPreceding)) {
    return TypeMismatch{"SPECIFIED_WINDOW_FRAME_INVALID_BOUND",
                        fmt::format("A frame cannot run from {} to {}.", boundSql(*frame.lower),
                                    boundSql(*frame.upper))};
  }
  if (offsets.size() < 2) return std::nullopt;
  const DataType& type = frame.lower->dataType();
  if (type != frame.upper->dataType()) {
    return TypeMismatch{"SPECIFIED_WINDOW_FRAME_DIFF_TYPES",
                        fmt::format("The frame's bounds must have one type, but have {} and {}.",
                                    type.sql(), frame.upper->dataType().sql())};
  }
  if (!type.isOrderable()) return std::nullopt;
  const Value upper = evaluateConstant(*frame.upper);
  if (upper.isNull() || compare(evaluateConstant(*frame.lower), upper) <= 0) return std::nullopt;
  return TypeMismatch{"SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON",
                      "The frame's lower bound comes after its upper bound."};
}

/// Whether an offset of this type can be added to a value of the order.
bool offsetFitsOrder(const DataType& offset, const DataType& order) {
  if (order.is(TypeKind::kDate)) {
    return offset == kIntegerType || offset.is(TypeKind::kYearMonthInterval) ||
           offset == DataType::dayTimeInterval(IntervalField::kDay, IntervalField::kDay);
  }
  if (order.isDatetime()) return offset.isAnsiInterval() || offset == kCalendarIntervalType;
  return offset == order;
}

Mismatch checkConstantInt(const Expressions& arguments, size_t index) {
  const DataType& type = arguments[index]->dataType();
  if (!arguments[index]->foldable()) return nonFoldableInput(index, type).error();
  if (type != kIntegerType) return unexpectedInputType(index, "INT", type).error();
  return std::nullopt;
}

Mismatch checkPositiveInt(const Expressions& arguments, size_t index, std::string_view role) {
  if (Mismatch mismatch = checkConstantInt(arguments, index)) return mismatch;
  const Value value = evaluateConstant(*arguments[index]);
  if (!value.isNull() && value.asInt64() > 0) return std::nullopt;
  return TypeMismatch{"VALUE_OUT_OF_RANGE",
                      fmt::format("The {} must be above 0, but is {}.", role, value.toString())};
}

}  // namespace

std::string SpecialFrameBoundary::format(Notation notation) const {
  constexpr std::array kInPlans = {"unboundedpreceding$()", "currentrow$()",
                                   "unboundedfollowing$()"};
  constexpr std::array kInSql = {"UNBOUNDED PRECEDING", "CURRENT ROW", "UNBOUNDED FOLLOWING"};
  return (notation == Notation::kPlan ? kInPlans : kInSql)[std::to_underlying(boundary)];
}

bool isBoundary(const Expression& bound, FrameBoundary boundary) {
  const auto* special = bound.as<SpecialFrameBoundary>();
  return special != nullptr && special->boundary == boundary;
}

bool SpecifiedWindowFrame::isUnbounded() const {
  return isBoundary(*lower, FrameBoundary::kUnboundedPreceding) &&
         isBoundary(*upper, FrameBoundary::kUnboundedFollowing);
}

Expressions SpecifiedWindowFrame::valueBoundaries() const {
  Expressions offsets = {lower, upper};
  std::erase_if(offsets, [](const ExprPtr& each) { return each->is<SpecialFrameBoundary>(); });
  return offsets;
}

std::string SpecifiedWindowFrame::format(Notation notation) const {
  const bool isRange = frameType == FrameType::kRange;
  if (notation == Notation::kPlan) {
    return fmt::format("specifiedwindowframe({}, {}, {})", isRange ? "RangeFrame" : "RowFrame",
                       lower->toString(), upper->toString());
  }
  return fmt::format("{} BETWEEN {} AND {}", isRange ? "RANGE" : "ROWS", boundSql(*lower),
                     boundSql(*upper));
}

Ptr<SpecifiedWindowFrame> makeFrame(FrameType type, FrameBoundary lower, FrameBoundary upper) {
  return make<SpecifiedWindowFrame>(type, make<SpecialFrameBoundary>(lower),
                                    make<SpecialFrameBoundary>(upper));
}

Mismatch WindowSpecDefinition::checkInputDataTypes() const {
  if (!frameSpecification) return std::nullopt;
  const SpecifiedWindowFrame& frame = *frameSpecification;
  if (Mismatch mismatch = checkFrameBounds(frame)) return mismatch;
  if (frame.frameType == FrameType::kRows || frame.isUnbounded()) return std::nullopt;
  if (orderSpec.empty()) {
    return TypeMismatch{"RANGE_FRAME_WITHOUT_ORDER", "A RANGE frame needs an ORDER BY."};
  }
  const Expressions offsets = frame.valueBoundaries();
  if (offsets.empty()) return std::nullopt;
  if (orderSpec.size() > 1) {
    return TypeMismatch{"RANGE_FRAME_MULTI_ORDER",
                        "A RANGE frame with an offset needs an ORDER BY of one expression."};
  }
  if (offsetFitsOrder(offsets[0]->dataType(), orderSpec[0]->dataType())) return std::nullopt;
  return TypeMismatch{"RANGE_FRAME_INVALID_TYPE",
                      fmt::format("An offset of type {} does not apply to an order of type {}.",
                                  offsets[0]->dataType().sql(), orderSpec[0]->dataType().sql())};
}

std::string WindowSpecDefinition::format(Notation notation) const {
  const bool inPlan = notation == Notation::kPlan;
  std::vector<std::string> parts;
  if (!partitionSpec.empty()) {
    parts.push_back((inPlan ? "" : "PARTITION BY ") + formatAll(partitionSpec, notation));
  }
  if (!orderSpec.empty()) {
    parts.push_back((inPlan ? "" : "ORDER BY ") + formatAll(orderSpec, notation));
  }
  if (frameSpecification) {
    parts.push_back(frameSpecification->format(notation));
  } else if (inPlan) {
    parts.emplace_back("unspecifiedframe$()");
  }
  return inPlan ? fmt::format("windowspecdefinition({})", fmt::join(parts, ", "))
                : fmt::format("({})", fmt::join(parts, " "));
}

bool WindowExpression::isBound() const {
  if (!windowSpec->frameSpecification) return false;
  const auto* function = windowFunction->as<WindowFunction>();
  if (function == nullptr) return windowFunction->is<WindowAggregate>();
  return !function->isRank() || function->arguments.size() == windowSpec->orderSpec.size();
}

/// The end of a RANGE frame is a sum, which can overflow.
bool WindowExpression::inferCanThrow() const {
  const SpecifiedWindowFrame& frame = *windowSpec->frameSpecification;
  return Expression::inferCanThrow() ||
         (frame.frameType == FrameType::kRange && !frame.valueBoundaries().empty());
}

std::string WindowExpression::format(Notation notation) const {
  return fmt::format("{} {}{}", windowFunction->format(notation),
                     notation == Notation::kSql ? "OVER " : "", windowSpec->format(notation));
}

std::string UnresolvedWindowExpression::format(Notation notation) const {
  if (notation == Notation::kSql) return fmt::format("{} OVER {}", child->sql(), windowName);
  return fmt::format("unresolvedwindowexpression({}, WindowSpecReference({}))", child->toString(),
                     windowName);
}

std::string_view nameOf(Kind kind) {
  constexpr std::array kNames = {"row_number", "rank", "dense_rank", "percent_rank", "cume_dist",
                                 "ntile",      "lag",  "lead",       "nth_value"};
  return kNames[std::to_underlying(kind)];
}

bool WindowFunction::isRank() const {
  return kind == Kind::kRank || kind == Kind::kDenseRank || kind == Kind::kPercentRank;
}

bool WindowFunction::isOffset() const { return kind == Kind::kLag || kind == Kind::kLead; }

Ptr<SpecifiedWindowFrame> WindowFunction::requiredFrame() const {
  if (kind == Kind::kNthValue) return nullptr;
  if (!isOffset()) {
    return makeFrame(kind == Kind::kCumeDist ? FrameType::kRange : FrameType::kRows,
                     FrameBoundary::kUnboundedPreceding, FrameBoundary::kCurrentRow);
  }
  const ExprPtr& distance = arguments[1];
  const ExprPtr offset =
      literal(evaluateConstant(kind == Kind::kLag ? *call("$unary_minus", {distance}) : *distance));
  return make<SpecifiedWindowFrame>(FrameType::kRows, offset, offset);
}

Mismatch WindowFunction::checkInputDataTypes() const {
  if (kind == Kind::kNTile) return checkPositiveInt(arguments, 0, "number of buckets");
  if (kind == Kind::kNthValue) return checkPositiveInt(arguments, 1, "offset");
  if (!isOffset()) return std::nullopt;
  const DataType& input = arguments[0]->dataType();
  const DataType& fallback = arguments[2]->dataType();
  if (fallback != kNullType && !fallback.sameType(input)) {
    return unexpectedInputType(2, input.sql(), fallback).error();
  }
  return checkConstantInt(arguments, 1);
}

DataType WindowFunction::inferType() const {
  if (isOffset() || kind == Kind::kNthValue) return arguments[0]->dataType();
  return kind == Kind::kPercentRank || kind == Kind::kCumeDist ? kDoubleType : kIntegerType;
}

bool WindowFunction::inferNullable() const {
  if (isOffset()) return arguments[0]->nullable() || arguments[2]->nullable();
  return kind == Kind::kNthValue;
}

std::string WindowFunction::format(Notation notation) const {
  const bool inSql = notation == Notation::kSql;
  if (inSql && isRank()) return absl::AsciiStrToUpper(nameOf(kind)) + "()";
  const std::string text = fmt::format("{}({}", nameOf(kind), formatAll(arguments, notation));
  if (kind == Kind::kNthValue && !inSql) return fmt::format("{}, {})", text, ignoreNulls);
  return text + (ignoreNulls && (kind == Kind::kNthValue || !inSql) ? ") ignore nulls" : ")");
}

std::string WindowAggregate::format(Notation notation) const {
  return make<AggregateExpression>(function, arguments, context)->format(notation);
}

ExprPtr rowNumberOver(Expressions partitionSpec, SortOrders orderSpec) {
  const auto function = make<WindowFunction>(Kind::kRowNumber);
  return make<WindowExpression>(
      function, make<WindowSpecDefinition>(std::move(partitionSpec), std::move(orderSpec),
                                           function->requiredFrame()));
}

}  // namespace cerium
