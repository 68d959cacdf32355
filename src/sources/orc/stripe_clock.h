#pragma once

// ORC's dates and timestamps as Spark sees them, which is through java.sql's classes.

#include <string_view>

#include "sources/orc/file_tail.h"
#include "text/hybrid_calendar.h"

namespace cerium::orc {

/// Turns the dates and timestamps of one stripe into ours.
///
/// A TIMESTAMP is a reading of the writer's clock. It becomes the instant at which this machine's
/// clock reads the same, whatever the session's zone is.
class StripeClock {
 public:
  /// `writerZone` is a Java id, or empty in a file that is too old to state one.
  StripeClock(Calendar calendar, bool isProlepticByDefault, std::string_view writerZone,
              TimeZone machineZone);

  int32_t toDate(int64_t days) const;
  /// Both take what liborc gives for an instant, and throw if the result is out of range.
  int64_t fromReading(int64_t seconds, int64_t nanos) const;
  int64_t fromInstant(int64_t seconds, int64_t nanos) const;

 private:
  Calendar calendar_;
  bool isProleptic_;
  TimeZone machine_;
  TimeZone writer_;
  bool isSameZone_;
  /// That of the writer's zone at the start of 2015, from which a stripe counts its seconds.
  int32_t epochOffset_;
};

/// What to hand to liborc's writer for an instant, so that a reader on this machine gets it back.
class WriterClock {
 public:
  WriterClock();

  /// The zone that the stripes state.
  std::string zoneName() const { return machine_.isFixed() ? "GMT" : machine_.id(); }

  struct Parts {
    int64_t seconds;
    int64_t nanos;
  };
  Parts split(int64_t micros) const;

 private:
  TimeZone machine_;
};

}  // namespace cerium::orc
