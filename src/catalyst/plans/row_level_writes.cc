#include "catalyst/plans/row_level_writes.h"

#include <fmt/format.h>

#include "catalyst/analysis/table_output_resolver.h"

namespace cerium {
namespace {

/// Only Delta's statements count their rows.
Schema countsOf(const Table& table, WriteOperation operation) {
  if (!isDelta(table)) return {};
  if (operation != WriteOperation::kMerge) return {{"num_affected_rows", kLongType}};
  return {{"num_affected_rows", kLongType},
          {"num_updated_rows", kLongType},
          {"num_deleted_rows", kLongType},
          {"num_inserted_rows", kLongType}};
}

std::string_view verbOf(WriteOperation operation) {
  if (operation == WriteOperation::kDelete) return "DELETE";
  return operation == WriteOperation::kUpdate ? "UPDATE" : "MERGE";
}

}  // namespace

Schema DeleteFromTableWithFilters::resultSchema() const {
  return countsOf(*relation->table, WriteOperation::kDeleteWhere);
}

std::string DeleteFromTableWithFilters::argString() const {
  return fmt::format("{}, {}", relation->table->name(), condition->toString());
}

Schema WriteDelta::resultSchema() const { return countsOf(*table, operation); }

std::string WriteDelta::argString() const {
  return fmt::format("{}, {}, {}{}", table->name(), verbOf(operation), condition->toString(),
                     checksCardinality ? ", checks cardinality" : "");
}

}  // namespace cerium
