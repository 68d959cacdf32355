#pragma once

#include <string_view>

#include "base/error.h"
#include "sources/read_warnings.h"
#include "types/data_type.h"

namespace cerium::errors {

Error parquetTypeNotSupported(std::string_view column, std::string_view parquetType);
Error int96IsNotTimestamp(std::string_view column);
Error invalidFieldId(std::string_view field, std::string_view id);

Error cannotWriteNull(std::string_view field);

}  // namespace cerium::errors

namespace cerium::parquet::losses {

/// Some of the column's values are finer than the type, if it is one of time, or else too large.
DataLoss alteredValues(std::string_view column, const DataType& type);

}  // namespace cerium::parquet::losses
