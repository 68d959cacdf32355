#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace cerium {

/// The options of a data source, whose keys ignore case.
class SourceOptions {
 public:
  explicit SourceOptions(const std::map<std::string, std::string>& options);

  std::optional<std::string> get(std::string_view option) const;
  /// False unless it is set.
  bool flag(std::string_view option) const;

  /// Raises if an option that Cerium lacks is set, to anything but `harmlessValue`.
  void refuse(std::string_view option, std::string_view harmlessValue = {}) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace cerium
