#pragma once

// Makes a scalar function from code that computes one value: its body.
//
// A body is a plain function, or a struct with an `operator()`. A struct is built once for each
// call site and thread, from the CallSite if it has such a constructor.
//
//  - The C++ types give the SQL types: see arguments.h.
//  - A NULL argument makes the result NULL, unless its parameter is an `optional`.
//  - An `optional` result may be NULL. A `Fallible` one may raise, and gives NULL in try mode.
//  - A String result is part of an argument, or comes from a `StringWriter&`, the first parameter.
//  - A body for Decimal128 takes all decimals. One for Decimal64 may follow it, as a short cut for
//    batches that are stored in 64 bits. If that fails for any row, the first does the batch again.
//
// Only the loops around the body are templates. NULLs, encodings and modes are handled once for all
// functions, in scalar_kernel.cc.

#include "functions/adapter/declarations.h"
#include "functions/adapter/simd.h"
#include "functions/function_registry.h"

namespace cerium {

/// The base of a body that is cheap, takes fixed-width values and is safe on any bits. It gets a
/// vectorized loop, which also runs over rows that are NULL or not selected.
struct Vectorizable {};

/// How a body for Decimal64 hands its batch to the one for Decimal128.
inline Failed needsWideDecimals() {
  return failure([] { return errors::internal("A function lacks its body for wide decimals"); });
}

/// A body's loops. The arguments are flat, and stored as the parameters are.
class RowLoop {
 public:
  virtual ~RowLoop() = default;

  /// Computes the given rows. Stops at the first that fails, unless failures give NULL.
  virtual Fallible<void> run(std::span<const VectorPtr> arguments, std::span<const Row> rows,
                             bool failureGivesNull, Vector& result) = 0;

  /// Computes the first `size` rows, whatever they hold. False if one failed, or if the body is not
  /// Vectorizable.
  virtual bool runDense(std::span<const VectorPtr> arguments, Row size, Vector& result) = 0;
};

namespace adapter {

template <class Body>
Body makeBody(const CallSite& site) {
  if constexpr (std::is_aggregate_v<Body>) {
    return {};
  } else {
    return Body(site);
  }
}

template <class Body, bool kWrites, class Result, class... Arguments>
class BodyLoop final : public RowLoop {
 public:
  explicit BodyLoop(const CallSite& site) : body_(makeBody<Body>(site)) {}

  static Overload overload() {
    return {.parameters = kParametersOf<Arguments...>,
            .result = Writer<Result>::kParameter,
            .fallible = kFallible,
            .makeLoop = [](const CallSite& site) {
              return std::unique_ptr<RowLoop>(new BodyLoop(site));
            }};
  }

  Fallible<void> run(std::span<const VectorPtr> arguments, std::span<const Row> rows,
                     bool failureGivesNull, Vector& result) override {
    return withReaders<Arguments...>(arguments, [&](auto... readers) -> Fallible<void> {
      const Writer<Result> writer(result);
#pragma clang loop vectorize(disable) unroll(disable)
      for (const Row row : rows) {
        const Result value = call(result, readers[row]...);
        if (const Failure* failure = writeResult(writer, result, row, value, failureGivesNull)) {
          return Failed(*failure);
        }
      }
      return {};
    });
  }

  bool runDense(std::span<const VectorPtr> arguments, Row size, Vector& result) override {
    if constexpr (std::derived_from<Body, Vectorizable>) {
      return canRunVectorized() && withReaders<Arguments...>(arguments, [&](auto... readers) {
               return runAll(size, Writer<Result>(result), readers...);
             });
    }
    return false;
  }

 private:
  static constexpr bool kFallible = Writer<Result>::kFallible;

  Result call(Vector& result, const Arguments&... values) {
    if constexpr (kWrites) {
      out_.reset(result);
      return body_(out_, values...);
    } else {
      return body_(values...);
    }
  }

  bool runAll(Row size, Writer<Result> writer, Reader<Arguments>... readers) const {
    return runVectorized([=, body = body_] {
      uint32_t anyFailed = 0;
      for (Row row = 0; row < size; ++row) {
        const Result value = body(readers[row]...);
        if constexpr (kFallible) {
          writer.write(row, value ? *value : typename Result::value_type{});
          anyFailed |= value ? 0 : 1;
        } else {
          writer.write(row, value);
        }
      }
      return anyFailed == 0;
    });
  }

  Body body_;
  [[no_unique_address]] std::conditional_t<kWrites, StringWriter, std::monostate> out_;
};

/// Finds the loop for a body from its signature.
template <class Body, class Result, class... Arguments>
BodyLoop<Body, false, Result, std::remove_cvref_t<Arguments>...> loopFor(
    std::function<Result(Arguments...)>*);
template <class Body, class Result, class... Arguments>
BodyLoop<Body, true, Result, std::remove_cvref_t<Arguments>...> loopFor(
    std::function<Result(StringWriter&, Arguments...)>*);

template <class Body, class Callable = Body>
Overload overloadOf() {
  using Signature = decltype(std::function(std::declval<Callable>()));
  return decltype(loopFor<Body>(static_cast<Signature*>(nullptr)))::overload();
}

template <auto kFunction>
struct PlainBody {
  auto operator()(auto&&... values) const { return kFunction(values...); }
};

}  // namespace adapter

/// A scalar function that is being registered.
class ScalarOverloads {
 public:
  ScalarOverloads(FunctionRegistry& registry, std::string_view name, Declaration declaration);

  template <class... Bodies>
  ScalarOverloads& add(const Typing& typing = {}) {
    definition_->add({adapter::overloadOf<Bodies>()...}, typing);
    return *this;
  }

  /// Adds `Body<T>` for each of the types.
  template <template <class> class Body, class... Types>
  ScalarOverloads& add(const Typing& typing = {}) {
    return add<Body<Types>...>(typing);
  }

  template <auto... kFunctions>
  ScalarOverloads& add(const Typing& typing = {}) {
    definition_->add(
        {adapter::overloadOf<adapter::PlainBody<kFunctions>, decltype(kFunctions)>()...}, typing);
    return *this;
  }

  /// Adds an overload with a kernel of its own, such as those of nested_adapter.h.
  ScalarOverloads& add(const Overload& overload, const Typing& typing = {}) {
    definition_->add({overload}, typing);
    return *this;
  }

 private:
  std::shared_ptr<Definition> definition_;
};

/// Registers a function, whose bodies follow:
///
///     scalar(registry, "factorial", {.doc = "The product of 1 to n."}).add<factorial>();
inline ScalarOverloads scalar(FunctionRegistry& registry, std::string_view name,
                              Declaration declaration) {
  return {registry, name, std::move(declaration)};
}

}  // namespace cerium
