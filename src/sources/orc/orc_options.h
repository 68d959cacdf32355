#pragma once

#include "base/sql_conf.h"
#include "sources/hadoop_properties.h"

namespace cerium::orc {

struct ReadOptions {
  ReadOptions(const HadoopProperties& properties, const SqlConf& conf);

  bool caseSensitive;
  bool pushesFilters;
  /// How many levels of structs have their fields matched by position, whatever their names are.
  int positionalLevels;
  /// Whether a file that names no calendar is in the proleptic Gregorian one.
  bool isProlepticByDefault;
  /// Whether dates and times stay as they are stored, whatever the calendar and the machine's zone.
  bool keepsStoredTimes = false;

  bool operator==(const ReadOptions&) const = default;
};

}  // namespace cerium::orc
