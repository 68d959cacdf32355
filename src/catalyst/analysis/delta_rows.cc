#include "catalyst/analysis/delta_rows.h"

#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

constexpr const char* kOperationColumn = "__row_operation";
constexpr const char* kChoiceColumn = "__row_instruction";

ExprPtr codeOf(RowOperation operation) {
  return literal(Value::ofInt(std::to_underlying(operation)));
}

ExprPtr columnNamed(std::string_view name) {
  return make<UnresolvedAttribute>(NameParts{std::string(name)});
}

bool writesRow(const Instruction& instruction) {
  return instruction.operation >= RowOperation::kUpdate;
}

/// Null if the instruction has none for the column.
ExprPtr assignedValue(const Instruction& instruction, const CatalogColumn& column) {
  for (const Ptr<Assignment>& each : instruction.assignments) {
    if (each->key->to<AttributeReference>().name == column.name) return each->value;
  }
  return nullptr;
}

/// For each row, what `valueOf` gives for its instruction, and `otherwise` where that is null.
ExprPtr byInstruction(const std::vector<Instruction>& instructions, const ExprPtr& choice,
                      absl::FunctionRef<ExprPtr(const Instruction&)> valueOf, ExprPtr otherwise) {
  std::vector<CaseWhen::Branch> branches;
  for (int i = 0; i < std::ssize(instructions); ++i) {
    ExprPtr value = valueOf(instructions[i]);
    if (!value) continue;
    if (instructions.size() == 1) return value;
    branches.push_back({equalTo(choice, literal(Value::ofInt(i))), std::move(value)});
  }
  if (branches.empty()) return otherwise;
  const auto isAsFirst = [&](const CaseWhen::Branch& branch) {
    return branch.value->equals(*branches.front().value);
  };
  // What a row that is not written holds is of no account.
  const auto* common = branches.front().value->as<AttributeReference>();
  if (common && isNullLiteral(*otherwise) && std::ranges::all_of(branches, isAsFirst))
    return common;
  return make<CaseWhen>(std::move(branches), std::move(otherwise));
}

/// Generated columns read the other columns of the new row, so they come in a second step.
PlanPtr withGeneratedColumns(const ChosenRows& rows, Expressions columns, const Table& table,
                             const TableOutputResolver& output) {
  Expressions completed = {columnNamed(kOperationColumn), columnNamed(kRowIdFile),
                           columnNamed(kRowIdPosition)};
  for (const CatalogColumn& column : table.columns()) {
    const auto generate = [&](const Instruction& instruction) -> ExprPtr {
      if (!writesRow(instruction) || assignedValue(instruction, column)) return nullptr;
      return output.generatedValueOf(column);
    };
    completed.push_back(make<Alias>(byInstruction(rows.instructions, columnNamed(kChoiceColumn),
                                                  generate, columnNamed(column.name)),
                                    column.name));
  }
  if (rows.choice) columns.push_back(make<Alias>(rows.choice, kChoiceColumn));
  return make<Project>(std::move(completed), make<Project>(std::move(columns), rows.plan));
}

}  // namespace

PlanPtr buildDeltaRows(const ChosenRows& rows, const Table& table, const AnalysisContext& context) {
  const auto operationOf = [](const Instruction& each) { return codeOf(each.operation); };
  Expressions columns = {make<Alias>(byInstruction(rows.instructions, rows.choice, operationOf,
                                                   codeOf(RowOperation::kKeep)),
                                     kOperationColumn),
                         make<Alias>(rows.rowId[0], std::string(kRowIdFile)),
                         make<Alias>(rows.rowId[1], std::string(kRowIdPosition))};
  if (std::ranges::none_of(rows.instructions, writesRow)) {
    return make<Project>(std::move(columns), rows.plan);
  }

  bool hasGeneratedColumns = false;
  for (const CatalogColumn& column : table.columns()) {
    const auto valueOf = [&](const Instruction& each) { return assignedValue(each, column); };
    columns.push_back(make<Alias>(byInstruction(rows.instructions, rows.choice, valueOf,
                                                nullLiteral(column.type.dataType.asNullable())),
                                  column.name));
    hasGeneratedColumns |= column.generationExpression.has_value();
  }
  const TableOutputResolver output(table, context);
  const PlanPtr complete = hasGeneratedColumns
                               ? withGeneratedColumns(rows, std::move(columns), table, output)
                               : make<Project>(std::move(columns), rows.plan);
  if (std::ranges::all_of(rows.instructions, writesRow)) return output.checkRows(complete);
  return output.checkRows(complete,
                          make<BinaryComparison>(ComparisonOp::kLess, columnNamed(kOperationColumn),
                                                 codeOf(RowOperation::kUpdate)));
}

}  // namespace cerium
