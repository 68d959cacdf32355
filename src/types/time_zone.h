#pragma once

#include <absl/time/time.h>

#include <optional>
#include <string>
#include <string_view>

#include "types/scalars.h"

namespace cerium {

/// A region's rules from the system's time zone database, or a fixed offset. It is a small value.
class TimeZone {
 public:
  /// UTC.
  TimeZone() = default;

  /// Reads a Java zone id: `Europe/Paris`, `+08:00`, `UTC-3`, `Z`, `PST`.
  static std::optional<TimeZone> find(std::string_view id);
  /// As above, but raises INVALID_TIMEZONE.
  static TimeZone of(std::string_view id);

  /// How far the zone's clocks are ahead of UTC at that instant.
  int32_t offsetSeconds(Timestamp instant) const;

  /// What the zone's clocks read at that instant.
  TimestampNtz toLocal(Timestamp instant) const;
  /// A reading that the clocks skip moves forward by the length of the gap. One that they show
  /// twice means the earlier instant. Nothing on overflow.
  std::optional<Timestamp> toInstant(TimestampNtz local) const;

 private:
  explicit TimeZone(int32_t fixedOffset) : fixedOffset_(fixedOffset) {}
  explicit TimeZone(absl::TimeZone region) : region_(region) {}

  std::optional<absl::TimeZone> region_;
  int32_t fixedOffset_ = 0;
};

}  // namespace cerium
