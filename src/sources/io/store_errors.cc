#include "sources/io/store_errors.h"

#include "sources/source_errors.h"

namespace cerium::errors {

Error fileChanged(std::string_view path) {
  return failedReadFile(path, "it changed while the query ran");
}

}  // namespace cerium::errors
