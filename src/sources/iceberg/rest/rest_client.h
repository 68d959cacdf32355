#pragma once

#include <absl/functional/function_ref.h>

#include "sources/iceberg/rest/auth_session.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

/// A connection to a REST catalog, once its server has said how to go on. Any thread may use it.
class RestClient {
 public:
  /// One that was made of equal options a short while ago serves again, with its token.
  static std::shared_ptr<const RestClient> connect(const RestOptions& options);

  explicit RestClient(const RestOptions& given);

  /// The server's defaults, then the user's, and above both the server's overrides.
  const RestOptions& options() const { return options_; }

  // `path` follows the prefix, as `namespaces/a`. A token for one table replaces the catalog's.

  HttpReply get(const std::string& path,
                const std::map<std::string, std::string>& query = {}) const;
  HttpReply post(const std::string& path, const Json& body, const std::string& token = {}) const;
  HttpReply remove(const std::string& path,
                   const std::map<std::string, std::string>& query = {}) const;

  /// Hands over the JSON of a reply. Raises if it is a failure, or is not what `use` expects.
  void read(const HttpReply& reply, std::string_view action,
            absl::FunctionRef<void(Json&)> use) const;

 private:
  HttpReply send(HttpRequest request, const std::string& token = {}) const;
  void adopt(RestOptions options);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  RestOptions options_;
  /// With the prefix, and a slash at its end.
  std::string baseUrl_;
  HttpHeaders headers_;
  std::unique_ptr<HttpClient> http_;
  std::unique_ptr<AuthSession> auth_;
};

/// The members of `object[key]` that are not null. There are none if it is missing.
std::map<std::string, std::string> stringMapAt(const Json& object, const char* key);

}  // namespace cerium::iceberg
