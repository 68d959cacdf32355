#pragma once

// Changes a table's metadata by the updates of the REST protocol. It works on the JSON itself, so
// that members which Cerium does not know stay as they are.

#include "catalyst/catalog/catalog_table.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

class MetadataBuilder {
 public:
  /// Starts from a table's metadata, or from null for a table that is to be made.
  explicit MetadataBuilder(Json base);

  /// With the members that early writers of version 1 left out.
  const Json& metadata() const { return metadata_; }
  /// The updates so far.
  const Json& changes() const { return changes_; }

  void apply(const Json& update);

  // Each of these applies the updates that it takes, which may be none.

  void assignUuid(const std::string& uuid);
  void upgradeFormatVersion(int version);
  /// These three choose the id: that of an equal one, if the table has had it.
  void setCurrentSchema(Json schema);
  void setDefaultSpec(Json spec);
  void setDefaultSortOrder(Json order);
  void setLocation(const std::string& location);
  void setProperties(const Properties& properties);
  void removeProperty(const std::string& key);
  void addSnapshot(Json snapshot);
  /// A branch that exists keeps its rules of retention.
  void setBranchSnapshot(const std::string& branch, int64_t snapshotId);
  void removeRef(const std::string& name);

 private:
  struct Versioned;

  void makeCurrent(const Versioned& kind, Json entry, Json update);
  void applyAdd(const Versioned& kind, const Json& update);
  void applySetCurrent(const Versioned& kind, const Json& update);
  void applyUpgrade(int version);
  void applyAddSnapshot(const Json& snapshot);
  void applySetRef(Json update);
  void applyRemoveRef(const std::string& name);

  static const Versioned kSchemas;
  static const Versioned kSpecs;
  static const Versioned kSortOrders;

  Json metadata_;
  Json changes_ = Json::array();
  /// The time of the new metadata: now, or that of the snapshot that it adds.
  int64_t updatedMillis_;
};

/// Milliseconds since 1970.
int64_t currentTimeMillis();

}  // namespace cerium::iceberg
