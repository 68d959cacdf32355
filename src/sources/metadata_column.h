#pragma once

// `_metadata`, the struct that says which file a row comes from. It is the same for all formats.

#include "sources/file_scan.h"
#include "sources/partition_filtering.h"

namespace cerium {

/// As java.net.URI quotes a path.
std::string quoteForUri(std::string_view path);

inline constexpr std::string_view kRowIndexField = "row_index";

DataType fileMetadataType(bool hasRowIndex);
/// What one of that type's fields holds for a file.
Value metadataField(const StructField& field, const DataFile& file);

/// Applies the partition filters that are left in the request, which read the metadata.
void selectByMetadata(SelectedFiles& files, ScanRequest& request);

struct MetadataRequest {
  /// With only the fields that are wanted.
  DataType type;
  /// Its place in the output.
  size_t ordinal;
};

/// Takes the metadata column out of the request, if it is there. If that needs the rows' indexes,
/// it asks for them as the last column.
std::optional<MetadataRequest> takeMetadataColumn(ScanRequest& request, const Schema& tableSchema);

/// Puts the column back into the rows of a scan for that request.
std::unique_ptr<FileScan> withMetadataColumn(std::unique_ptr<FileScan> scan,
                                             MetadataRequest metadata);

}  // namespace cerium
