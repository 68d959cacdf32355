#include "functions/adapter/nested_adapter.h"

#include "vector/copy.h"
#include "vector/lists.h"

namespace cerium::adapter {
namespace {

class RegroupingKernel final : public ScalarKernel {
 public:
  RegroupingKernel(Regroup regroup, DataType type) : regroup_(regroup), type_(std::move(type)) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    const VectorPtr lists = flatten(arguments.front(), rows);
    return withChildren(*lists, rows.extent(), type_, regroup_(lists->children(), type_));
  }

 private:
  Regroup regroup_;
  DataType type_;
};

}  // namespace

VectorPtr WritingKernelBase::apply(std::span<const VectorPtr> arguments, const Selection& rows) {
  std::vector<Row> live;
  live.reserve(rows.size());
  rows.forEach([&](Row row) { live.push_back(row); });
  std::vector<VectorPtr> flat;
  for (const VectorPtr& argument : arguments) {
    const Parameter& parameter = overload_.parameter(flat.size());
    VectorPtr& values = flat.emplace_back(flatten(argument, rows));
    if (parameter.storage == Storage::kInt128) values = widenDecimals(values, rows.extent());
    if (parameter.isOptional || values->nulls() == nullptr) continue;
    std::erase_if(live, [nulls = values->nulls()](Row row) { return nulls[row] != 0; });
  }
  return run(flat, live, rows.extent());
}

std::unique_ptr<ScalarKernel> makeRegroupingKernel(Regroup regroup, DataType resultType) {
  return std::make_unique<RegroupingKernel>(regroup, std::move(resultType));
}

}  // namespace cerium::adapter
