#include "sources/io/staging_folder.h"

#include <cstdlib>

#include "sources/source_errors.h"

namespace cerium {

namespace fs = std::filesystem;

StagingFolder::StagingFolder() try {
  std::string name = fs::absolute(fs::temp_directory_path() / "cerium-upload-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    throw errors::failedWrite(name, std::generic_category().message(errno));
  }
  path_ = name;
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite("the temporary folder", error);
}

StagingFolder::~StagingFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cerium
