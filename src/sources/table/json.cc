#include "sources/table/json.h"

namespace cerium {

Json parseJson(std::string_view text) {
  // Copying and printing a value recurse.
  constexpr int kMaxDepth = 1000;
  return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMaxDepth) throw Json::other_error::create(501, "it nests too deeply", nullptr);
    return true;
  });
}

std::string toJsonText(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace cerium
