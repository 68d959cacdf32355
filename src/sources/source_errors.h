#pragma once

#include <filesystem>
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

Error wrongBasePath(std::string_view basePath, std::string_view path);
Error emptyPartitionName(std::string_view folder);
Error conflictingDirectoryStructures(std::string_view base, std::string_view otherBase);
Error conflictingPartitionColumnNames(std::string_view file, std::string_view columns,
                                      std::string_view otherFile, std::string_view otherColumns);
Error invalidPartitionValue(std::string_view text, const StructField& column);

Error invalidPartitionColumnType(const StructField& column);
Error allColumnsArePartitions();
Error unsupportedTypeForFormat(std::string_view format, const StructField& column);
Error emptySchemaNotSupported(std::string_view format);
Error cannotWriteNullMapKey();
Error codecNotAvailable(std::string_view codec, std::string_view available);
Error failedWrite(std::string_view path, std::string_view reason);
Error failedWrite(std::string_view table, const std::filesystem::filesystem_error& cause);
Error unreadableJournal(std::string_view journal, std::string_view reason);
Error cannotUndoCommit(std::string_view journal, const std::filesystem::filesystem_error& cause);

Error fileNotExist(std::string_view path);
Error failedReadFile(std::string_view path, std::string_view reason);
Error cannotReadFileFooter(std::string_view path, std::string_view reason);

Error illegalParquetType(std::string_view column, std::string_view parquetType);
Error parquetColumnTypeMismatch(std::string_view path, const StructField& expected,
                                std::string_view actual);

}  // namespace cerium::errors
