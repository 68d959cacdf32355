#pragma once

#include "catalyst/connector/table.h"
#include "catalyst/plans/relations.h"
#include "planner/spark_plan.h"

namespace cerium {

/// Reads stored rows, and applies its filters exactly, so no Filter stands above it for those.
class DataSourceScanExec : public SparkPlan {
 public:
  /// The columns that are read: first those of the output, then those that only filters need.
  Attributes readColumns;
  /// Says which columns those are, even once a canonical form has dropped their names.
  std::vector<std::string> readColumnNames;
  size_t numOutputColumns = 0;
  Expressions dataFilters;

  virtual const BaseRelation& source() const = 0;
  AttributeSet producedAttributes() const final { return AttributeSet(readColumns); }

  /// The data filters that Spark's sources have words for, with commas between them.
  std::string describePushedFilters() const;

 protected:
  using SparkPlan::SparkPlan;

 private:
  std::optional<Attributes> computeOutput() const final;
};

class FileSourceScanExec final : public Node<FileSourceScanExec, DataSourceScanExec> {
 public:
  FileRelationPtr relation;
  NameParts tableName;
  /// These read only partition columns and metadata, and decide which files are opened.
  Expressions partitionFilters;
  /// The buckets that the filters leave to be read, in order, unless they leave all.
  std::optional<std::vector<int>> selectedBuckets;
  /// Off if the settings say so.
  bool bucketingEnabled = false;
  /// What CoalesceBucketsInJoin and DisableUnnecessaryBucketedScan decided.
  std::optional<int> numCoalescedBuckets;
  bool disableBucketedScan = false;
  auto fields(this auto& self) {
    return std::tie(self.relation, self.readColumns, self.readColumnNames, self.numOutputColumns,
                    self.dataFilters, self.tableName, self.partitionFilters, self.selectedBuckets,
                    self.bucketingEnabled, self.numCoalescedBuckets, self.disableBucketedScan);
  }

  std::string_view nodeName() const override { return "FileScan"; }
  const BaseRelation& source() const override { return *relation; }

  /// Whether it gives the rows of each bucket as a partition.
  bool bucketedScan() const;
  Partitioning outputPartitioning() const override;

  /// `Bucketed: true` and the like, for a bucketed table.
  std::vector<std::string> describeBuckets() const;
  /// A struct of the columns that come from the files, and not from the names of folders.
  DataType readSchema() const;

 private:
  std::string argString() const override;
};

/// Reads a table of DataSource V2, which chooses its files by all the filters.
class BatchScanExec final : public Node<BatchScanExec, DataSourceScanExec> {
 public:
  TablePtr table;
  /// Those of dynamic pruning, which only spare work.
  Expressions runtimeFilters;
  auto fields(this auto& self) {
    return std::tie(self.table, self.readColumns, self.readColumnNames, self.numOutputColumns,
                    self.dataFilters, self.runtimeFilters);
  }

  std::string_view nodeName() const override { return "BatchScan"; }
  const BaseRelation& source() const override { return *table; }

 private:
  std::string argString() const override;
};

class LocalTableScanExec final : public Node<LocalTableScanExec, SparkPlan> {
 public:
  Attributes columns;
  LocalData data;
  auto fields(this auto& self) { return std::tie(self.columns, self.data); }

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override;
};

class OneRowRelationExec final : public Node<OneRowRelationExec, SparkPlan> {
 public:
  static std::tuple<> fields() { return {}; }

  std::string simpleString() const override { return "Scan OneRowRelation[]"; }
  Partitioning outputPartitioning() const override { return {Partitioning::Kind::kSingle, {}, 1}; }
};

class RangeExec final : public Node<RangeExec, SparkPlan> {
 public:
  AttributePtr id;
  int64_t start = 0;
  int64_t end = 0;
  int64_t step = 1;
  std::optional<int> numSlices;
  auto fields(this auto& self) {
    return std::tie(self.id, self.start, self.end, self.step, self.numSlices);
  }

  Partitioning outputPartitioning() const override;
  SortOrders outputOrdering() const override;

 private:
  std::optional<Attributes> computeOutput() const override { return Attributes{id}; }
  std::string argString() const override;
};

}  // namespace cerium
