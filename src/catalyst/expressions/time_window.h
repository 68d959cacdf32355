#pragma once

// Windows of time, as `struct<start, end>`. The analyzer replaces each by a column.

#include "catalyst/expressions/expression.h"

namespace cerium {

/// Whether the type is that of a window: a struct of two timestamps, `start` and `end`.
bool isTimeWindowType(const DataType& type);

/// What `window` and `session_window` share.
class TimeWindowBase : public Expression {
 public:
  ExprPtr timeColumn;

  std::optional<TypeMismatch> checkInputDataTypes() const override;

 protected:
  using Expression::Expression;

 private:
  /// Only TimeWindowing and SessionWindowing can tell the nullability of the column.
  bool isBound() const final { return false; }
  DataType inferType() const final { return kNullType; }
};

/// Windows of one length, which begin at `startTime` plus any multiple of `slideDuration` after the
/// epoch. All three are in microseconds.
class TimeWindow final : public Node<TimeWindow, TimeWindowBase> {
 public:
  int64_t windowDuration = 0;
  int64_t slideDuration = 0;
  int64_t startTime = 0;
  auto fields(this auto& self) {
    return std::tie(self.timeColumn, self.windowDuration, self.slideDuration, self.startTime);
  }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

/// A row's window lasts for the gap. As a grouping key, windows that touch are one.
class SessionWindow final : public Node<SessionWindow, TimeWindowBase> {
 public:
  /// A calendar interval.
  ExprPtr gapDuration;
  auto fields(this auto& self) { return std::tie(self.timeColumn, self.gapDuration); }

  std::string format(Notation notation) const override;
};

}  // namespace cerium
