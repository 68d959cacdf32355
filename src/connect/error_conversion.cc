#include "connect/error_conversion.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/struct.pb.h>
#include <google/rpc/error_details.pb.h>
#include <google/rpc/status.pb.h>
#include <simdutf.h>
#include <spark/connect/base.pb.h>

#include <ranges>

#include "connect/errors.h"
#include "connect/sql_state.h"

namespace cerium::connect {
namespace {

/// Clients refuse a status of more than 8 KiB. These are the shares of its message and parameters.
constexpr size_t kMessageBudget = 5600;
constexpr size_t kMaxParameterBytes = 1024;

/// How many bytes of `text` fit in `budget`. A status holds its message twice: percent-encoded,
/// and in base 64 among the details.
size_t countFitting(const std::ranges::range auto& text, size_t budget) {
  size_t count = 0;
  size_t thirds = 0;
  for (const char byte : text) {
    thirds += 4 + (absl::ascii_isprint(byte) && byte != '%' ? 3 : 9);
    if (thirds > 3 * budget) break;
    ++count;
  }
  return count;
}

/// Spark 3.5's client sees no more than this, and a traceback says most in its last lines.
std::string abbreviate(std::string_view text) {
  if (countFitting(text, kMessageBudget) == text.size()) return std::string(text);
  const size_t head = countFitting(text, kMessageBudget / 2);
  const size_t tail = countFitting(std::views::reverse(text), kMessageBudget / 2);
  return toValidUtf8(
      fmt::format("{}\n...\n{}", text.substr(0, head), text.substr(text.size() - tail)));
}

/// A client introduces a Python error itself, and expects the bare traceback.
std::string textOf(const Error& error) {
  return toValidUtf8(error.kind() == ErrorKind::kPython ? error.message() : error.what());
}

/// Jobs catch these by their classes, to try a write again.
constexpr auto kDeltaConflicts = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"DELTA_CONCURRENT_APPEND", "io.delta.exceptions.ConcurrentAppendException"},
    {"DELTA_CONCURRENT_DELETE_DELETE", "io.delta.exceptions.ConcurrentDeleteDeleteException"},
    {"DELTA_CONCURRENT_DELETE_READ", "io.delta.exceptions.ConcurrentDeleteReadException"},
    {"DELTA_CONCURRENT_TRANSACTION", "io.delta.exceptions.ConcurrentTransactionException"},
    {"DELTA_CONCURRENT_WRITE", "io.delta.exceptions.ConcurrentWriteException"},
    {"DELTA_METADATA_CHANGED", "io.delta.exceptions.MetadataChangedException"},
    {"DELTA_PROTOCOL_CHANGED", "io.delta.exceptions.ProtocolChangedException"},
});

/// The Java class that Spark raises, and the parents by which clients know it.
std::vector<std::string_view> classesOf(const Error& error) {
  constexpr std::string_view kAnalysis = "org.apache.spark.sql.AnalysisException";
  if (error.condition() == errors::kSettingNotFound) {
    return {"org.apache.spark.SparkNoSuchElementException"};
  }
  if (error.condition().starts_with("INCONSISTENT_BEHAVIOR_CROSS_VERSION")) {
    return {"org.apache.spark.SparkUpgradeException"};
  }
  for (const auto& [condition, name] : kDeltaConflicts) {
    if (error.condition().starts_with(condition)) {
      return {name, "io.delta.exceptions.DeltaConcurrentModificationException"};
    }
  }
  switch (error.kind()) {
    case ErrorKind::kParse:
      return {"org.apache.spark.sql.catalyst.parser.ParseException", kAnalysis};
    case ErrorKind::kAnalysis:
      return {kAnalysis};
    case ErrorKind::kArithmetic:
      return {"org.apache.spark.SparkArithmeticException", "java.lang.ArithmeticException"};
    case ErrorKind::kNumberFormat:
      return {"org.apache.spark.SparkNumberFormatException", "java.lang.NumberFormatException"};
    case ErrorKind::kDateTime:
      return {"org.apache.spark.SparkDateTimeException", "java.time.DateTimeException"};
    case ErrorKind::kArrayIndexOutOfBounds:
      return {"org.apache.spark.SparkArrayIndexOutOfBoundsException",
              "java.lang.ArrayIndexOutOfBoundsException"};
    case ErrorKind::kIllegalArgument:
      return {"org.apache.spark.SparkIllegalArgumentException",
              "java.lang.IllegalArgumentException"};
    case ErrorKind::kUnsupportedOperation:
      return {"org.apache.spark.SparkUnsupportedOperationException",
              "java.lang.UnsupportedOperationException"};
    case ErrorKind::kRuntime:
      return {"org.apache.spark.SparkRuntimeException"};
    case ErrorKind::kPython:
      return {"org.apache.spark.api.python.PythonException"};
    case ErrorKind::kExecution:
    case ErrorKind::kInternal:
      break;
  }
  return {"org.apache.spark.SparkException"};
}

std::string parametersAsJson(const Error& error) {
  google::protobuf::Struct object;
  for (const auto& [name, value] : error.parameters()) {
    (*object.mutable_fields())[name].set_string_value(toValidUtf8(value));
  }
  std::string json;
  return google::protobuf::json::MessageToJsonString(object, &json).ok() ? json : "{}";
}

google::rpc::ErrorInfo errorInfoOf(const Error& error, const std::string& errorId) {
  const std::vector<std::string_view> classes = classesOf(error);
  google::rpc::ErrorInfo info;
  info.set_reason(classes.front());
  info.set_domain("org.apache.spark");
  auto& metadata = *info.mutable_metadata();
  metadata["classes"] = fmt::format("{}", classes);  // fmt's list of strings is JSON's.
  metadata["errorClass"] = error.condition();
  if (const auto sqlState = sqlStateOf(error.condition())) metadata["sqlState"] = *sqlState;
  if (!errorId.empty()) metadata["errorId"] = errorId;
  if (std::string json = parametersAsJson(error); json.size() <= kMaxParameterBytes) {
    metadata["messageParameters"] = std::move(json);
  }
  return info;
}

void describeCallSite(const Origin& origin,
                      proto::FetchErrorDetailsResponse::QueryContext& context) {
  context.set_context_type(proto::FetchErrorDetailsResponse::QueryContext::DATAFRAME);
  context.set_fragment(toValidUtf8(origin.fragment()));
  context.set_call_site(toValidUtf8(origin.sqlText->substr(origin.stop)));
  context.set_summary(toValidUtf8(origin.summary()) + "\n");
}

/// Spark counts UTF-16 units, and its stop is the last one of the fragment.
void describeSqlText(const Origin& origin,
                     proto::FetchErrorDetailsResponse::QueryContext& context) {
  const auto indexAt = [&](size_t offset) {
    const std::string_view before = std::string_view(*origin.sqlText).substr(0, offset);
    return static_cast<int32_t>(simdutf::utf16_length_from_utf8(before.data(), before.size()));
  };
  context.set_context_type(proto::FetchErrorDetailsResponse::QueryContext::SQL);
  context.set_start_index(indexAt(origin.start));
  context.set_stop_index(indexAt(origin.stop) - 1);
  context.set_fragment(toValidUtf8(origin.fragment()));
  context.set_summary(toValidUtf8(origin.summary()));
}

}  // namespace

Error toError(const std::exception& exception) {
  const auto* error = dynamic_cast<const Error*>(&exception);
  return error != nullptr ? *error : errors::internal(exception.what());
}

RpcFailure toFailure(const Error& error, const std::string& errorId) {
  google::rpc::Status status;
  status.set_code(kInternalStatus);
  status.set_message(abbreviate(textOf(error)));
  status.add_details()->PackFrom(errorInfoOf(error, errorId));
  return {status.message(), status.SerializeAsString()};
}

void describeError(const Error& error, proto::FetchErrorDetailsResponse& response) {
  response.set_root_error_idx(0);
  proto::FetchErrorDetailsResponse::Error& root = *response.add_errors();
  root.set_message(textOf(error));
  for (const std::string_view name : classesOf(error)) root.add_error_type_hierarchy(name);

  proto::FetchErrorDetailsResponse::SparkThrowable& throwable = *root.mutable_spark_throwable();
  throwable.set_error_class(error.condition());
  if (const auto sqlState = sqlStateOf(error.condition())) throwable.set_sql_state(*sqlState);
  for (const auto& [name, value] : error.parameters()) {
    (*throwable.mutable_message_parameters())[name] = toValidUtf8(value);
  }
  if (const Origin& origin = error.origin(); origin.hasText()) {
    (origin.isCallSite ? describeCallSite : describeSqlText)(origin,
                                                             *throwable.add_query_contexts());
  }
}

}  // namespace cerium::connect
