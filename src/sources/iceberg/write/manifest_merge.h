#pragma once

#include "sources/iceberg/write/manifest_store.h"

namespace cerium::iceberg {

/// By `commit.manifest.target-size-bytes`.
int64_t manifestTargetSize(const TableMetadata& table);

/// Combines small manifests, so that a table of many commits stays cheap to plan. They come newest
/// first. Returns how many of those that were there before it has replaced.
int64_t mergeManifests(const TableMetadata& table, ManifestFiles& manifests, ManifestStore& store);

}  // namespace cerium::iceberg
