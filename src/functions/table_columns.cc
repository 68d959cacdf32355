#include "functions/table_columns.h"

#include <fmt/format.h>

#include "functions/adapter/scalar_adapter.h"
#include "functions/cast/cast.h"
#include "functions/cast/nested_cast.h"
#include "functions/strings/utf8.h"
#include "types/quoting.h"
#include "vector/copy.h"

namespace cerium {
namespace errors {
namespace {

Failed exceedsLength(int32_t limit) {
  return failure([limit] {
    return Error(ErrorKind::kRuntime, "EXCEED_LIMIT_LENGTH",
                 fmt::format("A value is longer than the {} characters of its column.", limit),
                 {{"limit", fmt::to_string(limit)}});
  });
}

Failed violatedInvariant(String condition, String message) {
  return failure([=] {
    return Error(ErrorKind::kRuntime, std::string(condition.view()), std::string(message.view()));
  });
}

Error overflowInTableInsert(std::string_view column, const DataType& from, const DataType& to) {
  return {ErrorKind::kArithmetic, "CAST_OVERFLOW_IN_TABLE_INSERT",
          fmt::format("A value of type {} is too large for the column {}, which has type {}. "
                      "`try_cast` gives NULL instead.",
                      quoteType(from), column, quoteType(to))};
}

}  // namespace
}  // namespace errors

namespace {

String padToLength(StringWriter& out, String text, int32_t length) {
  const int64_t missing = length - static_cast<int64_t>(utf8::length(text.view()));
  if (missing <= 0) return text;
  out.append(text.view());
  out.bytes().append(missing, ' ');
  return out.finish();
}

Fallible<String> fitVarchar(String text, int32_t length) {
  const size_t size = utf8::prefixSize(text.view(), length);
  if (text.view().find_first_not_of(' ', size) != std::string_view::npos) {
    return errors::exceedsLength(length);
  }
  return String(text.view().substr(0, size));
}

Fallible<String> fitChar(StringWriter& out, String text, int32_t length) {
  return fitVarchar(text, length).transform([&](String fitted) {
    return padToLength(out, fitted, length);
  });
}

/// It must not pass NULLs on, or the optimizer would drop their rows unchecked.
Fallible<bool> violateInvariant(std::optional<String> condition, std::optional<String> message) {
  return errors::violatedInvariant(condition.value_or(String()), message.value_or(String()));
}

/// Fills each string in a value of any type to a length of its own.
class PaddingKernel final : public ScalarKernel {
 public:
  explicit PaddingKernel(int32_t length) : length_(length) {}

  /// Takes a length from the front of `lengths` for each string in the type.
  static std::unique_ptr<ScalarKernel> of(const DataType& type,
                                          std::span<const CallSite::Argument>& lengths) {
    if (!type.contains(TypeKind::kString)) return makeCastKernel(type, type, {});
    if (type.isString()) {
      const auto length = static_cast<int32_t>(lengths.front().constant->asInt64());
      lengths = lengths.subspan(1);
      return std::make_unique<PaddingKernel>(length);
    }
    std::vector<std::unique_ptr<ScalarKernel>> parts;
    for (const StructField& field : type.fields()) parts.push_back(of(field.type, lengths));
    return makeNestedCast(type, std::move(parts));
  }

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    const VectorPtr flat = flatten(arguments.front(), rows);
    const MutableVectorPtr result = Vector::makeFlat(flat->type(), rows.extent());
    result->retainStringsOf(*flat);
    out_.reset(*result);
    rows.forEach([&](Row row) {
      if (flat->isNull(row)) return result->setNull(row);
      result->mutableValues<String>()[row] =
          padToLength(out_, flat->values<String>()[row], length_);
    });
    return result;
  }

 private:
  int32_t length_;
  StringWriter out_;
};

Overload paddingOverload() {
  return {.parameters = kParametersOf<AnyValue, Variadic<int32_t>>,
          .makeKernel = [](const Overload&, const CallSite& site) {
            std::span<const CallSite::Argument> lengths = std::span(site.arguments).subspan(1);
            return PaddingKernel::of(site.type(0), lengths);
          }};
}

class InsertCastKernel final : public ScalarKernel {
 public:
  explicit InsertCastKernel(const CallSite& site)
      : site_(site), cast_(makeCastKernel(site.type(0), site.type(1), site.context)) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    try {
      return cast_->apply(arguments.first(1), rows);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kArithmetic) throw;
      throw errors::overflowInTableInsert(site_.arguments[2].constant->asBytes(), site_.type(0),
                                          site_.type(1));
    }
  }

 private:
  CallSite site_;
  std::unique_ptr<ScalarKernel> cast_;
};

class CheckOverflowInTableInsert final : public ScalarFunction {
 public:
  const std::string& name() const override { return name_; }
  std::vector<Value> defaultArguments(size_t /*numGiven*/) const override { return {}; }
  bool needsConstant(size_t index) const override { return index > 0; }
  bool deterministic() const override { return true; }
  bool nullIntolerant() const override { return false; }

  std::expected<Signature, TypeMismatch> bind(const CallSite& site) const override {
    return Signature{.argumentTypes = typesOf(site), .resultType = site.type(1), .canThrow = true};
  }
  std::string format(Notation /*notation*/, std::span<const std::string> arguments) const override {
    return fmt::format("{}({}, {})", name_, arguments[0], arguments[2]);
  }
  std::unique_ptr<ScalarKernel> makeKernel(const CallSite& site) const override {
    return std::make_unique<InsertCastKernel>(site);
  }

 private:
  std::string name_{kCheckOverflowInTableInsert};
};

}  // namespace

ScalarFunctionPtr tableColumnFunction(std::string_view name) {
  static const FunctionRegistry kFunctions = [] {
    FunctionRegistry registry;
    scalar(registry, kCharWriteCheck, {}).add<fitChar>();
    scalar(registry, kVarcharWriteCheck, {}).add<fitVarchar>();
    scalar(registry, kReadSidePadding, {}).add(paddingOverload(), {typeOfFirstArgument});
    scalar(registry, kViolateInvariant, {}).add<violateInvariant>();
    registry.add(std::make_shared<CheckOverflowInTableInsert>());
    return registry;
  }();
  return std::static_pointer_cast<const ScalarFunction>(kFunctions.find(name));
}

}  // namespace cerium
