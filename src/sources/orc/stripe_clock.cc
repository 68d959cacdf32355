#include "sources/orc/stripe_clock.h"

#include <stdexcept>

#include "sources/rebase.h"
#include "types/time_text.h"

namespace cerium::orc {
namespace {

constexpr int64_t kOrcEpoch = toEpochDay({2015, 1, 1}) * kSecondsInDay;

/// Writers round a time before 1970 up to its next second if it has a millisecond or more.
bool isRoundedUp(int64_t seconds, int64_t nanos) { return seconds < 0 && nanos > 999'999; }

void checkTimeInRange(Int128 value, int64_t limit) {
  if (value < -Int128{limit} - 1 || value > limit) [[unlikely]] {
    throw std::runtime_error("a date or a timestamp is out of range");
  }
}

int64_t joinSeconds(int64_t seconds, int64_t nanos) {
  const Int128 micros = (Int128{seconds} * kMicrosPerSecond) + floorDivide(nanos, kNanosPerMicro);
  checkTimeInRange(micros, INT64_MAX);
  return static_cast<int64_t>(micros);
}

}  // namespace

StripeClock::StripeClock(Calendar calendar, bool isProlepticByDefault, std::string_view writerZone,
                         TimeZone machineZone)
    : calendar_(calendar),
      isProleptic_(calendar == Calendar::kProleptic ||
                   (calendar != Calendar::kHybrid && isProlepticByDefault)),
      machine_(std::move(machineZone)),
      // Java takes an id that it does not know for GMT.
      writer_(writerZone.empty() ? machine_ : TimeZone::find(writerZone).value_or(TimeZone())),
      isSameZone_(writer_.isFixed() && machine_.isFixed()
                      ? writer_.offsetSeconds({}) == machine_.offsetSeconds({})
                      : writer_.id() == machine_.id()),
      epochOffset_(LegacyZone(writer_).offsetOfReading(kOrcEpoch)) {}

int32_t StripeClock::toDate(int64_t days) const {
  checkTimeInRange(days, INT32_MAX);
  const auto stored = static_cast<int32_t>(days);
  return stored >= kFirstModernDay || isProleptic_ ? stored : rebaseJulianToGregorianDays(stored);
}

int64_t StripeClock::fromReading(int64_t seconds, int64_t nanos) const {
  checkTimeInRange(seconds, INT64_MAX / 2);
  // liborc undid the rounding as if the writer's zone were UTC, and so near 1970 in the wrong
  // cases.
  if (isRoundedUp(seconds, nanos)) ++seconds;
  seconds -= epochOffset_;
  if (isRoundedUp(seconds, nanos)) --seconds;
  if (!isSameZone_) {
    const LegacyZone machine(machine_);
    const int64_t reading = seconds + LegacyZone(writer_).offsetAt(seconds);
    seconds = reading - machine.offsetAt(reading - machine.offsetAt(seconds));
  }
  const int64_t micros = joinSeconds(seconds, nanos);
  if (micros >= kFirstModernMicros) return micros;
  return rebaseJulianToGregorianMicros(
      machine_, isProleptic_ ? rebaseGregorianToJulianMicros(TimeZone(), micros) : micros);
}

int64_t StripeClock::fromInstant(int64_t seconds, int64_t nanos) const {
  const int64_t micros = joinSeconds(seconds, nanos);
  return calendar_ == Calendar::kHybrid ? rebaseJulianToGregorianMicros(TimeZone(), micros)
                                        : micros;
}

WriterClock::WriterClock() : machine_(defaultRebaseZone()) {}

WriterClock::Parts WriterClock::split(int64_t micros) const {
  if (micros < kFirstModernMicros) micros = rebaseGregorianToJulianMicros(machine_, micros);
  // A fixed offset has no name that liborc knows, so its readings are stated as those of GMT.
  const int32_t shift = machine_.isFixed() ? machine_.offsetSeconds({}) : 0;
  return {floorDivide(micros, kMicrosPerSecond) + shift,
          floorModulo(micros, kMicrosPerSecond) * kNanosPerMicro};
}

}  // namespace cerium::orc
