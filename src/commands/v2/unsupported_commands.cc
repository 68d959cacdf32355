// The statements that only the session catalog's own tables and databases take.

#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/analyze_commands.h"
#include "catalyst/plans/show_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/view_commands.h"
#include "commands/v2/v2_commands.h"

namespace cerium::v2 {

Error unsupportedCommand(const Command& command) {
  const LogicalPlan& target = *command.children().front();
  if (const auto* parent = target.as<ResolvedV2Namespace>()) {
    if (command.is<ShowViews>()) return errors::missingCatalogAbility(*parent->catalog, "VIEWS");
  }
  if (const auto* name = target.as<ResolvedV2Identifier>(); name && command.is<DropView>()) {
    return errors::cannotDropAsView(*name->catalog, name->identifier);
  }
  if (const auto* table = target.as<ResolvedV2Table>()) {
    const NameParts name = fullNameOf(*table->catalog, table->identifier);
    if (command.is<AlterViewAs, AlterViewSchemaBinding>()) return errors::v2TableIsNoView(name);
    if (command.is<ShowPartitions>()) return errors::noPartitionManagement(name);
  }
  if (command.is<AnalyzeTable, AnalyzeTables, AnalyzeColumn>()) {
    return errors::notSupportedForV2Tables("ANALYZE TABLE");
  }
  if (command.is<DescribeRelationJson>()) {
    return errors::notSupportedForV2Tables("DESCRIBE TABLE AS JSON");
  }
  return errors::notSupportedForV2Tables(command.nodeName());
}

}  // namespace cerium::v2
