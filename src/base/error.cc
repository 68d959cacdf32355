#include "base/error.h"

#include <fmt/format.h>

namespace cerium {

Error::Error(ErrorKind kind, std::string condition, std::string message, Parameters parameters) {
  std::string text = fmt::format("[{}] {}", condition, message);
  details_ = std::make_shared<const Details>(kind, std::move(condition), std::move(message),
                                             std::move(parameters), Origin{}, std::move(text));
}

Error Error::at(const Origin& origin) const {
  if (details_->origin.hasText() || !origin.hasText()) return *this;
  auto details = std::make_shared<Details>(*details_);
  details->origin = origin;
  details->text += "\n" + origin.summary();
  Error placed = *this;
  placed.details_ = std::move(details);
  return placed;
}

namespace errors {

Error internal(std::string_view message, std::source_location location) {
  return {ErrorKind::kInternal, "INTERNAL_ERROR",
          fmt::format("{} ({}:{}). This is a bug in Cerium.", message, location.file_name(),
                      location.line())};
}

Error notImplemented(std::string_view feature) {
  return {ErrorKind::kUnsupportedOperation,
          "UNSUPPORTED_FEATURE.NOT_IMPLEMENTED",
          fmt::format("Cerium does not support {} yet.", feature),
          {{"feature", std::string(feature)}}};
}

Error cancelled() {
  return {ErrorKind::kExecution, "OPERATION_CANCELED", "The query was cancelled."};
}

}  // namespace errors
}  // namespace cerium
