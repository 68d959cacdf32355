#include "sources/iceberg/write/spark_write_conf.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "sources/iceberg/write/row_lineage.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

constexpr int64_t kMebibyte = 1 << 20;

/// The three places that a choice can come from.
struct Choices {
  PropertyReader options;
  const SqlConf& session;
  PropertyReader table;
};

/// The word in the properties of a row-level operation, as in `write.merge.mode`, or null.
const char* commandOf(WriteOperation operation) {
  switch (operation) {
    case WriteOperation::kDeleteWhere:
    case WriteOperation::kDelete:
      return "delete";
    case WriteOperation::kUpdate:
      return "update";
    case WriteOperation::kMerge:
      return "merge";
    default:
      return nullptr;
  }
}

void requireParquet(const PropertyReader& source, const std::string& key) {
  const std::optional<std::string> format = source.text(key);
  if (!format || absl::EqualsIgnoreCase(*format, "parquet")) return;
  throw errors::notImplemented(
      fmt::format("writing Iceberg's files in another format than Parquet ({}={})", key, *format));
}

void refuseUnsupported(const Choices& from) {
  if (from.options.text("write-format")) {
    requireParquet(from.options, "write-format");
  } else {
    requireParquet(from.table, "write.format.default");
  }
  if (from.table.text("encryption.key-id")) {
    throw errors::notImplemented("encrypted Iceberg tables (encryption.key-id)");
  }
}

/// A setting of write-audit-publish, which counts only for a table that allows it.
std::optional<std::string> auditSetting(const Choices& from, const char* key) {
  return from.table.flag("write.wap.enabled", false) ? from.session.getString(key) : std::nullopt;
}

/// `prefixes` start the table's properties, with the one that counts most first.
Properties parquetOptions(const Choices& from, std::initializer_list<std::string> prefixes) {
  static constexpr auto kNames = std::to_array<std::pair<const char*, const char*>>({
      {"compression-codec", "compression"},
      {"compression-level", "parquet.compression.codec.zstd.level"},
      {"row-group-size-bytes", "parquet.block.size"},
      {"page-size-bytes", "parquet.page.size"},
      {"page-row-limit", "parquet.page.row.count.limit"},
      {"dict-size-bytes", "parquet.dictionary.page.size"},
  });
  Properties options;
  for (const auto& [name, option] : kNames) {
    std::optional<std::string> value;
    if (std::string_view(name).starts_with("compression")) {
      value = from.options.text(name);
      if (!value) value = from.session.getString(fmt::format("spark.sql.iceberg.{}", name));
    }
    for (const std::string& prefix : prefixes) {
      if (!value) value = from.table.text(prefix + name);
    }
    if (value) options[option] = *value;
  }
  // Tables from before Iceberg 1.4 do not say, and mean this.
  options.emplace("compression", "gzip");
  return options;
}

FileWriteConf dataFileConf(const Choices& from) {
  std::optional<int64_t> size = from.options.number("target-file-size-bytes", 1);
  if (!size) size = from.table.number("write.target-file-size-bytes", 1);
  return {parquetOptions(from, {"write.parquet."}),
          static_cast<uint64_t>(size.value_or(512 * kMebibyte))};
}

FileWriteConf deleteFileConf(const Choices& from) {
  requireParquet(from.table, "write.delete.format.default");
  const auto size = from.table.number("write.delete.target-file-size-bytes", 1);
  return {parquetOptions(from, {"write.delete.parquet.", "write.parquet."}),
          static_cast<uint64_t>(size.value_or(64 * kMebibyte))};
}

std::string branchOf(const IcebergTable& table, const Choices& from) {
  std::optional<std::string> chosen;
  for (const auto& given : {table.selector().branch, from.options.text("branch"),
                            auditSetting(from, "spark.wap.branch")}) {
    if (chosen && given && given != chosen) {
      throw errors::unsupportedByIceberg(
          fmt::format("a write to both the branches {} and {}", *chosen, *given));
    }
    if (given) chosen = given;
  }
  const std::string branch = chosen.value_or(kMainBranch);
  const auto& refs = table.metadata()->refs;
  if (const auto ref = refs.find(branch); ref != refs.end() && !ref->second.isBranch) {
    throw errors::readOnlyIcebergTable(table.name(), fmt::format("{} is a tag", branch));
  }
  return branch;
}

int32_t outputSpecIdOf(const TableMetadata& table, const Choices& from) {
  const int64_t id = from.options.number("output-spec-id").value_or(table.defaultSpecId);
  if (id <= INT32_MAX && table.findSpec(id)) return id;
  throw errors::invalidIcebergProperty("output-spec-id", std::to_string(id),
                                       "the id of one of the table's partition specs");
}

std::optional<IsolationLevel> isolationLevelIn(const PropertyReader& source,
                                               const std::string& key) {
  return source.choice(key, {"serializable", "snapshot"}).transform([](const std::string& name) {
    return name == "snapshot" ? IsolationLevel::kSnapshot : IsolationLevel::kSerializable;
  });
}

void setRowLevel(SparkWriteConf& conf, const TableMetadata& table, const Choices& from,
                 std::string_view command) {
  conf.isolationLevel =
      isolationLevelIn(from.table, fmt::format("write.{}.isolation-level", command))
          .value_or(IsolationLevel::kSerializable);
  const std::string modeKey = fmt::format("write.{}.mode", command);
  if (from.table.choice(modeKey, {"copy-on-write", "merge-on-read"}) != "merge-on-read") {
    conf.carriesLineage = table.formatVersion >= kRowLineageVersion;
  } else if (table.formatVersion == 1) {
    throw errors::invalidIcebergProperty(modeKey, "merge-on-read",
                                         "only copy-on-write in format version 1");
  } else if (table.formatVersion == 2) {
    conf.deleteFiles = deleteFileConf(from);
    const auto granularity = from.table.choice("write.delete.granularity", {"file", "partition"});
    conf.removal =
        granularity == "partition" ? RowRemoval::kDeletesByPartition : RowRemoval::kDeletesByFile;
  } else {
    conf.removal = RowRemoval::kDeletionVectors;
    conf.carriesLineage = command != "delete";
  }
}

void setOverwrite(SparkWriteConf& conf, const WriteInfo& info, const Choices& from) {
  if (const auto level = isolationLevelIn(from.options, "isolation-level")) {
    conf.isolationLevel = *level;
    conf.validateFromSnapshotId = from.options.number("validate-from-snapshot-id", INT64_MIN);
  } else if (info.readsTable) {
    // Java checks nothing here, and loses the rows that came while the query ran.
    conf.isolationLevel = IsolationLevel::kSerializable;
  }
}

Properties snapshotPropertiesOf(const WriteInfo& info, const SqlConf& session) {
  Properties properties = propertiesWithPrefix(info.options, "snapshot-property.");
  properties.merge(propertiesWithPrefix(Properties(session.all().begin(), session.all().end()),
                                        "spark.sql.iceberg.snapshot-property."));
  return properties;
}

}  // namespace

SparkWriteConf SparkWriteConf::of(const IcebergTable& table, const WriteInfo& info) {
  const TableMetadata& metadata = *table.metadata();
  const Choices from{PropertyReader(info.options), table.context().conf,
                     PropertyReader(metadata.properties)};
  refuseUnsupported(from);
  SparkWriteConf conf{.branch = branchOf(table, from),
                      .outputSpecId = outputSpecIdOf(metadata, from),
                      .dataFiles = dataFileConf(from),
                      .snapshotProperties = snapshotPropertiesOf(info, from.session)};
  if (const auto auditId = auditSetting(from, "spark.wap.id")) {
    if (auditSetting(from, "spark.wap.branch")) {
      throw errors::unsupportedByIceberg("both spark.wap.id and spark.wap.branch");
    }
    conf.isStagedOnly = true;
    conf.snapshotProperties["wap.id"] = *auditId;
  }
  const char* command = commandOf(info.operation);
  if (const SnapshotPtr start =
          command ? table.snapshot() : latestSnapshot(metadata, conf.branch)) {
    conf.validateFromSnapshotId = start->snapshotId;
  }
  if (command) {
    setRowLevel(conf, metadata, from, command);
  } else if (info.operation != WriteOperation::kAppend) {
    setOverwrite(conf, info, from);
  }
  return conf;
}

SnapshotPtr latestSnapshot(const TableMetadata& table, const std::string& branch) {
  const SnapshotPtr head = table.snapshotOf(branch);
  return head ? head : table.currentSnapshot();
}

}  // namespace cerium::iceberg
