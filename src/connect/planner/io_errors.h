#pragma once

// What is wrong with a call of DataFrameReader, DataFrameWriterV2 or `spark.catalog`.

#include "base/error.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium::errors {

Error schemaIsNoStruct(const DataType& type);
Error recordsInSeveralColumns(const Schema& columns);

Error invalidPartitionTransform(std::string_view expression);

Error invalidViewName(std::string_view name);

}  // namespace cerium::errors
