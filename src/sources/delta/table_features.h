#pragma once

// What a protocol asks of readers and writers, and the protocol that a table's metadata needs.

#include "sources/delta/table_definition.h"

namespace cerium::delta {

/// Whether a protocol lists the feature, or has versions that imply it.
bool isFeatureSupported(const Protocol& protocol, std::string_view feature);
/// All of those, sorted.
std::vector<std::string> supportedFeatures(const Protocol& protocol);
/// Whether the protocol supports the feature and the metadata turns it on.
bool isFeatureEnabled(const TableDefinition& table, std::string_view feature);

// These name what Cerium lacks.

void checkReadable(const Protocol& protocol, const std::string& table);
void checkWritable(const TableDefinition& definition, const std::string& table);

/// The least protocol that supports all that either does.
Protocol mergeProtocols(const Protocol& left, const Protocol& right);
Protocol withFeature(const Protocol& protocol, std::string_view feature);

/// The least protocol, from `current` on, that supports what the metadata uses and what its
/// properties ask for: `delta.minReaderVersion`, `delta.minWriterVersion` and `delta.feature.*`.
/// Those leave the metadata. A new table has no current protocol.
Protocol upgradeProtocol(const std::optional<Protocol>& current, TableMetadata& metadata,
                         const Schema& schema);

/// The properties that stand for a protocol.
Properties protocolProperties(const Protocol& protocol);

}  // namespace cerium::delta
