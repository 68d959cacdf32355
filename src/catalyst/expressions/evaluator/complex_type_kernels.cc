#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/evaluator/nested_kernels.h"
#include "vector/copy.h"
#include "vector/lists.h"

namespace cerium::evaluator {
namespace {

class StructKernel final : public ScalarKernel {
 public:
  explicit StructKernel(DataType type) : type_(std::move(type)) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    MutableVectorPtr structs = Vector::makeFlat(type_, rows.extent());
    structs->setChildren({arguments.begin(), arguments.end()});
    return structs;
  }

 private:
  DataType type_;
};

class FieldKernel final : public ScalarKernel {
 public:
  explicit FieldKernel(size_t ordinal) : ordinal_(ordinal) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    return fieldOf(arguments.front(), ordinal_, rows);
  }

 private:
  size_t ordinal_;
};

class ArrayFieldKernel final : public ScalarKernel {
 public:
  ArrayFieldKernel(DataType type, size_t ordinal) : type_(std::move(type)), ordinal_(ordinal) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    const VectorPtr arrays = flatten(arguments.front(), rows);
    const Vector& structs = *arrays->children().front();
    if (!structs.isDictionary() && structs.nulls() == nullptr) {
      return withChildren(*arrays, rows.extent(), type_, {structs.children()[ordinal_]});
    }
    const ListLayout layout(*arrays, rows);
    const Selection elements = Selection::all(layout.numElements());
    return layout.build(type_, {fieldOf(layout.elementsOf(*arrays, 0), ordinal_, elements)});
  }

 private:
  DataType type_;
  size_t ordinal_;
};

}  // namespace

std::unique_ptr<ScalarKernel> makeComplexTypeKernel(const Expression& expression) {
  if (expression.is<CreateNamedStruct>()) {
    return std::make_unique<StructKernel>(expression.dataType());
  }
  if (const auto* field = expression.as<GetStructField>()) {
    return std::make_unique<FieldKernel>(field->ordinal);
  }
  if (const auto* fields = expression.as<GetArrayStructFields>()) {
    return std::make_unique<ArrayFieldKernel>(expression.dataType(), fields->ordinal);
  }
  if (const auto* item = expression.as<GetArrayItem>()) {
    return item->callee().makeKernel(item->callSite());
  }
  if (const auto* value = expression.as<GetMapValue>()) {
    return value->callee().makeKernel(value->callSite());
  }
  return nullptr;
}

}  // namespace cerium::evaluator
