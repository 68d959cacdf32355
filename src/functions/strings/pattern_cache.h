#pragma once

#include <optional>
#include <string>

#include "types/string.h"

namespace cerium {

/// Keeps the prepared form of the last pattern. It is made at the first row that needs it, so that
/// a bad pattern which no row reaches raises nothing.
template <class Prepared>
class PatternCache {
 public:
  explicit PatternCache(bool isConstant) : isConstant_(isConstant) {}

  /// `prepare` takes the pattern's text, and returns a Prepared.
  template <class Prepare>
  Prepared& get(const String& pattern, Prepare prepare) {
    if (!prepared_ || (!isConstant_ && pattern.view() != text_)) [[unlikely]] {
      prepared_ = prepare(pattern.view());
      text_ = pattern.view();
    }
    return *prepared_;
  }

 private:
  bool isConstant_;
  std::string text_;
  std::optional<Prepared> prepared_;
};

}  // namespace cerium
