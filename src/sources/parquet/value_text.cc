#include "sources/parquet/value_text.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "sources/parquet/byte_reader.h"
#include "sources/table/uuid.h"

namespace cerium::parquet {
namespace {

/// As a TIME is cast to a string, but to the nanosecond. Some writers end a day with 24:00:00.
std::string timeOfDayText(int64_t time, TimeUnit unit) {
  constexpr auto kUnitsPerSecond = std::to_array<int64_t>({1000, 1'000'000, 1'000'000'000});
  const int64_t perSecond = kUnitsPerSecond.at(std::to_underlying(unit));
  checkFormat(time >= 0 && time <= 24 * 3600 * perSecond, "a time is not within a day");
  const int64_t seconds = time / perSecond;
  const int64_t nanos = time % perSecond * (kUnitsPerSecond.back() / perSecond);
  std::string text =
      fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (nanos > 0) {
    text += fmt::format(".{:09}", nanos);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text;
}

}  // namespace

bool hasValueText(const LeafColumn& leaf) {
  return leaf.annotation == Annotation::kUuid || leaf.annotation == Annotation::kTime;
}

std::string valueText(const LeafColumn& leaf, const uint8_t* plain) {
  if (leaf.annotation == Annotation::kUuid) {
    return Uuid::fromBytes({reinterpret_cast<const char*>(plain), leaf.width}).value().toString();
  }
  const bool isInt32 = leaf.physicalType == PhysicalType::kInt32;
  return timeOfDayText(isInt32 ? loadUnaligned<int32_t>(plain) : loadUnaligned<int64_t>(plain),
                       leaf.timeUnit);
}

}  // namespace cerium::parquet
