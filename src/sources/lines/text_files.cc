#include "sources/lines/text_files.h"

#include <algorithm>
#include <array>

#include "sources/input_file.h"

namespace cerium {

bool mayHoldText(const DataFile& data) {
  constexpr size_t kMagicSize = 4;
  const InputFile file(data);
  std::string start(std::min<uint64_t>(file.version().size, kMagicSize), '\0');
  file.read(0, start.size(), start.data());
  // A line of text may start with these three letters too.
  if (start.starts_with("ORC")) return !data.path.ends_with(".orc");
  constexpr std::array<std::string_view, 3> kMagics = {"PAR1", "Obj\x01", "PK\x03\x04"};
  return !std::ranges::contains(kMagics, start);
}

}  // namespace cerium
