#include "execution/join/filter_expression.h"

#include <fmt/format.h>

#include "catalyst/expressions/function_call.h"
#include "vector/copy.h"

namespace cerium {
namespace {

class FilterKernel final : public ScalarKernel {
 public:
  explicit FilterKernel(std::shared_ptr<const ValueFilter> filter) : filter_(std::move(filter)) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    passed_.resize(rows.extent());
    const Row count = filter_->select(*normalize(arguments.front(), rows), rows, passed_.data());
    const MutableVectorPtr result = Vector::makeFlat(kBooleanType, rows.extent());
    auto* values = result->mutableValues<uint8_t>();
    std::fill_n(values, rows.extent(), 0);
    for (const Row row : std::span(passed_).first(count)) values[row] = 1;
    return result;
  }

 private:
  std::shared_ptr<const ValueFilter> filter_;
  std::vector<Row> passed_;
};

class FilterFunction final : public ScalarFunction {
 public:
  explicit FilterFunction(std::shared_ptr<const ValueFilter> filter) : filter_(std::move(filter)) {}

  const std::string& name() const override { return name_; }
  std::vector<Value> defaultArguments(size_t /*numGiven*/) const override { return {}; }
  bool needsConstant(size_t /*index*/) const override { return false; }
  bool deterministic() const override { return true; }
  bool nullIntolerant() const override { return false; }

  std::expected<Signature, TypeMismatch> bind(const CallSite& site) const override {
    return Signature{{site.type(0)}, kBooleanType, /*nullable=*/false};
  }
  std::string format(Notation /*notation*/, std::span<const std::string> arguments) const override {
    return fmt::format("{}({})", name_, arguments.front());
  }
  std::unique_ptr<ScalarKernel> makeKernel(const CallSite& /*site*/) const override {
    return std::make_unique<FilterKernel>(filter_);
  }

 private:
  std::shared_ptr<const ValueFilter> filter_;
  /// Two functions with one name are the same function.
  std::string name_ = fmt::format("passes_{}", fmt::ptr(filter_.get()));
};

}  // namespace

ExprPtr passesFilter(const ExprPtr& value, std::shared_ptr<const ValueFilter> filter) {
  return make<ScalarFunctionCall>(std::make_shared<const FilterFunction>(std::move(filter)),
                                  Expressions{value});
}

}  // namespace cerium
