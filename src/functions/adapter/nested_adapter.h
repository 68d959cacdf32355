#pragma once

// Functions over arrays, maps and structs.
//
// A body of scalar_adapter.h may take an ArrayView or a MapView, if its result is a plain value:
//
//     bool contains(ArrayView array, AnyValue wanted) { return array.find(wanted).has_value(); }
//
// Any other body takes one of the writers of nested_writers.h as its first parameter, returns void
// or Fallible<void>, and is registered through `writing`, with the result's type:
//
//     void twice(ArrayWriter& out, ArrayView array) {
//       out.addAll(array);
//       out.addAll(array);
//     }
//     scalar(registry, "twice", {...}).add(writing<twice>(), {typeOfFirstArgument});
//
// Its other parameters follow the rules of scalar_adapter.h. A function that only regroups the
// children of its argument is registered through `regrouping`, and touches no element.

#include "functions/adapter/nested_writers.h"
#include "functions/adapter/scalar_adapter.h"

namespace cerium {
namespace adapter {

/// The part of a writing body's kernel that does not depend on its types.
class WritingKernelBase : public ScalarKernel {
 public:
  WritingKernelBase(const Overload& overload, const CallSite& site)
      : resultType(overload.resultType(site)),
        context(site.context),
        failureGivesNull(overload.failureGivesNull(site.context.mode)),
        overload_(overload) {}

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) final;

 protected:
  /// The arguments are flat, and no NULL among them decides any of the rows.
  virtual VectorPtr run(std::span<const VectorPtr> arguments, std::span<const Row> rows,
                        Row extent) = 0;

  DataType resultType;
  EvalContext context;
  bool failureGivesNull;

 private:
  const Overload& overload_;
};

template <class Body, class Out, class Result, class... Arguments>
class WritingKernel final : public WritingKernelBase {
 public:
  WritingKernel(const Overload& overload, const CallSite& site)
      : WritingKernelBase(overload, site), body_(makeBody<Body>(site)) {}

  static Overload overload() {
    return {.parameters = kParametersOf<Arguments...>,
            .fallible = !std::is_void_v<Result>,
            .makeKernel = [](const Overload& overload, const CallSite& site) {
              return std::unique_ptr<ScalarKernel>(new WritingKernel(overload, site));
            }};
  }

 private:
  VectorPtr run(std::span<const VectorPtr> arguments, std::span<const Row> rows,
                Row extent) override {
    Out out(resultType, context, extent);
    withReaders<Arguments...>(arguments, [&](auto... readers) {
      for (const Row row : rows) {
        out.begin(row);
        if constexpr (std::is_void_v<Result>) {
          body_(out, readers[row]...);
        } else if (const Result outcome = body_(out, readers[row]...); !outcome) {
          if (!failureGivesNull) throw outcome.error().toError();
          out.setNull();
        }
      }
    });
    return out.finish();
  }

  Body body_;
};

template <class Body, class Result, class Out, class... Arguments>
WritingKernel<Body, Out, Result, std::remove_cvref_t<Arguments>...> writingKernelFor(
    std::function<Result(Out&, Arguments...)>*);

template <class Body, class Callable>
Overload writingOverloadOf() {
  using Signature = decltype(std::function(std::declval<Callable>()));
  return decltype(writingKernelFor<Body>(static_cast<Signature*>(nullptr)))::overload();
}

/// Makes the children of a result from those of the argument. Both are arrays or maps.
using Regroup = std::vector<VectorPtr> (*)(const std::vector<VectorPtr>& children,
                                           const DataType& resultType);
std::unique_ptr<ScalarKernel> makeRegroupingKernel(Regroup regroup, DataType resultType);

}  // namespace adapter

template <class Body>
Overload writing() {
  return adapter::writingOverloadOf<Body, Body>();
}

template <auto kFunction>
Overload writing() {
  return adapter::writingOverloadOf<adapter::PlainBody<kFunction>, decltype(kFunction)>();
}

/// For a function of one `View`, whose result has the same NULLs and sizes.
template <class View, adapter::Regroup kRegroup>
Overload regrouping() {
  return {.parameters = kParametersOf<View>,
          .makeKernel = [](const Overload& overload, const CallSite& site) {
            return adapter::makeRegroupingKernel(kRegroup, overload.resultType(site));
          }};
}

}  // namespace cerium
