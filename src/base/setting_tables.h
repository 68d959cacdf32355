#pragma once

// The parts of the table of settings.

#include <vector>

#include "base/settings.h"

namespace cerium {

inline constexpr std::string_view kPolicies = "EXCEPTION|LEGACY|CORRECTED";

/// Those that the planner and the engine read, with their close kin.
std::vector<Setting> mainSettings();
/// Those that change the types of values, or what functions make of them.
std::vector<Setting> expressionSettings();
/// Those of files and their formats.
std::vector<Setting> sourceSettings();
/// Those of tables and commands.
std::vector<Setting> commandSettings();
/// Those that are refused at another value, and those that have no effect.
std::vector<Setting> otherSettings();
/// Those that the jobs of a cluster set, and that nothing here reads.
std::vector<Setting> productionSettings();

}  // namespace cerium
