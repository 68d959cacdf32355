#pragma once

#include "sources/iceberg/rest/http_client.h"

namespace cerium::iceberg {

/// A REST catalog's properties. These raise for a value that is invalid.
struct RestOptions {
  std::string catalog;
  std::map<std::string, std::string> properties;

  std::string text(const std::string& key, std::string_view byDefault = {}) const;
  int count(const std::string& key, int byDefault) const;
  /// An HTTP URL, with no slash at its end.
  std::string url(const std::string& key) const;

  HttpClient::Options connection() const;
  /// Those that `header.NAME` sets.
  HttpHeaders headers() const;
  /// Raises for a text that would end its header. `key` is the property that it came from.
  void checkHeaderText(const std::string& key, std::string_view text) const;
};

}  // namespace cerium::iceberg
