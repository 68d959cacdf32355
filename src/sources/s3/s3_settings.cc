#include "sources/s3/s3_settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <absl/time/time.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "sources/io/store_errors.h"

namespace cerium::s3 {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

constexpr auto kIcebergNames = std::to_array<NamePair>({
    {"s3.endpoint", "endpoint"},
    {"s3.region", "endpoint.region"},
    {"client.region", "endpoint.region"},
    {"s3.path-style-access", "path.style.access"},
    {"s3.access-key-id", "access.key"},
    {"s3.secret-access-key", "secret.key"},
    {"s3.session-token", "session.token"},
    {"client.credentials-provider", "aws.credentials.provider"},
    {"client.assume-role.arn", "assumed.role.arn"},
    {"client.assume-role.session-name", "assumed.role.session.name"},
    {"client.assume-role.external-id", "assumed.role.external.id"},
    {"client.assume-role.region", "assumed.role.sts.endpoint.region"},
    {"s3.sse.type", "encryption.algorithm"},
    {"s3.sse.key", "encryption.key"},
    {"s3.acl", "acl.default"},
    {"s3.write.storage-class", "create.storage.class"},
    {"s3.multipart.part-size-bytes", "multipart.size"},
    {"s3.retry.num-retries", "retry.limit"},
    {"s3.retry.min-wait-ms", "retry.interval"},
    {"http-client.proxy-endpoint", "proxy.host"},
    {"http-client.apache.connection-timeout-ms", "connection.establish.timeout"},
    {"http-client.apache.socket-timeout-ms", "connection.timeout"},
    {"http-client.urlconnection.connection-timeout-ms", "connection.establish.timeout"},
    {"http-client.urlconnection.socket-timeout-ms", "connection.timeout"},
});

constexpr auto kOlderNames = std::to_array<NamePair>({
    {"server-side-encryption-algorithm", "encryption.algorithm"},
    {"server-side-encryption.key", "encryption.key"},
});

// The starts of names that would change who asks, where objects go or how they are protected, each
// with the value that changes nothing.

constexpr auto kRefusedHadoopNames = std::to_array<NamePair>({
    {"access.grants.enabled", "false"},
    {"accesspoint.", "false"},
    {"custom.signers", ""},
    {"delegation.token.binding", ""},
    {"encryption.context", ""},
    {"encryption.cse.", "false"},
    {"http.signer.enabled", "false"},
    {"proxy.domain", ""},
    {"proxy.workstation", ""},
    {"s3.client.factory.impl", "org.apache.hadoop.fs.s3a.DefaultS3ClientFactory"},
    {"security.credential.provider.path", ""},
    {"signing-algorithm", "AWSS3V4SignerType"},
});

constexpr auto kRefusedIcebergNames = std::to_array<NamePair>({
    {"client.assume-role.tags.", ""},
    {"client.factory", "org.apache.iceberg.aws.AssumeRoleAwsClientFactory"},
    {"s3.access-grants.enabled", "false"},
    {"s3.access-points.", ""},
    {"s3.client-factory-impl", ""},
    {"s3.delete-enabled", "true"},
    {"s3.delete.tags.", ""},
    {"s3.remote-signing-enabled", "false"},
    {"s3.write.namespace-tag-enabled", "false"},
    {"s3.write.table-tag-enabled", "false"},
    {"s3.write.tags.", ""},
});

void refuseAmong(std::span<const NamePair> refused, std::string_view name, std::string_view key,
                 std::string_view value) {
  for (const auto& [start, harmless] : refused) {
    if (name.starts_with(start) && !value.empty() && !absl::EqualsIgnoreCase(value, harmless)) {
      throw errors::notImplemented(fmt::format("the setting {}", key));
    }
  }
}

std::string currentName(std::string_view name) {
  const auto older = std::ranges::find(kOlderNames, name, &NamePair::first);
  return std::string(older == kOlderNames.end() ? name : older->second);
}

}  // namespace

S3Settings::S3Settings(const std::string& bucket, const SqlConf& conf,
                       const std::map<std::string, std::string>& properties) {
  addHadoopKeys("fs.s3a.", conf, properties);
  std::erase_if(entries_, [](const auto& entry) { return entry.first.starts_with("bucket."); });
  addHadoopKeys(fmt::format("fs.s3a.bucket.{}.", bucket), conf, properties);
  addIcebergKeys(properties);
  std::erase_if(entries_, [](const auto& entry) { return entry.second.value.empty(); });
  checkSupported();
}

void S3Settings::addHadoopKeys(std::string_view prefix, const SqlConf& conf,
                               const std::map<std::string, std::string>& properties) {
  const auto add = [&](const auto& values, std::string_view outer) {
    for (const auto& [key, value] : values) {
      std::string_view name = key;
      if (!absl::ConsumePrefix(&name, outer) || !absl::StartsWithIgnoreCase(name, prefix)) continue;
      entries_[currentName(name.substr(prefix.size()))] = {
          key, std::string(absl::StripAsciiWhitespace(value))};
    }
  };
  add(conf.all(), "spark.hadoop.");
  add(conf.all(), "");
  add(properties, "hadoop.");
  add(properties, "");
}

void S3Settings::addIcebergKeys(const std::map<std::string, std::string>& properties) {
  // Keys that a catalog gives must not mix with the credentials of the session.
  if (properties.contains("s3.access-key-id")) {
    for (const char* name : {"secret.key", "session.token", "aws.credentials.provider"}) {
      entries_.erase(name);
    }
  }
  for (const auto& [key, name] : kIcebergNames) {
    if (const auto found = properties.find(std::string(key)); found != properties.end()) {
      entries_[std::string(name)] = {found->first, found->second};
    }
  }
  for (const auto& [key, value] : properties) refuseAmong(kRefusedIcebergNames, key, key, value);
  if (properties.contains("client.factory")) {
    entries_["aws.credentials.provider"] = {"client.factory", "AssumedRoleCredentialProvider"};
  }
}

void S3Settings::checkSupported() const {
  for (const auto& [name, entry] : entries_) {
    refuseAmong(kRefusedHadoopNames, name, entry.key, entry.value);
    // Many go into headers, where a line break would start another.
    if (name != "assumed.role.policy" && !name.ends_with("credentials.provider") &&
        std::ranges::any_of(entry.value, absl::ascii_iscntrl)) {
      throw invalid(name, "cannot hold a control character");
    }
  }
}

std::optional<std::string> S3Settings::find(std::string_view name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? std::nullopt : std::optional(found->second.value);
}

bool S3Settings::flag(std::string_view name, bool byDefault) const {
  const std::optional<std::string> value = find(name);
  if (!value) return byDefault;
  if (absl::EqualsIgnoreCase(*value, "true")) return true;
  if (absl::EqualsIgnoreCase(*value, "false")) return false;
  throw invalid(name, "takes true or false");
}

int S3Settings::count(std::string_view name, int byDefault) const {
  const std::optional<std::string> value = find(name);
  if (!value) return byDefault;
  if (int number = 0; absl::SimpleAtoi(*value, &number) && number >= 0) return number;
  throw invalid(name, "takes a whole number that is not negative");
}

uint64_t S3Settings::size(std::string_view name, uint64_t byDefault) const {
  std::optional<std::string> value = find(name);
  if (!value) return byDefault;
  const size_t unit = std::string_view("kmg").find(absl::ascii_tolower(value->back()));
  const bool hasUnit = unit != std::string_view::npos;
  if (hasUnit) value->pop_back();
  uint32_t number = 0;
  if (!absl::SimpleAtoi(*value, &number)) throw invalid(name, "takes a size, such as 64M");
  return uint64_t{number} << (hasUnit ? 10 * (unit + 1) : 0);
}

std::chrono::milliseconds S3Settings::duration(std::string_view name,
                                               std::chrono::milliseconds byDefault) const {
  std::optional<std::string> value = find(name);
  if (!value) return byDefault;
  if (absl::ascii_isdigit(value->back())) *value += "ms";
  absl::Duration length;
  if (!absl::ParseDuration(*value, &length) || length < absl::ZeroDuration()) {
    throw invalid(name, "takes a length of time, such as 500ms or 30s");
  }
  return absl::ToChronoMilliseconds(std::min(length, absl::Hours(24)));
}

std::string S3Settings::keyOf(std::string_view name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? fmt::format("fs.s3a.{}", name) : found->second.key;
}

Error S3Settings::invalid(std::string_view name, std::string_view requirement) const {
  return errors::invalidStoreSetting(keyOf(name), requirement);
}

std::string S3Settings::identity() const {
  std::string text;
  for (const auto& [name, entry] : entries_) text += fmt::format("{:?}{:?}", name, entry.value);
  return text;
}

}  // namespace cerium::s3
