#pragma once

#include "catalyst/connector/table_change.h"
#include "sources/delta/field_tree.h"

namespace cerium::delta {

/// Those among the properties, and the invariants that old writers noted in fields.
std::vector<CheckConstraint> constraintsOf(const Properties& configuration, FieldTree schema);

/// Raises if a constraint or a generated column reads the field, a part of it or all of its struct.
void checkNothingDependsOn(const NameParts& path, const Properties& configuration,
                           const FieldTree& schema, const SqlConf& conf);

}  // namespace cerium::delta
