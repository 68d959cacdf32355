#pragma once

// The leaves of a logical plan.

#include "catalyst/catalog/file_relation.h"
#include "catalyst/plans/logical_plan.h"
#include "vector/batch.h"

namespace cerium {

/// A leaf that can stand in a query more than once, each time with fresh ids.
class MultiInstanceRelation : public LogicalPlan {
 public:
  Attributes columns;

  PlanPtr newInstance() const;

 protected:
  using LogicalPlan::LogicalPlan;

 private:
  std::optional<Attributes> computeOutput() const final { return columns; }
};

/// Batches of at most kVectorSize rows.
using LocalData = std::shared_ptr<const std::vector<Batch>>;

LocalData makeLocalData(const Schema& schema, std::span<const std::vector<Value>> rows);
int64_t countRows(const LocalData& data);

/// Rows in memory.
class LocalRelation final : public Node<LocalRelation, MultiInstanceRelation> {
 public:
  LocalData data;  ///< Null stands for no rows.
  auto fields(this auto& self) { return std::tie(self.columns, self.data); }

  int64_t numRows() const { return countRows(data); }
  std::optional<int64_t> maxRows() const override { return numRows(); }

 private:
  std::string argString() const override;
};

/// The integers from `start` up to `end`, in the one column `id`.
class Range final : public Node<Range, MultiInstanceRelation> {
 public:
  int64_t start = 0;
  int64_t end = 0;
  int64_t step = 1;
  std::optional<int> numSlices;
  auto fields(this auto& self) {
    return std::tie(self.columns, self.start, self.end, self.step, self.numSlices);
  }

  UInt128 numElements() const;
  std::optional<int64_t> maxRows() const override;

 private:
  std::string argString() const override;
};

/// A leaf that reads stored rows.
class SourceRelation : public MultiInstanceRelation {
 public:
  virtual const BaseRelation& source() const = 0;

 protected:
  using MultiInstanceRelation::MultiInstanceRelation;
};

class LogicalRelation;
class DataSourceV2Relation;
class DataSourceV2ScanRelation;

/// These are all of its classes, so a search for one can skip subtrees.
template <>
inline constexpr TreePatterns kPatternsOf<SourceRelation> =
    TreePatterns::ofKind(kKindId<LogicalRelation>) |
    TreePatterns::ofKind(kKindId<DataSourceV2Relation>) |
    TreePatterns::ofKind(kKindId<DataSourceV2ScanRelation>);

/// A table of files. `columns` has all of the table's, in the order of its schema, and then the
/// metadata column if the query uses that.
class LogicalRelation final : public Node<LogicalRelation, SourceRelation> {
 public:
  FileRelationPtr relation;
  NameParts tableName;  ///< Empty for files that are named by path.
  auto fields(this auto& self) { return std::tie(self.columns, self.relation, self.tableName); }

  std::string_view nodeName() const override { return "Relation"; }
  const BaseRelation& source() const override { return *relation; }
  bool hasMetadataColumn() const { return columns.size() > relation->schema().size(); }

 private:
  std::string argString() const override;
};

/// The input of a SELECT that has no FROM.
class OneRowRelation final : public Node<OneRowRelation, LogicalPlan> {
 public:
  static std::tuple<> fields() { return {}; }

  std::optional<int64_t> maxRows() const override { return 1; }
};

}  // namespace cerium
