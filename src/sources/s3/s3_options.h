#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "sources/io/backoff.h"

namespace cerium::s3 {

enum class CredentialSource : uint8_t {
  kKeys,
  kKeysWithToken,
  kEnvironment,
  kProfile,
  kWebIdentity,
  kContainer,
  kInstance,
  kAnonymous,
};

struct AssumedRole {
  std::string arn;
  std::string sessionName;
  std::string externalId;
  std::string policy;
  std::chrono::seconds duration;
  /// Those of the token service.
  std::string endpoint;
  std::string region;
};

struct CredentialOptions {
  /// The first that has credentials gives them.
  std::vector<CredentialSource> sources;
  std::string accessKey;
  std::string secretKey;
  std::string sessionToken;
  /// It is assumed with those.
  std::optional<AssumedRole> role;
};

struct Proxy {
  std::string host;
  int port = 0;
  bool usesTls = false;
  std::string user;
  std::string password;
};

using Headers = std::map<std::string, std::string>;

/// How to reach one bucket.
struct S3Options {
  /// Raises for a setting that is invalid, or asks for what Cerium lacks.
  static S3Options of(const std::string& bucket, const SqlConf& conf,
                      const std::map<std::string, std::string>& properties);

  std::string bucket;
  /// Differs between any two that differ. It holds secrets.
  std::string identity;

  /// A URL. Without one it is Amazon's, and without a region too, Amazon is asked for the bucket's.
  std::string endpoint;
  std::string region;
  bool usesTls = true;
  bool usesFips = false;
  bool usesPathStyle = false;
  std::optional<Proxy> proxy;
  CredentialOptions credentials;

  Backoff backoff;
  /// For a store that asks to slow down.
  Backoff throttledBackoff;
  std::chrono::milliseconds connectTimeout;
  /// How long no byte may come.
  std::chrono::milliseconds idleTimeout;
  /// Zero is no limit.
  std::chrono::milliseconds requestTimeout;
  int maxConnections = 0;

  uint64_t partSize = 0;
  /// Whether a read fails if the object has changed since it was opened.
  bool detectsChanges = true;
  bool requesterPays = false;
  /// In Base64. The store encrypts with it, and keeps no copy.
  std::string customerKey;
  /// For each new object: its encryption, its ACL and its storage class.
  Headers creationHeaders;
};

}  // namespace cerium::s3
