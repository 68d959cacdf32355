#include "sources/delta/staged_change.h"

#include "sources/delta/schema_errors.h"

namespace cerium::delta {

Actions StagedChange::applyTo(OptimisticTransaction& transaction) const {
  const DeltaLog& log = transaction.log();
  if (needsEmptyLocation && !log.fileSystem()->listFiles(log.dataPath()).empty()) {
    throw errors::createTableWithNonEmptyLocation(log.dataPath());
  }
  transaction.updateDefinition(definition);
  Actions actions(domains.begin(), domains.end());
  if (readsRows) transaction.readWholeTable();
  if (kind == Kind::kReplace) {
    for (const AddFilePtr& file : transaction.readWholeTable())
      actions.emplace_back(file->remove());
  }
  return actions;
}

}  // namespace cerium::delta
