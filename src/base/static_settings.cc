#include "base/static_settings.h"

#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace cerium {
namespace {

/// Those under `spark.sql.` that Spark fixes when it starts, but for those that Cerium reads at
/// each statement.
constexpr std::string_view kStaticSettings =
    "broadcastExchange.maxThreadThreshold cache.serializer catalog.spark_catalog.defaultDatabase "
    "codegen.cache.maxEntries codegen.comments debug "
    "defaultUrlStreamHandlerFactory.enabled event.truncate.length extensions "
    "filesourceTableRelationCacheSize globalTempDatabase hive.metastore.barrierPrefixes "
    "hive.metastore.jars hive.metastore.jars.path hive.metastore.sharedPrefixes "
    "hive.metastore.version hive.thriftServer.singleSession hive.version "
    "legacy.sessionInitWithConfigDefaults metadataCacheTTLSeconds queryExecutionListeners "
    "sources.disabledJdbcConnProviderList sources.schemaStringLengthThreshold "
    "subquery.maxThreadThreshold ui.retainedExecutions";

/// Those under `spark.connect.` that a server reads when it starts.
constexpr std::string_view kServerSettings =
    "execute.manager.detachedTimeout execute.manager.maintenanceInterval "
    "execute.reattachable.observerRetryBufferSize maxPlanSize "
    "session.manager.defaultSessionTimeout";

/// The usual ones under `spark.` that belong to a cluster, and not to a session.
constexpr std::string_view kClusterSettings =
    "archives broadcast.compress cores.max default.parallelism driver.cores driver.extraClassPath "
    "driver.extraJavaOptions driver.maxResultSize driver.memory driver.memoryOverhead "
    "dynamicAllocation.enabled dynamicAllocation.executorIdleTimeout "
    "dynamicAllocation.initialExecutors dynamicAllocation.maxExecutors "
    "dynamicAllocation.minExecutors eventLog.dir eventLog.enabled executor.cores "
    "executor.extraClassPath executor.extraJavaOptions executor.heartbeatInterval "
    "executor.instances executor.memory executor.memoryOverhead files io.compression.codec jars "
    "jars.packages kryoserializer.buffer.max locality.wait memory.fraction memory.offHeap.enabled "
    "memory.offHeap.size memory.storageFraction network.timeout rdd.compress "
    "rpc.message.maxSize scheduler.mode serializer shuffle.compress shuffle.service.enabled "
    "speculation submit.deployMode task.cpus task.maxFailures ui.enabled ui.port";

bool isAmongSettings(std::string_view key, std::string_view prefix, std::string_view names) {
  if (!absl::ConsumePrefix(&key, prefix)) return false;
  const std::vector<std::string_view> listed = absl::StrSplit(names, ' ');
  return std::ranges::contains(listed, key);
}

/// The jars, packages and extensions of Iceberg, Delta and S3, whose work is built in.
constexpr std::string_view kBuiltInLibraries =
    "iceberg- delta-spark delta-core delta-storage hadoop-aws aws-java-sdk software.amazon.awssdk "
    "IcebergSparkSessionExtensions DeltaSparkSessionExtension";

bool isBuiltInLibrary(std::string_view name) {
  name = name.substr(name.rfind('/') + 1);
  const std::vector<std::string_view> marks = absl::StrSplit(kBuiltInLibraries, ' ');
  return std::ranges::any_of(marks, [&](std::string_view mark) { return name.contains(mark); });
}

}  // namespace

bool namesOnlyBuiltInLibraries(std::string_view list) {
  const std::vector<std::string_view> names = absl::StrSplit(list, ',', absl::SkipWhitespace());
  return !names.empty() && std::ranges::all_of(names, isBuiltInLibrary);
}

std::optional<std::string> staticSettingWarning(std::string_view key, std::string_view value) {
  if (isAmongSettings(key, "spark.", "jars jars.packages sql.extensions") &&
      namesOnlyBuiltInLibraries(value)) {
    return std::nullopt;
  }
  if (isAmongSettings(key, "spark.sql.", kStaticSettings) ||
      isAmongSettings(key, "spark.connect.", kServerSettings)) {
    return fmt::format("Setting {} has no effect once a session runs.", key);
  }
  if (isAmongSettings(key, "spark.", kClusterSettings)) {
    return fmt::format(
        "Setting {} has no effect. Cerium runs on this machine, within --threads and --memory.",
        key);
  }
  return std::nullopt;
}

}  // namespace cerium
