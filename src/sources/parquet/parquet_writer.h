#pragma once

#include <memory>
#include <string_view>

#include "sources/file_format.h"

namespace cerium::parquet {

/// Writes Spark's standard layout, but with timestamps as INT64, whose statistics can be used.
/// Raises for a codec or a type that Parquet lacks.
std::unique_ptr<OutputWriterFactory> makeWriterFactory(const Schema& schema,
                                                       std::string_view codec);

}  // namespace cerium::parquet
