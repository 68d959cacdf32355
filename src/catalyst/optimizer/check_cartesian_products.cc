#include "catalyst/optimizer/check_cartesian_products.h"

#include <fmt/format.h>

#include "base/sql_conf.h"
#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

bool isImplicitProduct(const Join& join) {
  if (join.joinType == JoinType::kCross || isLeftExistence(join.joinType)) return false;
  const AttributeSet left = join.left->outputSet();
  const AttributeSet right = join.right->outputSet();
  return std::ranges::all_of(splitConjunctivePredicates(join.condition), [&](const ExprPtr& each) {
    return readsOnly(each, left) || readsOnly(each, right);
  });
}

Error implicitProductError(const Join& join) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1211",
          fmt::format("No condition ties the columns {} to {}, so their join pairs all rows. If "
                      "that is meant, write CROSS JOIN or set {} to true.",
                      formatList(join.left->output()), formatList(join.right->output()),
                      conf::kCrossJoinEnabled.key)};
}

}  // namespace

Rule checkCartesianProducts() {
  return Rule::topDown("CheckCartesianProducts", [](const Join& join) -> Rewrite {
    if (isImplicitProduct(join)) throw implicitProductError(join).at(join.origin());
    return kNoChange;
  });
}

}  // namespace cerium
