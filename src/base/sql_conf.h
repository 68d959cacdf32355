#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace cerium {

/// The key of a setting that Cerium honours, with the type of its value: bool, int64_t (sizes are
/// in bytes), double or std::string. Defaults and checks stand in the table in settings.cc.
template <class T>
struct ConfEntry {
  std::string_view key;
};

namespace conf {

inline constexpr ConfEntry<bool> kAnsiEnabled{"spark.sql.ansi.enabled"};
inline constexpr ConfEntry<bool> kCaseSensitive{"spark.sql.caseSensitive"};
inline constexpr ConfEntry<std::string> kSessionTimeZone{"spark.sql.session.timeZone"};

inline constexpr ConfEntry<bool> kDoubleQuotedIdentifiers{"spark.sql.ansi.doubleQuotedIdentifiers"};
inline constexpr ConfEntry<bool> kEscapedStringLiterals{"spark.sql.parser.escapedStringLiterals"};
inline constexpr ConfEntry<bool> kOrderByOrdinal{"spark.sql.orderByOrdinal"};
inline constexpr ConfEntry<bool> kGroupByOrdinal{"spark.sql.groupByOrdinal"};

inline constexpr ConfEntry<int64_t> kAnalyzerMaxIterations{"spark.sql.analyzer.maxIterations"};

inline constexpr ConfEntry<int64_t> kOptimizerMaxIterations{"spark.sql.optimizer.maxIterations"};
inline constexpr ConfEntry<std::string> kExcludedRules{"spark.sql.optimizer.excludedRules"};
inline constexpr ConfEntry<bool> kJoinReorderEnabled{"spark.sql.cbo.joinReorder.enabled"};
inline constexpr ConfEntry<bool> kPlanValidation{"spark.sql.planChangeValidation"};

inline constexpr ConfEntry<int64_t> kAutoBroadcastJoinThreshold{
    "spark.sql.autoBroadcastJoinThreshold"};
inline constexpr ConfEntry<int64_t> kShufflePartitions{"spark.sql.shuffle.partitions"};
inline constexpr ConfEntry<bool> kRuntimeFilters{"cerium.join.runtimeFilters"};

}  // namespace conf

using ConfValue = std::variant<bool, int64_t, double, std::string>;

/// A session's settings. A query works with a copy, taken when it starts.
class SqlConf {
 public:
  /// Raises if the value is not of the setting's type, or asks for behaviour that Cerium lacks.
  /// An unknown key is stored, as in Spark.
  void set(std::string_view key, std::string_view value);
  void unset(std::string_view key);

  template <class T>
  T get(ConfEntry<T> entry) const;

  /// The value as it was set, or else the default. Nothing for an unknown key that was never set.
  std::optional<std::string> getString(std::string_view key) const;

  /// Only what has been set.
  const std::map<std::string, std::string, std::less<>>& all() const { return values_; }

 private:
  std::map<std::string, std::string, std::less<>> values_;
  /// The known settings among those, in their types.
  std::map<std::string_view, ConfValue> parsed_;
};

}  // namespace cerium
