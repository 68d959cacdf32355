#include "sources/iceberg/write/table_changes.h"

#include "sources/iceberg/write/partition_spec_update.h"
#include "sources/iceberg/write/schema_update.h"
#include "sources/iceberg/write/table_definition.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

/// Some properties stand for other parts of the metadata.
class PropertiesUpdate {
 public:
  explicit PropertiesUpdate(const TableMetadata& table) : table_(table) {}

  void apply(const change::SetProperty& change) { updates_[change.key] = change.value; }
  void apply(const change::RemoveProperty& change) {
    updates_.erase(change.key);
    removals_.push_back(change.key);
  }

  void commit(MetadataBuilder& builder) {
    for (const char* key : {"sort-order", "identifier-fields"}) {
      if (!updates_.contains(key)) continue;
      throw errors::unsupportedByIceberg(std::string("setting the reserved property ") + key);
    }
    if (updates_.contains("cherry-pick-snapshot-id")) {
      throw errors::notImplemented("the Iceberg table property cherry-pick-snapshot-id");
    }
    if (const auto id = PropertyReader(updates_).number("current-snapshot-id", INT64_MIN)) {
      setCurrentSnapshot(*id, builder);
    }
    if (const auto location = updates_.extract("location")) builder.setLocation(location.mapped());
    for (const std::string& key : removals_) builder.removeProperty(key);
    setTableProperties(updates_, table_.schema(), builder);
  }

 private:
  void setCurrentSnapshot(int64_t id, MetadataBuilder& builder) const {
    const SnapshotPtr snapshot = table_.findSnapshot(id);
    if (!snapshot) {
      throw errors::invalidIcebergProperty("current-snapshot-id", std::to_string(id),
                                           "the id of one of the table's snapshots");
    }
    if (snapshot != table_.currentSnapshot()) builder.setBranchSnapshot(kMainBranch, id);
  }

  const TableMetadata& table_;
  Properties updates_;
  std::vector<std::string> removals_;
};

template <class Update, class Change>
concept Takes = requires(Update& update, const Change& change) { update.apply(change); };

/// Adds a step for those of the changes that an `Update` takes, if there are any.
template <class Update>
Transaction withUpdate(const Transaction& transaction, const TableChanges& changes) {
  const bool hasAny = std::ranges::any_of(changes, [](const TableChange& change) {
    return std::visit([]<class Change>(const Change&) { return Takes<Update, Change>; }, change);
  });
  if (!hasAny) return transaction;
  return transaction.with([changes, name = transaction.name(), before = transaction.current()](
                              const TableMetadata& table, MetadataBuilder& builder) {
    if (!std::same_as<Update, PropertiesUpdate>) requireSameDefinition(name, *before, table);
    Update update(table);
    const auto apply = [&]<class Change>(const Change& change) {
      if constexpr (Takes<Update, Change>) update.apply(change);
    };
    for (const TableChange& change : changes) std::visit(apply, change);
    update.commit(builder);
  });
}

}  // namespace

Transaction applyTableChanges(const Transaction& transaction, const TableChanges& changes) {
  for (const TableChange& change : changes) {
    if (std::holds_alternative<change::ClusterBy>(change)) {
      throw errors::unsupportedByIceberg("CLUSTER BY");
    }
    if (std::holds_alternative<change::AddConstraint>(change) ||
        std::holds_alternative<change::DropConstraint>(change)) {
      throw errors::unsupportedByIceberg("constraints");
    }
  }
  Transaction staged = withUpdate<SchemaUpdate>(transaction, changes);
  staged = withUpdate<PartitionSpecUpdate>(staged, changes);
  return withUpdate<PropertiesUpdate>(staged, changes);
}

}  // namespace cerium::iceberg
