#pragma once

// The parts from which registrations are put together.

#include "functions/adapter/definition.h"

namespace cerium {

// For Declaration::format.

/// Calls the function by one name in plans and by another in SQL. An empty name stands for its own.
Format printedAs(std::string_view planName, std::string_view sqlName = {});
/// Writes this one of the function's names in capitals: `POWER(x, y)`, but `pow(x, y)`.
Format printedInCapitals(std::string_view capitalized);
/// `(a + b)`, for a function whose name is a symbol, and `name(a, b)` for an alias that is a word.
Format printedInfix();
/// Fills in a pattern such as `({0} & {1})`. Without a pattern for SQL, the one for plans serves.
Format printedLike(std::string_view planPattern, std::string_view sqlPattern = {});

// For Declaration::coerce.

std::vector<DataType> typesOf(const CallSite& site);
/// `expected` says what would do: `NUMERIC`, `STRING or BINARY`.
std::unexpected<TypeMismatch> unexpectedInputType(size_t index, std::string_view expected,
                                                  const DataType& actual);
std::unexpected<TypeMismatch> nonFoldableInput(size_t index, const DataType& type);
std::unexpected<TypeMismatch> differentOperandTypes(const DataType& left, const DataType& right);
std::unexpected<TypeMismatch> wrongOperandType(std::string_view expected, const DataType& actual);
/// The type of two operands, which must agree. Two NULLs count as `typeOfNulls`.
std::expected<DataType, TypeMismatch> commonOperandType(const CallSite& site,
                                                        const DataType& typeOfNulls);
/// Takes the arguments as they are, if their values have an order.
ArgumentTypes orderableArguments(const CallSite& site);

// For Typing.

DataType typeOfFirstArgument(const CallSite& site);
bool alwaysNullable(const CallSite& site);
bool neverNullable(const CallSite& site);
bool secondArgumentVaries(const CallSite& site);

/// The type of a kind, with the parameters that Spark gives it when nothing says otherwise.
DataType defaultTypeOf(TypeKind kind);
/// As messages call all the types of a kind: `DECIMAL`.
std::string nameOfKind(TypeKind kind);

/// The value of an argument, if it is known and not NULL.
const Value* constantAt(const CallSite& site, size_t index);

}  // namespace cerium
