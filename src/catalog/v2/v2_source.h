#pragma once

#include "catalog/catalog.h"

namespace cerium {

/// The analyzed plan for `format("delta").load(path)` and the like. The path may also be the option
/// `path`. A schema, if one is given, must be the table's own.
PlanPtr loadV2Source(std::string_view format, std::vector<std::string> paths,
                     const Properties& options, const std::optional<Schema>& schema,
                     const Catalog& catalog);

}  // namespace cerium
