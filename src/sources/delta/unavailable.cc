#include "sources/delta/delta.h"

namespace cerium::delta {

TableProviderPtr makeProvider(TableContext /*context*/) {
  throw errors::notImplemented("the delta data source");
}

}  // namespace cerium::delta
