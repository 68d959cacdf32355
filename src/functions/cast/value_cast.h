#pragma once

// What the casts of single values share. Each is written once, as a function of one of the types in
// scalars.h, or of one that stands for a family: Int128 for all that is stored as an integer,
// double for floats too, std::string_view. It returns nothing for a value that it cannot convert,
// and `CastSite::errorFor` alone says what that means.

#include "functions/adapter/arguments.h"
#include "functions/function.h"
#include "vector/copy.h"

namespace cerium {

using KernelPtr = std::unique_ptr<ScalarKernel>;

struct CastSite {
  DataType from;
  DataType to;
  EvalContext context;

  /// What to raise for a value that could not be converted. Nothing means that it gives NULL.
  std::optional<Error> errorFor(const Value& value) const;
};

/// From a boolean, a number, a date, a timestamp or an ANSI interval to another of those.
KernelPtr makeNumericCast(const CastSite& site);
KernelPtr makeCastFromString(const CastSite& site);
KernelPtr makeCastToString(const CastSite& site);

/// A flat array or map vector with the selected rows' elements, in order, and no others.
MutableVectorPtr compactElements(const Vector& flat, const Selection& rows, const DataType& type);
/// How many elements the first `numRows` rows of such a vector have.
Row countElements(const Vector& compacted, Row numRows);
/// The selected rows of a flat vector that are not NULL.
std::vector<Row> nonNullRows(const Vector& flat, const Selection& rows);

namespace cast {

/// Calls `visit.operator()<T>()` with the C++ type of an integer storage.
template <class Visit>
[[gnu::always_inline]] auto visitInteger(Storage storage, Visit visit) {
  if (storage == Storage::kInt64) return visit.template operator()<int64_t>();
  if (storage == Storage::kInt32) return visit.template operator()<int32_t>();
  if (storage == Storage::kInt16) return visit.template operator()<int16_t>();
  if (storage == Storage::kInt8) return visit.template operator()<int8_t>();
  return visit.template operator()<Int128>();
}

template <class T>
T read(const Vector& flat, Row row) {
  if constexpr (std::same_as<T, Int128>) {
    return visitInteger(flat.storage(), [&]<class U> -> T { return flat.values<U>()[row]; });
  } else if constexpr (std::same_as<T, double>) {
    return flat.storage() == Storage::kFloat ? flat.values<float>()[row] : flat.values<T>()[row];
  } else if constexpr (std::same_as<T, std::string_view>) {
    return flat.values<String>()[row].view();
  } else {
    return flat.values<T>()[row];
  }
}

/// An integer that is too large for the vector wraps around.
template <class T>
void write(Vector& flat, Row row, const T& value) {
  if constexpr (std::convertible_to<T, std::string_view>) {
    flat.mutableValues<String>()[row] = flat.heap().add(value);
  } else if constexpr (std::is_class_v<T>) {
    flat.mutableValues<T>()[row] = value;
  } else if constexpr (!std::floating_point<T>) {
    visitInteger(flat.storage(),
                 [&]<class U> { flat.mutableValues<U>()[row] = static_cast<U>(value); });
  } else if (flat.storage() == Storage::kFloat) {
    flat.mutableValues<float>()[row] = static_cast<float>(value);
  } else {
    flat.mutableValues<double>()[row] = value;
  }
}

/// The part of a cast that does not depend on its values' types.
class ValueCastBase : public ScalarKernel {
 public:
  explicit ValueCastBase(CastSite site) : site_(std::move(site)) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) final;

 protected:
  virtual void convert(const Vector& flat, std::span<const Row> rows, Vector& result) = 0;
  void fail(const Vector& flat, Row row, Vector& result) const;

 private:
  CastSite site_;
};

template <class From, class Convert>
class ValueCast final : public ValueCastBase {
 public:
  ValueCast(const CastSite& site, Convert convert)
      : ValueCastBase(site), convert_(std::move(convert)) {}

 private:
  void convert(const Vector& flat, std::span<const Row> rows, Vector& result) override {
    for (const Row row : rows) {
      if (const std::optional value = convert_(read<From>(flat, row))) {
        write(result, row, *value);
      } else {
        fail(flat, row, result);
      }
    }
  }

  Convert convert_;
};

}  // namespace cast

/// `convert` takes a From, and returns a value or an optional one.
template <class From, class Convert>
KernelPtr castEach(const CastSite& site, Convert convert) {
  return std::make_unique<cast::ValueCast<From, Convert>>(site, std::move(convert));
}

/// Nothing unless the value is in the range of a type that is stored as an integer.
inline std::optional<Int128> ifFits(Int128 value, Storage storage) {
  const bool fits =
      cast::visitInteger(storage, [&]<class T> { return static_cast<T>(value) == value; });
  return fits ? std::optional(value) : std::nullopt;
}

}  // namespace cerium
