#include "catalyst/analysis/check_time_type.h"

#include "catalyst/expressions/cast.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/table_commands.h"
#include "functions/time/time_errors.h"

namespace cerium {
namespace {

void refuseTimeIn(const DataType& type, const Origin& origin = {}) {
  if (type.contains(TypeKind::kTime)) throw errors::unsupportedTimeType().at(origin);
}

void refuseTimeBelow(const TreeNode& node) {
  if (!node.mayContain<Cast>() && !node.mayContain<SourceRelation>()) return;
  if (const auto* plan = node.as<LogicalPlan>(); plan && plan->analyzed()) return;
  if (const auto* cast = node.as<Cast>()) {
    // A bare NULL may stand for a TIME, as in make_timestamp(date, NULL).
    const bool typesNull = !cast->userSpecified && cast->child->dataType() == kNullType;
    if (!typesNull) refuseTimeIn(cast->type, cast->origin());
  }
  if (const auto* table = node.as<SourceRelation>()) {
    for (const AttributePtr& column : table->output()) refuseTimeIn(column->type, table->origin());
  }
  node.forEachFieldNode(refuseTimeBelow);
}

}  // namespace

void checkTimeType(const LogicalPlan& plan, const SqlConf& conf) {
  if (conf.get(conf::kTimeTypeEnabled)) return;
  if (const auto* create = plan.as<CreateTable>()) {
    for (const CatalogColumn& column : create->definition->columns) {
      refuseTimeIn(column.type.dataType);
    }
  }
  refuseTimeBelow(plan);
}

void checkTimeType(const Schema& columns, const SqlConf& conf) {
  if (conf.get(conf::kTimeTypeEnabled)) return;
  for (const StructField& column : columns) refuseTimeIn(column.type);
}

}  // namespace cerium
