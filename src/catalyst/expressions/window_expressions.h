#pragma once

// `function OVER (PARTITION BY ... ORDER BY ... frame)`

#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/sort_order.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium {

/// A part of an OVER clause. It has no value of its own.
class WindowClause : public Expression {
 protected:
  using Expression::Expression;

 private:
  DataType inferType() const final { return kNullType; }
  bool inferFoldable() const final { return false; }
};

enum class FrameType : uint8_t { kRows, kRange };
enum class FrameBoundary : uint8_t { kUnboundedPreceding, kCurrentRow, kUnboundedFollowing };

class SpecialFrameBoundary final : public Node<SpecialFrameBoundary, WindowClause> {
 public:
  FrameBoundary boundary = FrameBoundary::kCurrentRow;
  auto fields(this auto& self) { return std::tie(self.boundary); }

  std::string format(Notation notation) const override;
};

/// Whether a bound of a frame is this special one.
bool isBoundary(const Expression& bound, FrameBoundary boundary);

/// Each bound is a SpecialFrameBoundary or an offset from the current row. `n FOLLOWING` is `n`,
/// and `n PRECEDING` is the unary minus of `n`.
class SpecifiedWindowFrame final : public Node<SpecifiedWindowFrame, WindowClause> {
 public:
  FrameType frameType = FrameType::kRange;
  ExprPtr lower;
  ExprPtr upper;
  auto fields(this auto& self) { return std::tie(self.frameType, self.lower, self.upper); }

  /// Whether it is the whole partition.
  bool isUnbounded() const;
  /// The bounds that are offsets.
  Expressions valueBoundaries() const;

  std::string format(Notation notation) const override;
};

Ptr<SpecifiedWindowFrame> makeFrame(FrameType type, FrameBoundary lower, FrameBoundary upper);

class WindowSpecDefinition final : public Node<WindowSpecDefinition, WindowClause> {
 public:
  Expressions partitionSpec;
  SortOrders orderSpec;
  /// Null if the query gives none, until ResolveWindowFrame supplies it.
  Ptr<SpecifiedWindowFrame> frameSpecification;
  auto fields(this auto& self) {
    return std::tie(self.partitionSpec, self.orderSpec, self.frameSpecification);
  }

  /// Checks the frame too, whose offsets must first be coerced to the type of the order.
  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

/// Once it is resolved, `windowFunction` is a WindowFunction or a WindowAggregate. After analysis
/// it stands only in a Window operator.
class WindowExpression final : public Node<WindowExpression, Expression> {
 public:
  ExprPtr windowFunction;
  Ptr<WindowSpecDefinition> windowSpec;
  auto fields(this auto& self) { return std::tie(self.windowFunction, self.windowSpec); }

  std::string format(Notation notation) const override;

 private:
  bool isBound() const override;
  DataType inferType() const override { return windowFunction->dataType(); }
  bool inferNullable() const override { return windowFunction->nullable(); }
  bool inferFoldable() const override { return false; }
  bool inferCanThrow() const override;
};

/// `child OVER windowName`
class UnresolvedWindowExpression final
    : public Node<UnresolvedWindowExpression, UnresolvedExpression> {
 public:
  ExprPtr child;
  std::string windowName;
  auto fields(this auto& self) { return std::tie(self.child, self.windowName); }

  std::string format(Notation notation) const override;
};

enum class WindowFunctionKind : uint8_t {
  kRowNumber,
  kRank,  ///< The arguments of the three ranks are the window's order expressions.
  kDenseRank,
  kPercentRank,
  kCumeDist,
  kNTile,     ///< (buckets)
  kLag,       ///< (input, offset, default)
  kLead,      ///< (input, offset, default)
  kNthValue,  ///< (input, offset)
};

std::string_view nameOf(WindowFunctionKind kind);

/// A function that has a meaning only over a window.
class WindowFunction final : public Node<WindowFunction, Expression> {
 public:
  WindowFunctionKind kind = WindowFunctionKind::kRowNumber;
  Expressions arguments;
  bool ignoreNulls = false;
  auto fields(this auto& self) { return std::tie(self.kind, self.arguments, self.ignoreNulls); }

  bool isRank() const;
  /// lag or lead
  bool isOffset() const;
  /// The only frame that it accepts. Null if it takes any.
  Ptr<SpecifiedWindowFrame> requiredFrame() const;

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
  bool inferFoldable() const override { return false; }
};

/// An aggregate function over a frame. It is no AggregateExpression, so that one of those always
/// means an aggregation of the query's groups, as the inner call of `sum(sum(x)) OVER ()` does.
class WindowAggregate final : public Node<WindowAggregate, FunctionExpression> {
 public:
  AggregateFunctionPtr function;
  Expressions arguments;
  EvalContext context;
  auto fields(this auto& self) { return std::tie(self.function, self.arguments, self.context); }

  const Function& callee() const override { return *function; }
  CallSite callSite() const override { return callSiteOf(*function, arguments, context); }

  std::string format(Notation notation) const override;

 private:
  bool inferFoldable() const override { return false; }
};

/// `row_number() OVER (PARTITION BY ... ORDER BY ...)`, resolved. It is an INT, from 1.
ExprPtr rowNumberOver(Expressions partitionSpec, SortOrders orderSpec);

}  // namespace cerium
