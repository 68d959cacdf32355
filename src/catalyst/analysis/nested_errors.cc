#include "catalyst/analysis/nested_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "types/quoting.h"

namespace cerium::errors {
namespace {

Error refuseNested(std::string condition, std::string message, Error::Parameters parameters = {}) {
  return {ErrorKind::kAnalysis, std::move(condition), std::move(message), std::move(parameters)};
}

std::string inQuotes(const Expression& expression) { return '"' + expression.sql() + '"'; }

}  // namespace

Error fieldNotFound(std::string_view name, const Schema& fields) {
  const auto quoteField = [](const StructField& field) { return quoteIdentifier(field.name); };
  const std::string known =
      fmt::to_string(fmt::join(std::views::transform(fields, quoteField), ", "));
  return refuseNested(
      "FIELD_NOT_FOUND",
      fmt::format("The struct has no field {}. Its fields are: {}.", quoteIdentifier(name), known),
      {{"fieldName", quoteIdentifier(name)}, {"fields", known}});
}

Error ambiguousReferenceToFields(std::string_view name, size_t count) {
  return refuseNested(
      "AMBIGUOUS_REFERENCE_TO_FIELDS",
      fmt::format("The struct has {} fields named {}.", count, quoteIdentifier(name)),
      {{"field", quoteIdentifier(name)}, {"count", fmt::to_string(count)}});
}

Error invalidExtractFieldType(const Expression& extraction) {
  return refuseNested("INVALID_EXTRACT_FIELD_TYPE",
                      fmt::format("A struct's field is named by a string literal, and {} is none.",
                                  inQuotes(extraction)),
                      {{"extraction", inQuotes(extraction)}});
}

Error invalidExtractBaseFieldType(const Expression& base) {
  const std::string type = quoteType(base.dataType());
  return refuseNested(
      "INVALID_EXTRACT_BASE_FIELD_TYPE",
      fmt::format("Only a struct, an array or a map has parts to extract, and {} has the type {}.",
                  inQuotes(base), type),
      {{"base", inQuotes(base)}, {"other", type}});
}

}  // namespace cerium::errors
