#pragma once

#include "catalyst/plans/v2_relations.h"
#include "commands/describe_details.h"

namespace cerium::v2 {

/// A table of DataSource V2 in the session catalog's terms, for showing it. Its name is only the
/// last part, and its partition columns may stand anywhere.
CatalogTable describeTable(const ResolvedV2Table& target, const Catalog& catalog);

/// From `Type` to `Table Properties`.
TableDetails detailsOf(const CatalogTable& table, const SqlConf& conf);

}  // namespace cerium::v2
