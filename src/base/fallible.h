#pragma once

#include <cstddef>
#include <expected>
#include <new>
#include <type_traits>

#include "base/error.h"

namespace cerium {

/// An error that per-value code returns. It is a small value that holds how to make the Error, so
/// a loop pays nothing for the message unless the failure is raised.
class Failure {
 public:
  /// `describe` returns the Error. It may capture a few numbers, and views that outlive the loop.
  template <class Describe>
    requires std::is_invocable_r_v<Error, const Describe&>
  explicit Failure(Describe describe)
      : describe_([](const std::byte* captures) -> Error {
          return (*std::launder(reinterpret_cast<const Describe*>(captures)))();
        }) {
    static_assert(sizeof(Describe) <= kCapacity && std::is_trivially_copyable_v<Describe>);
    new (captures_) Describe(describe);
  }

  Error toError() const { return describe_(captures_); }

 private:
  static constexpr size_t kCapacity = 48;

  alignas(16) std::byte captures_[kCapacity];
  Error (*describe_)(const std::byte*);
};

/// A value, or the reason that there is none.
template <class T>
using Fallible = std::expected<T, Failure>;

/// What a factory of per-value errors returns. It converts to any Fallible.
using Failed = std::unexpected<Failure>;

template <class Describe>
Failed failure(Describe describe) {
  return Failed(Failure(describe));
}

template <class T>
T valueOrThrow(Fallible<T> result) {
  if (!result) throw result.error().toError();
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace cerium
