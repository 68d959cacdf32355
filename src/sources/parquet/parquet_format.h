#pragma once

#include "sources/file_format.h"

namespace cerium::parquet {

FileFormatPtr makeFormat(const SourceOptions& options, const SqlConf& conf);

}  // namespace cerium::parquet
