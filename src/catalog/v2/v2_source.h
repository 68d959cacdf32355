#pragma once

#include "catalog/catalog.h"

namespace cerium {

/// The analyzed plan for `format("delta").load(path)` and the like. The path may also be the option
/// `path`. As in Spark, the reader must give no schema.
PlanPtr loadV2Source(std::string_view format, std::vector<std::string> paths,
                     const Properties& options, bool hasSchema, const Catalog& catalog);

}  // namespace cerium
