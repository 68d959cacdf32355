#pragma once

#include <string>

#include "base/error.h"

namespace cerium {

/// The condition of the error that `body` raises, or "no error".
template <class Body>
std::string conditionRaisedBy(Body body) {
  try {
    body();
  } catch (const Error& error) {
    return error.condition();
  }
  return "no error";
}

}  // namespace cerium
