#pragma once

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

/// A struct with some fields added, replaced or dropped: `withField` and `dropFields` of the
/// DataFrame API. It is NULL where the struct is. The optimizer replaces it.
class UpdateFields final : public Node<UpdateFields, Expression> {
 public:
  /// Spark's WithField, or its DropField if there is no value. It applies to each field of the
  /// name.
  struct Operation {
    std::string name;
    ExprPtr value;
    auto fields(this auto& self) { return std::tie(self.name, self.value); }
  };

  ExprPtr structExpr;
  /// These apply in turn.
  std::vector<Operation> fieldOps;
  bool caseSensitive = false;
  auto fields(this auto& self) {
    return std::tie(self.structExpr, self.fieldOps, self.caseSensitive);
  }

  bool sameName(std::string_view left, std::string_view right) const;
  /// The name and the value of each field of the result, where the struct is not NULL.
  std::vector<Operation> newFields() const;
  /// One field of the result, or the whole of it, in terms of other expressions.
  ExprPtr fieldValue(size_t ordinal) const;
  ExprPtr replacement() const;

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override { return structExpr->nullable(); }
  bool inferFoldable() const override { return false; }
};

/// Sets the field at the end of `path`, or drops it if `value` is null.
ExprPtr updateField(const ExprPtr& structExpr, std::span<const std::string> path,
                    const ExprPtr& value, bool caseSensitive = false);

}  // namespace cerium
