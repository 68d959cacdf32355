#pragma once

#include <initializer_list>

#include "catalyst/catalog/catalog_table.h"
#include "sources/table/commit_retry.h"

namespace cerium::iceberg {

/// Reads a table's properties, or a writer's options. It raises for a value that a key cannot have.
class PropertyReader {
 public:
  explicit PropertyReader(const Properties& properties) : properties_(properties) {}

  std::optional<std::string> text(const std::string& key) const;
  bool flag(const std::string& key, bool byDefault) const;
  std::optional<int64_t> number(const std::string& key, int64_t min = 0) const;
  /// One of the choices, which are in lower case.
  std::optional<std::string> choice(const std::string& key,
                                    std::initializer_list<std::string_view> choices) const;

 private:
  const Properties& properties_;
};

/// The entries whose keys start with the prefix, without it.
Properties propertiesWithPrefix(const Properties& properties, std::string_view prefix);

/// By `commit.retry.*`.
RetryPolicy commitRetryPolicy(const Properties& table);

}  // namespace cerium::iceberg
