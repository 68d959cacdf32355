#pragma once

// What the log says of a data file's columns: as JSON, and as the struct that a checkpoint may
// have.

#include "sources/delta/table_definition.h"

namespace cerium::delta {

inline constexpr std::string_view kParsedStatsField = "stats_parsed";

/// The places of the struct's fields.
enum class Stat : uint8_t { kNumRecords, kMinValues, kMaxValues, kNullCount, kTightBounds };

/// Whether statistics bound a column of this type.
bool isSkippingEligible(const DataType& type);

/// The struct for some columns, which have their physical names. It has all the fields of Stat.
DataType statsSchemaFor(const Schema& columns);
/// For all that are not of the partitions, without the fields that would be empty.
DataType statsSchemaOf(const TableDefinition& table);

/// What is absent or damaged is NULL.
Value parseStats(std::string_view json, const DataType& schema);
/// Leaves out NULLs, and cuts timestamps to milliseconds.
std::string formatStats(const Value& stats);

std::optional<int64_t> numRecordsIn(std::string_view json);
/// For a file that gets a deletion vector, so that its bounds need no longer be values.
std::string withWideBounds(std::string_view json);

}  // namespace cerium::delta
