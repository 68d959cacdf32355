#pragma once

// A field may get a wider type while its files keep the narrower one.

#include "sources/delta/actions.h"
#include "sources/delta/field_tree.h"

namespace cerium::delta {

/// A table that supports compatibility with Iceberg allows only the changes that Iceberg has too.
bool isWideningAllowed(const Protocol& protocol, const DataType& from, const DataType& to);

/// Notes the change in the nearest field of a struct. `fieldPath` leads from there through arrays
/// and maps.
void recordTypeChange(FieldTree& field, std::span<const std::string> fieldPath,
                      const DataType& from, const DataType& to);

/// Raises if the schema notes a change that is not supported.
void checkTypeChanges(const Schema& schema);

bool wasWidenedFrom(const StructField& field, const DataType& type);

}  // namespace cerium::delta
