// The statements that only the session catalog's own tables and databases take.

#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/analyze_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/view_commands.h"
#include "commands/v2/v2_commands.h"

namespace cerium::v2 {

Error unsupportedCommand(const Command& command) {
  const auto* table = command.children().front()->as<ResolvedV2Table>();
  if (table != nullptr && command.is<AlterViewAs, AlterViewSchemaBinding>()) {
    return errors::v2TableIsNoView(*table->catalog, table->identifier);
  }
  if (command.is<AnalyzeTables>()) return errors::notSupportedForV2Tables("ANALYZE TABLES");
  return errors::notSupportedForV2Tables(command.nodeName());
}

}  // namespace cerium::v2
