#include "commands/v2/delta_folders.h"

#include "catalog/locations.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "sources/io/file_system.h"

namespace cerium::v2 {

void checkIsNoDeltaFolder(const PathWritingCommand& command, const SqlConf& conf) {
  const std::string log = joinPath(resolveLocation(command.path(), {}), "_delta_log");
  if (FileSystem::of(log, conf, command.definition->options)->status(log)) {
    throw errors::filesIntoDeltaTable(command.definition->provider, command.path());
  }
}

}  // namespace cerium::v2
