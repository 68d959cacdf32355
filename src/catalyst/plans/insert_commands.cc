#include "catalyst/plans/insert_commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>
#include <utility>

namespace cerium {

std::string InsertIntoStatement::argString() const {
  return fmt::format("[{}], {}, {}, {}", fmt::join(userSpecifiedCols, ", "), overwrite,
                     ifPartitionNotExists, byName);
}

std::string InsertIntoHadoopFsRelationCommand::argString() const {
  constexpr std::array kModes = {"Append", "Overwrite", "OverwriteDynamic", "Ignore"};
  std::vector<std::string> partitions = table->partitionColumnNames;
  for (const auto& [text, value] : std::views::zip(partitions, staticPartitions)) {
    text += "=" + value.toString();
  }
  return fmt::format("{}{}, [{}], {}, {}, {}", table->location.starts_with('/') ? "file:" : "",
                     table->location, fmt::join(partitions, ", "), table->provider,
                     kModes.at(std::to_underlying(mode)), table->identifier.quoted());
}

}  // namespace cerium
