#pragma once

#include "catalyst/connector/table_catalog.h"

namespace cerium::delta {

TableProviderPtr makeProvider(TableContext context);

}  // namespace cerium::delta
