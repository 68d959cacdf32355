#pragma once

// The steps that commands of several families take.

#include "catalog/catalog.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/view_commands.h"

namespace cerium {

/// DROP TABLE and DROP VIEW both drop a temporary view.
void dropTableOrView(const ResolvedIdentifier& name, bool isView, bool ifExists,
                     const Catalog& catalog);

/// Raises unless the table has the partition that its PARTITION clause names.
void checkPartitionExists(const ResolvedTable& target, const SqlConf& conf);

/// The query, whose columns are the table's, in the order of the table's SORTED BY if it has one.
/// The writer keeps that order within each file.
PlanPtr inBucketOrder(const PlanPtr& query, const FileTable& table);

/// The name that a new view of that kind gets.
TableIdentifier viewIdentifier(const NameParts& name, ViewType type, const Catalog& catalog);

/// Makes a temporary view of the files that `source` names, as they are now.
void createViewOfFiles(CatalogTable source, bool replace, const Catalog& catalog);
/// Describes a DataFrame's view as such a view, if `plan` only reads one folder. It then takes
/// rows.
CatalogTable asViewOfFolder(CatalogTable view, const LogicalPlan& plan);
/// The same, if it only reads the Delta or Iceberg table at a path.
CatalogTable asViewOfV2Path(CatalogTable view, const LogicalPlan& plan, const Catalog& catalog);

}  // namespace cerium
