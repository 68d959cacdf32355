#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

/// An entry of PARTITIONED BY, such as `bucket(16, id)`.
struct Transform {
  /// `identity`, `bucket`, `truncate`, `years`, `months`, `days` or `hours`, in lower case. A table
  /// refuses those that it lacks.
  std::string name;
  NameParts column;
  /// The number of buckets, or the width.
  std::optional<int64_t> argument;
  auto fields(this auto& self) { return std::tie(self.name, self.column, self.argument); }

  bool operator==(const Transform&) const = default;
  bool isIdentity() const { return name == "identity"; }
  /// `id`, or `bucket(16, id)`.
  std::string describe() const;
};

using Transforms = std::vector<Transform>;

}  // namespace cerium
