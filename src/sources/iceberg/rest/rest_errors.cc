#include "sources/iceberg/rest/rest_errors.h"

#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "sources/io/store_errors.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

RestFailure RestFailure::of(const HttpReply& reply) try {
  const Json body = parseJson(reply.body);
  const auto text = [](const Json& object, const char* key) {
    return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
  };
  const Json& error = body.at("error");
  if (error.is_string()) return {error, text(body, "error_description")};
  return {text(error, "type"), text(error, "message")};
} catch (const Json::exception&) {
  return {};
}

std::string describeFailure(const HttpReply& reply) {
  if (reply.status == 0) return fmt::format("no whole reply came: {}", reply.body);
  const RestFailure failure = RestFailure::of(reply);
  if (failure.type.empty() && failure.message.empty()) return fmt::format("HTTP {}", reply.status);
  return fmt::format("HTTP {}, {}: {}", reply.status, failure.type,
                     absl::StripSuffix(failure.message, "."));
}

}  // namespace cerium::iceberg

namespace cerium::errors {
namespace {

Error restFailure(std::string_view cause, std::string_view catalog, std::string_view action,
                  std::string_view reason) {
  return {ErrorKind::kExecution,
          fmt::format("REST_CATALOG_ERROR.{}", cause),
          fmt::format("The catalog `{}` cannot {}: {}.", catalog, action, reason),
          {{"catalog", std::string(catalog)}}};
}

std::string_view causeOf(int status) {
  if (status == 0) return "UNREACHABLE";
  if (status == 401 || status == 419) return "NOT_AUTHORIZED";
  return status == 403 ? "FORBIDDEN" : "REQUEST_FAILED";
}

}  // namespace

Error restRequestFailed(std::string_view catalog, std::string_view action,
                        const iceberg::HttpReply& reply) {
  return restFailure(causeOf(reply.status), catalog, action, iceberg::describeFailure(reply));
}

Error malformedRestReply(std::string_view catalog, std::string_view action,
                         std::string_view reason) {
  return restFailure("MALFORMED_REPLY", catalog, action,
                     fmt::format("the reply is not as Iceberg's protocol has it: {}", reason));
}

Error invalidRestOption(std::string_view catalog, std::string_view key,
                        std::string_view requirement) {
  return invalidStoreSetting(fmt::format("spark.sql.catalog.{}.{}", catalog, key), requirement);
}

Error invalidRestName(std::string_view catalog, std::string_view name) {
  return {
      ErrorKind::kAnalysis,
      "INVALID_SCHEMA_OR_RELATION_NAME",
      fmt::format("The catalog `{}` cannot have the name {:?}, which no URL tells from another.",
                  catalog, name),
      {{"name", fmt::format("`{}`", name)}}};
}

}  // namespace cerium::errors
