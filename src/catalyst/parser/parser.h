#pragma once

#include <string>
#include <string_view>

#include "base/sql_conf.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// Parses one statement. Each node of the result knows its place in the text.
PlanPtr parsePlan(std::string_view sqlText, const SqlConf& conf);
ExprPtr parseExpression(std::string_view sqlText, const SqlConf& conf);
DataType parseDataType(std::string_view sqlText);
/// `a INT, b STRING NOT NULL`
Schema parseTableSchema(std::string_view sqlText);

}  // namespace cerium
