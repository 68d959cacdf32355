#include "catalyst/expressions/time_window.h"

#include <fmt/format.h>

#include "functions/adapter/declarations.h"

namespace cerium {
namespace {

bool isTimestampType(const DataType& type) {
  return type == kTimestampType || type == kTimestampNtzType;
}

}  // namespace

bool isTimeWindowType(const DataType& type) {
  const std::vector<StructField>& fields = type.fields();
  return type.is(TypeKind::kStruct) && fields.size() == 2 && fields[0].name == "start" &&
         fields[1].name == "end" && isTimestampType(fields[0].type) &&
         fields[1].type == fields[0].type;
}

std::optional<TypeMismatch> TimeWindowBase::checkInputDataTypes() const {
  const DataType& type = timeColumn->dataType();
  if (isTimestampType(type)) return std::nullopt;
  return unexpectedInputType(0, "TIMESTAMP or TIMESTAMP_NTZ", type).error();
}

std::optional<TypeMismatch> TimeWindow::checkInputDataTypes() const {
  if (std::optional<TypeMismatch> mismatch = TimeWindowBase::checkInputDataTypes()) return mismatch;
  if (windowDuration <= 0 || slideDuration <= 0) {
    return TypeMismatch{"VALUE_OUT_OF_RANGE", "A window's length and its slide must be above 0."};
  }
  if (slideDuration > windowDuration) {
    return TypeMismatch{"PARAMETER_CONSTRAINT_VIOLATION",
                        "A window's slide must not be more than its length."};
  }
  if (startTime >= slideDuration || startTime <= -slideDuration) {
    return TypeMismatch{"PARAMETER_CONSTRAINT_VIOLATION",
                        "A window's start must be shorter than its slide."};
  }
  return std::nullopt;
}

std::string TimeWindow::format(Notation notation) const {
  return fmt::format("window({}, {}, {}, {})", timeColumn->format(notation), windowDuration,
                     slideDuration, startTime);
}

std::string SessionWindow::format(Notation notation) const {
  return fmt::format("session_window({}, {})", timeColumn->format(notation),
                     gapDuration->format(notation));
}

}  // namespace cerium
