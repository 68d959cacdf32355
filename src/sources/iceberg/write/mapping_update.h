#pragma once

#include "sources/iceberg/name_mapping.h"

namespace cerium::iceberg {

/// The mapping once the schema has changed. A renamed field is found by both its names, and a name
/// that has passed to another field finds only that one.
NameMapping updateMapping(NameMapping mapping, const Schema& before, const Schema& after);

}  // namespace cerium::iceberg
