#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {

/// A table's name, with what says how to read it: VERSION AS OF, TIMESTAMP AS OF, or options, which
/// may ask for the same.
class RelationTimeTravel final : public Node<RelationTimeTravel, UnresolvedPlan> {
 public:
  struct Option {
    /// In lower case.
    std::string key;
    std::string value;
    auto fields(this auto& self) { return std::tie(self.key, self.value); }
  };

  NameParts multipartIdentifier;
  std::vector<Option> options;
  /// May be null.
  ExprPtr timestamp;
  std::optional<std::string> version;
  auto fields(this auto& self) {
    return std::tie(self.multipartIdentifier, self.options, self.timestamp, self.version);
  }

  static std::vector<Option> optionsOf(const Properties& options);

  /// Whether it has an AS OF clause.
  bool travels() const { return timestamp || version; }
  std::string_view nodeName() const override {
    return travels() ? "RelationTimeTravel" : "UnresolvedRelation";
  }

 private:
  /// Leaves out the options, which may hold secrets.
  std::string argString() const override;
};

}  // namespace cerium
