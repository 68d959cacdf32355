#pragma once

// These throw as avro_reading.h does.

#include "sources/iceberg/avro_reading.h"
#include "sources/iceberg/manifest.h"

namespace cerium::iceberg {

ManifestFile decodeManifestFile(Datum& record);

/// As it was written, with nothing inherited. Its file goes to `file`.
ManifestEntry decodeManifestEntry(Datum& record, const std::vector<NestedField>& partitionType,
                                  ContentFile& file);

}  // namespace cerium::iceberg
