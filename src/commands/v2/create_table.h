#pragma once

#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_write_commands.h"
#include "commands/runnable_command.h"

namespace cerium::v2 {

/// A table that is to be made, or to take the place of another.
struct NewTable {
  const ResolvedV2Identifier& name;
  const CatalogTable& definition;
  const UnresolvedTableSpec& spec;
  CreateMode mode = CreateMode::kCreate;
  bool ignoreIfExists = false;
  /// If set, it gives the columns and the rows.
  PlanPtr query;
  /// For the write of those rows.
  Properties parameters;

  /// Readers see the definition and the rows at once, or neither.
  void create(CommandContext& context) const;
};

}  // namespace cerium::v2
