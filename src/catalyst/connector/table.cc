#include "catalyst/connector/table.h"

#include <fmt/format.h>

namespace cerium {
namespace {

Error readOnly(const Table& table) {
  return Error(ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.TABLE_OPERATION",
               fmt::format("The table {} can only be read.", table.name()),
               {{"tableName", table.name()}, {"operation", "write"}});
}

}  // namespace

TablePtr Table::stage(const TableChanges& /*changes*/) const { throw readOnly(*this); }

void Table::commitStagedChanges() const { throw readOnly(*this); }

std::unique_ptr<Write> Table::newWrite(WriteInfo /*info*/) const { throw readOnly(*this); }

}  // namespace cerium
