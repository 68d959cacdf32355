#pragma once

#include <string_view>

#include "base/error.h"
#include "types/data_type.h"

namespace cerium::errors {

Error dataSourceNotFound(std::string_view format);
Error invalidOptionValue(std::string_view option, std::string_view value);
Error pathNotFound(std::string_view path);
Error unableToInferSchema(std::string_view format, std::string_view path);
Error duplicateFileColumn(std::string_view column);
Error cannotMergeSchemas(std::string_view path, const StructField& before, const DataType& found);

Error fileNotExist(std::string_view path);
Error failedReadFile(std::string_view path, std::string_view reason);
Error cannotReadFileFooter(std::string_view path, std::string_view reason);

Error illegalParquetType(std::string_view column, std::string_view parquetType);
Error parquetColumnTypeMismatch(std::string_view path, const StructField& expected,
                                std::string_view actual);

}  // namespace cerium::errors
