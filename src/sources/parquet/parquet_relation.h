#pragma once

#include <optional>

#include "base/sql_conf.h"
#include "catalyst/catalog/file_relation.h"
#include "sources/source_options.h"

namespace cerium::parquet {

/// The list of files is fixed here. Each scan reads them as they are when it starts.
FileRelationPtr makeRelation(const SourceOptions& options, std::optional<Schema> userSchema,
                             const SqlConf& conf, ThreadPool& threads);

}  // namespace cerium::parquet
