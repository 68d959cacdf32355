#include "catalyst/optimizer/eliminate_view.h"

#include "catalyst/plans/view.h"

namespace cerium {

Rule eliminateView() {
  return Rule::bottomUp("EliminateView", [](const View& view) -> Rewrite { return view.child; });
}

}  // namespace cerium
