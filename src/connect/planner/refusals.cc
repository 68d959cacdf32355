#include "connect/planner/refusals.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <array>

namespace cerium::connect {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

struct Refusal {
  /// `Message.field`, or `Message.number` for a field that our messages lack.
  std::string_view field;
  std::string_view feature;
  std::string_view advice;
};

constexpr std::string_view kUseBatch = "For files that are complete, use spark.read and df.write.";
constexpr std::string_view kUsePython =
    "Cerium has no JVM. Use built-in functions, or write the function in Python.";
constexpr std::string_view kUseMapInArrow =
    "Produce the rows with a Python table function or with df.mapInArrow.";
constexpr std::string_view kUseMlLibrary = "A Python model can run in a pandas UDF.";
constexpr std::string_view kUseLimits = "Cerium runs within its --threads and --memory.";
constexpr std::string_view kUseMicros = "Use TimestampType or TimestampNTZType.";

// clang-format off
constexpr auto kRefusals = std::to_array<Refusal>({
    {"Read.is_streaming", "streaming reads (spark.readStream)", kUseBatch},
    {"Command.write_stream_operation_start", "streaming writes (df.writeStream)", kUseBatch},
    {"Command.streaming_query_command", "streaming queries (StreamingQuery)"},
    {"Command.streaming_query_manager_command", "streaming queries (spark.streams)"},
    {"Command.streaming_query_listener_bus_command", "streaming listeners (spark.streams.addListener)"},
    {"Relation.apply_in_pandas_with_state", "streaming state (applyInPandasWithState)", "Use applyInPandas."},
    {"GroupMap.transform_with_state_info", "streaming state (transformWithState)", "Use applyInPandas."},
    {"Relation.ml_relation", "MLlib (pyspark.ml)", kUseMlLibrary},
    {"Command.ml_command", "MLlib (pyspark.ml)", kUseMlLibrary},
    {"Command.pipeline_command", "declarative pipelines (pyspark.pipelines)", "Write each table with df.write."},
    {"Command.get_resources_command", "a cluster's resources (spark.resources)", kUseLimits},
    {"Command.create_resource_profile_command", "resource profiles (ResourceProfile)", kUseLimits},
    {"Command.register_data_source", "Python data sources (spark.dataSource.register)", kUseMapInArrow},
    {"Relation.common_inline_user_defined_data_source", "Python data sources", kUseMapInArrow},
    {"Command.execute_external_command", "spark.executeCommand"},
    {"CommonInlineUserDefinedFunction.scalar_scala_udf", "Scala functions", kUsePython},
    {"CommonInlineUserDefinedFunction.java_udf", "Java functions (spark.udf.registerJavaFunction and registerJavaUDAF)", kUsePython},
    {"Expression.typed_aggregate_expression", "Scala's Aggregator", kUsePython},
    {"Expression.extension", "the expressions of Spark Connect plug-ins"},

    // What came after Spark 4.1.
    {"Relation.46", "spark.read.changes"},
    {"Relation.47", "df.nearestByJoin", "Use crossJoin, and keep the best rows by row_number."},
    {"Relation.48", "df.zip", "Select all the columns from one DataFrame, or join on a key."},
    {"Read.DataSource.6", "the names of streaming sources", kUseBatch},
    {"WriteOperation.11", "schema evolution in df.write"},
    {"WriteOperationV2.10", "schema evolution in df.writeTo"},
    {"DataType.29", "timestamps with nanoseconds", kUseMicros},
    {"DataType.30", "timestamps with nanoseconds", kUseMicros},
    {"Expression.Literal.29", "timestamps with nanoseconds", kUseMicros},
    {"Expression.Literal.30", "timestamps with nanoseconds", kUseMicros},
    {"Parse.format.3", "spark.read.xml"},
    {"Catalog.27", "spark.catalog.dropTable", "Use DROP TABLE in spark.sql."},
    {"Catalog.28", "spark.catalog.dropView", "Use DROP VIEW in spark.sql."},
    {"Catalog.29", "spark.catalog.createDatabase", "Use CREATE DATABASE in spark.sql."},
    {"Catalog.30", "spark.catalog.dropDatabase", "Use DROP DATABASE in spark.sql."},
    {"Catalog.31", "spark.catalog.listPartitions", "Use SHOW PARTITIONS in spark.sql."},
    {"Catalog.32", "spark.catalog.listViews", "Use SHOW VIEWS in spark.sql."},
    {"Catalog.33", "spark.catalog.getTableProperties", "Use SHOW TBLPROPERTIES in spark.sql."},
    {"Catalog.34", "spark.catalog.getCreateTableString", "Use SHOW CREATE TABLE in spark.sql."},
    {"Catalog.35", "spark.catalog.truncateTable", "Use TRUNCATE TABLE in spark.sql."},
    {"Catalog.36", "spark.catalog.analyzeTable", "Use ANALYZE TABLE in spark.sql."},
});
// clang-format on

constexpr std::string_view kPackage = "spark.connect.";

Error refused(const Refusal& refusal) {
  Error error = errors::notImplemented(refusal.feature);
  if (refusal.advice.empty()) return error;
  return {error.kind(), error.condition(), fmt::format("{} {}", error.message(), refusal.advice),
          error.parameters()};
}

/// For a field or an enum's value that has only a number here. `owner` is a full name.
Error refusedNumber(std::string_view owner, int number) {
  const std::string field = fmt::format("{}.{}", absl::StripPrefix(owner, kPackage), number);
  const auto* known = std::ranges::find(kRefusals, field, &Refusal::field);
  if (known != kRefusals.end()) return refused(*known);
  const std::string feature = fmt::format("number {} of {}", number, owner);
  return refused({field, feature, "The client is newer than Spark 4.1, whose calls Cerium has."});
}

const Refusal* findRefusal(const FieldDescriptor& field) {
  static const auto kByField = [&pool = *field.file()->pool()] {
    absl::flat_hash_map<const FieldDescriptor*, const Refusal*> byField;
    for (const Refusal& refusal : kRefusals) {
      byField.try_emplace(pool.FindFieldByName(fmt::format("{}{}", kPackage, refusal.field)),
                          &refusal);
    }
    return byField;
  }();
  const auto found = kByField.find(&field);
  return found != kByField.end() ? found->second : nullptr;
}

void checkMessage(const Message& message);

void checkField(const Message& message, const FieldDescriptor& field) {
  if (const Refusal* refusal = findRefusal(field)) throw refused(*refusal);
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (field.enum_type() != nullptr && !field.is_repeated()) {
    const int value = reflection.GetEnumValue(message, &field);
    if (!field.enum_type()->FindValueByNumber(value)) throw refusedNumber(field.full_name(), value);
  }
  // An origin only says where a call was made, so nothing in it changes an answer.
  const Descriptor* type = field.message_type();
  if (type == nullptr || type == proto::Origin::descriptor()) return;
  if (!field.is_repeated()) {
    checkMessage(reflection.GetMessage(message, &field));
    return;
  }
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    checkMessage(reflection.GetRepeatedMessage(message, &field, i));
  }
}

void checkMessage(const Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) checkField(message, *field);
  if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty()) {
    throw refusedNumber(message.GetDescriptor()->full_name(), unknown.field(0).number());
  }
}

}  // namespace

void refuseUnsupported(const proto::Plan& plan) { checkMessage(plan); }

void refuseUnsupportedParts(const Message& extension) { checkMessage(extension); }

void refuseUnsupported(const proto::AnalyzePlanRequest& request) {
  const FieldDescriptor* question =
      proto::AnalyzePlanRequest::descriptor()->FindFieldByNumber(request.analyze_case());
  if (question != nullptr) checkField(request, *question);
}

Error refusal(const proto::Relation& relation) { return unsupportedChoice(relation, "rel_type"); }

Error refusal(const proto::Command& command) { return unsupportedChoice(command, "command_type"); }

}  // namespace cerium::connect
