#pragma once

#include "base/sql_conf.h"
#include "sources/delta/table_definition.h"

namespace cerium::delta {

/// The values of a file's partition, which the log keeps as text.
class PartitionValues {
 public:
  using Constants = std::shared_ptr<const std::map<std::string, Value>>;

  /// A timestamp whose text names no zone is in the session's.
  PartitionValues(const TableDefinition& table, const SqlConf& conf);

  /// In the order of the partition columns.
  std::vector<Value> parse(const StringMap& texts) const;
  /// By the columns' names. Equal texts give the same pointer.
  const Constants& constantsOf(const StringMap& texts);

  /// An empty string becomes NULL, as the protocol has it.
  StringMap format(std::span<const Value> values) const;

 private:
  Schema columns_;
  std::vector<std::string> physicalNames_;
  std::string timeZone_;
  std::map<StringMap, Constants> known_;
};

/// As a cast to STRING gives it, for any primitive but TIMESTAMP.
std::string formatScalar(const Value& value);
/// `2024-01-31T10:30:00.000`, and a `Z` for a TIMESTAMP.
std::string formatIsoTimestamp(const Value& value, int fractionDigits);

}  // namespace cerium::delta
