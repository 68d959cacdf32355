#pragma once

// The entries of a Delta log. Each lists its members once, under the protocol's names, and both its
// JSON and its column in a checkpoint come from that list.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cerium::delta {

using StringMap = std::map<std::string, std::optional<std::string>>;

struct Protocol {
  static constexpr std::string_view kName = "protocol";

  int32_t minReaderVersion = 0;
  int32_t minWriterVersion = 0;
  std::optional<std::vector<std::string>> readerFeatures;
  std::optional<std::vector<std::string>> writerFeatures;

  void members(this auto& self, auto&& visit) {
    visit("minReaderVersion", self.minReaderVersion);
    visit("minWriterVersion", self.minWriterVersion);
    visit("readerFeatures", self.readerFeatures);
    visit("writerFeatures", self.writerFeatures);
  }
  bool operator==(const Protocol&) const = default;
};

struct Format {
  std::string provider = "parquet";
  StringMap options;

  void members(this auto& self, auto&& visit) {
    visit("provider", self.provider);
    visit("options", self.options);
  }
  bool operator==(const Format&) const = default;
};

struct TableMetadata {
  static constexpr std::string_view kName = "metaData";

  std::string id;
  std::optional<std::string> name;
  std::optional<std::string> description;
  Format format;
  std::string schemaString;
  std::vector<std::string> partitionColumns;
  std::map<std::string, std::string> configuration;
  std::optional<int64_t> createdTime;

  void members(this auto& self, auto&& visit) {
    visit("id", self.id);
    visit("name", self.name);
    visit("description", self.description);
    visit("format", self.format);
    visit("schemaString", self.schemaString);
    visit("partitionColumns", self.partitionColumns);
    visit("configuration", self.configuration);
    visit("createdTime", self.createdTime);
  }
  bool operator==(const TableMetadata&) const = default;
};

struct DeletionVectorDescriptor {
  /// `u` for a file of the table, `p` for one anywhere, and `i` for bytes in the log itself.
  std::string storageType;
  std::string pathOrInlineDv;
  std::optional<int32_t> offset;
  int32_t sizeInBytes = 0;
  int64_t cardinality = 0;

  void members(this auto& self, auto&& visit) {
    visit("storageType", self.storageType);
    visit("pathOrInlineDv", self.pathOrInlineDv);
    visit("offset", self.offset);
    visit("sizeInBytes", self.sizeInBytes);
    visit("cardinality", self.cardinality);
  }
};

/// Tells the vectors of one data file apart. Empty for none.
std::string uniqueIdOf(const std::optional<DeletionVectorDescriptor>& vector);

struct RemoveFile {
  static constexpr std::string_view kName = "remove";

  std::string path;
  std::optional<int64_t> deletionTimestamp;
  bool dataChange = true;
  std::optional<bool> extendedFileMetadata;
  std::optional<StringMap> partitionValues;
  std::optional<int64_t> size;
  std::optional<StringMap> tags;
  std::optional<DeletionVectorDescriptor> deletionVector;
  std::optional<int64_t> baseRowId;
  std::optional<int64_t> defaultRowCommitVersion;
  std::optional<std::string> stats;

  void members(this auto& self, auto&& visit) {
    visit("path", self.path);
    visit("deletionTimestamp", self.deletionTimestamp);
    visit("dataChange", self.dataChange);
    visit("extendedFileMetadata", self.extendedFileMetadata);
    visit("partitionValues", self.partitionValues);
    visit("size", self.size);
    visit("tags", self.tags);
    visit("deletionVector", self.deletionVector);
    visit("baseRowId", self.baseRowId);
    visit("defaultRowCommitVersion", self.defaultRowCommitVersion);
    visit("stats", self.stats);
  }
};

struct AddFile {
  static constexpr std::string_view kName = "add";

  /// A URI, which may be relative to the table. See DeltaLog::absolutePath.
  std::string path;
  /// By the columns' physical names.
  StringMap partitionValues;
  int64_t size = 0;
  int64_t modificationTime = 0;
  bool dataChange = true;
  std::optional<std::string> stats;
  std::optional<StringMap> tags;
  std::optional<DeletionVectorDescriptor> deletionVector;
  std::optional<int64_t> baseRowId;
  std::optional<int64_t> defaultRowCommitVersion;
  std::optional<std::string> clusteringProvider;

  void members(this auto& self, auto&& visit) {
    visit("path", self.path);
    visit("partitionValues", self.partitionValues);
    visit("size", self.size);
    visit("modificationTime", self.modificationTime);
    visit("dataChange", self.dataChange);
    visit("stats", self.stats);
    visit("tags", self.tags);
    visit("deletionVector", self.deletionVector);
    visit("baseRowId", self.baseRowId);
    visit("defaultRowCommitVersion", self.defaultRowCommitVersion);
    visit("clusteringProvider", self.clusteringProvider);
  }

  /// As its statistics say, with those that are deleted.
  std::optional<int64_t> numPhysicalRecords() const;
  int64_t numDeletedRecords() const { return deletionVector ? deletionVector->cardinality : 0; }
  /// The action that removes it now.
  RemoveFile remove(bool changesData = true) const;
};

using AddFilePtr = std::shared_ptr<const AddFile>;
using AddFiles = std::vector<AddFilePtr>;
using RemoveFilePtr = std::shared_ptr<const RemoveFile>;

struct AddCdcFile {
  static constexpr std::string_view kName = "cdc";

  std::string path;
  StringMap partitionValues;
  int64_t size = 0;
  bool dataChange = false;

  void members(this auto& self, auto&& visit) {
    visit("path", self.path);
    visit("partitionValues", self.partitionValues);
    visit("size", self.size);
    visit("dataChange", self.dataChange);
  }
};

struct SetTransaction {
  static constexpr std::string_view kName = "txn";

  std::string appId;
  int64_t version = 0;
  std::optional<int64_t> lastUpdated;

  void members(this auto& self, auto&& visit) {
    visit("appId", self.appId);
    visit("version", self.version);
    visit("lastUpdated", self.lastUpdated);
  }
};

struct DomainMetadata {
  static constexpr std::string_view kName = "domainMetadata";

  std::string domain;
  std::string configuration;
  bool removed = false;

  void members(this auto& self, auto&& visit) {
    visit("domain", self.domain);
    visit("configuration", self.configuration);
    visit("removed", self.removed);
  }
};

/// A writer may put any JSON here, so a member of another type than this reads as absent, or, where
/// a string is expected, as its JSON.
struct CommitInfo {
  static constexpr std::string_view kName = "commitInfo";

  std::optional<int64_t> inCommitTimestamp;
  std::optional<int64_t> timestamp;
  std::optional<std::string> userId;
  std::optional<std::string> userName;
  std::optional<std::string> operation;
  std::optional<StringMap> operationParameters;
  std::optional<StringMap> job;
  std::optional<StringMap> notebook;
  std::optional<std::string> clusterId;
  std::optional<int64_t> readVersion;
  std::optional<std::string> isolationLevel;
  std::optional<bool> isBlindAppend;
  std::optional<StringMap> operationMetrics;
  std::optional<std::string> userMetadata;
  std::optional<std::string> engineInfo;
  std::optional<std::string> txnId;

  void members(this auto& self, auto&& visit) {
    visit("inCommitTimestamp", self.inCommitTimestamp);
    visit("timestamp", self.timestamp);
    visit("userId", self.userId);
    visit("userName", self.userName);
    visit("operation", self.operation);
    visit("operationParameters", self.operationParameters);
    visit("job", self.job);
    visit("notebook", self.notebook);
    visit("clusterId", self.clusterId);
    visit("readVersion", self.readVersion);
    visit("isolationLevel", self.isolationLevel);
    visit("isBlindAppend", self.isBlindAppend);
    visit("operationMetrics", self.operationMetrics);
    visit("userMetadata", self.userMetadata);
    visit("engineInfo", self.engineInfo);
    visit("txnId", self.txnId);
  }
};

// Only V2 checkpoints have these two.

struct CheckpointMetadata {
  static constexpr std::string_view kName = "checkpointMetadata";

  int64_t version = 0;

  void members(this auto& self, auto&& visit) { visit("version", self.version); }
};

struct SidecarFile {
  static constexpr std::string_view kName = "sidecar";

  std::string path;
  int64_t sizeInBytes = 0;
  int64_t modificationTime = 0;

  void members(this auto& self, auto&& visit) {
    visit("path", self.path);
    visit("sizeInBytes", self.sizeInBytes);
    visit("modificationTime", self.modificationTime);
  }
};

using Action =
    std::variant<AddFile, RemoveFile, TableMetadata, Protocol, SetTransaction, DomainMetadata,
                 CheckpointMetadata, SidecarFile, AddCdcFile, CommitInfo>;
using Actions = std::vector<Action>;

/// Whether an action has what identifies it.
bool isComplete(const Action& action);

int64_t currentTimeMillis();

}  // namespace cerium::delta
