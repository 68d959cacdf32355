#pragma once

#include <set>

#include "sources/delta/table_definition.h"
#include "sources/table/data_writer.h"

namespace cerium::delta {

/// The columns and fields that `delta.dataSkippingStatsColumns` names. Nothing if it is not set.
std::optional<std::vector<NameParts>> configuredStatsColumns(const Properties& configuration);

/// The leaves that get statistics: those of the columns above, or else the first
/// `delta.dataSkippingNumIndexedCols`. An array or a map is one leaf.
std::vector<NameParts> indexedLeaves(const TableDefinition& table);

/// Makes the statistics of new files.
class StatisticsCollection {
 public:
  /// The protocol wants statistics of clustering columns, whether or not they are indexed.
  StatisticsCollection(TableDefinitionPtr table, const std::vector<NameParts>& clusteringColumns);

  std::string statsOf(const WrittenFile& file) const;

 private:
  using LeafStat = absl::FunctionRef<std::optional<Value>(const DataType&, const ColumnMetrics&)>;

  /// The object that has one statistic of each indexed leaf among the fields, which lie at `path`.
  std::string collect(const Schema& fields, const std::vector<ColumnMetrics>& metrics,
                      NameParts& path, LeafStat stat) const;

  TableDefinitionPtr table_;
  std::set<NameParts> leaves_;
  size_t prefixLength_;
  bool statesTightBounds_;
};

}  // namespace cerium::delta
