#include "sources/delta/delta.h"

#include <absl/strings/numbers.h>

#include "catalyst/connector/store_options.h"
#include "sources/delta/delta_table.h"
#include "sources/delta/history.h"
#include "sources/delta/log_errors.h"
#include "sources/source_options.h"

namespace cerium::delta {
namespace {

/// Null if there is no table.
SnapshotPtr snapshotFor(const DeltaLog& log, const ReadSpec& spec) {
  if (spec.version) {
    if (!log.exists()) return nullptr;
    int64_t version = 0;
    if (!absl::SimpleAtoi(*spec.version, &version) || version < 0) {
      throw errors::invalidVersion(*spec.version);
    }
    return log.getSnapshotAt(version);
  }
  SnapshotPtr latest = log.update();
  if (!latest || !spec.timestamp) return latest;
  return log.getSnapshotAt(getActiveCommitAtTime(log, *latest, *spec.timestamp));
}

class DeltaDataSource final : public TableProvider {
 public:
  explicit DeltaDataSource(TableContext context) : context_(std::move(context)) {}

  TablePtr loadTable(const std::string& path, const std::string& name,
                     const ReadSpec& spec) const override {
    const SourceOptions options(spec.options);
    options.refuse("readChangeFeed", "false");
    options.refuse("readChangeData", "false");
    auto log = std::make_shared<const DeltaLog>(path, context_, spec.options);
    SnapshotPtr snapshot = snapshotFor(*log, spec);
    if (!snapshot) return nullptr;
    return std::make_shared<const DeltaTableV2>(name, std::move(log), std::move(snapshot),
                                                spec.version || spec.timestamp);
  }

  TablePtr stageCreate(const std::string& name, const TableInfo& info,
                       CreateMode mode) const override {
    const auto log =
        std::make_shared<const DeltaLog>(info.location, context_, storeOptionsOf(info));
    const SnapshotPtr snapshot = log->update();
    const auto existing = snapshot ? std::make_unique<DeltaTableV2>(name, log, snapshot) : nullptr;
    return std::make_shared<const DeltaTableV2>(name, log, snapshot,
                                                stageCreation(*log, existing.get(), info, mode));
  }

 private:
  TableContext context_;
};

}  // namespace

TableProviderPtr makeProvider(TableContext context) {
  return std::make_shared<const DeltaDataSource>(std::move(context));
}

}  // namespace cerium::delta
