#include "sources/s3/s3_options.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "sources/s3/s3_settings.h"

namespace cerium::s3 {
namespace {

using namespace std::chrono_literals;
using Sources = std::vector<CredentialSource>;

constexpr std::string_view kRoleProvider = "AssumedRoleCredentialProvider";

std::string firstVariableOf(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

std::string endpointUrl(std::string_view text, bool usesTls) {
  if (text.empty()) return {};
  const std::string_view scheme = usesTls ? "https://" : "http://";
  return fmt::format("{}{}", text.contains("://") ? "" : scheme, absl::StripSuffix(text, "/"));
}

bool isAmazons(std::string_view endpoint) {
  return endpoint.ends_with(".amazonaws.com") || endpoint.ends_with(".amazonaws.com.cn");
}

/// That of `s3.eu-west-1.amazonaws.com`, or else the one that other stores expect.
std::string regionOfEndpoint(std::string_view endpoint) {
  std::string_view label = endpoint.substr(0, endpoint.rfind(".amazonaws.com"));
  if (isAmazons(endpoint)) {
    label = absl::StripSuffix(label, ".vpce");
    label = absl::StripPrefix(label.substr(label.find_last_of("./") + 1), "s3-");
    if (std::ranges::count(label, '-') >= 2) return std::string(label);
  }
  return "us-east-1";
}

void readAddress(const S3Settings& settings, S3Options& options) {
  options.usesTls = settings.flag("connection.ssl.enabled", true);
  options.usesFips = settings.flag("endpoint.fips", false);
  options.usesPathStyle = settings.flag("path.style.access", false);
  options.endpoint =
      endpointUrl(settings.find("endpoint")
                      .value_or(firstVariableOf({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"})),
                  options.usesTls);
  // Hadoop takes the central endpoint for none.
  if (options.endpoint == "https://s3.amazonaws.com") options.endpoint.clear();
  const std::string& url = options.endpoint;
  if (url.contains('@') ||
      !(url.empty() || url.starts_with("http://") || url.starts_with("https://"))) {
    throw settings.invalid("endpoint", "takes a host, or an HTTP URL without credentials");
  }
  options.region = settings.text("endpoint.region");
  if (options.region.empty() && !isAmazons(url)) {
    options.region = firstVariableOf({"AWS_REGION", "AWS_DEFAULT_REGION"});
  }
  if (options.region.empty() && !url.empty()) options.region = regionOfEndpoint(url);
}

std::optional<Proxy> proxyOf(const S3Settings& settings) {
  const std::optional<std::string> address = settings.find("proxy.host");
  if (!address) return std::nullopt;
  Proxy proxy{.usesTls = settings.flag("proxy.ssl.enabled", false),
              .user = settings.text("proxy.username"),
              .password = settings.text("proxy.password")};
  // Iceberg gives the whole as a URL.
  std::string_view host = absl::StripPrefix(absl::StripSuffix(*address, "/"), "http://");
  proxy.usesTls |= absl::ConsumePrefix(&host, "https://");
  proxy.port = settings.count("proxy.port", proxy.usesTls ? 443 : 80);
  if (int port = 0;
      host.contains(':') && absl::SimpleAtoi(host.substr(host.rfind(':') + 1), &port)) {
    host = host.substr(0, host.rfind(':'));
    proxy.port = port;
  }
  proxy.host = host;
  return proxy;
}

/// By the name of a Java class, in Hadoop or in either version of Amazon's SDK.
Sources sourcesOfProvider(std::string_view provider, const std::string& key) {
  using enum CredentialSource;
  const Sources all = {kEnvironment, kWebIdentity, kProfile, kContainer, kInstance};
  const std::map<std::string_view, Sources> known = {
      {"SimpleAWSCredentialsProvider", {kKeys}},
      {"TemporaryAWSCredentialsProvider", {kKeysWithToken}},
      {"AnonymousAWSCredentialsProvider", {kAnonymous}},
      {"AnonymousCredentialsProvider", {kAnonymous}},
      {"EnvironmentVariableCredentialsProvider", {kEnvironment}},
      {"ProfileAWSCredentialsProvider", {kProfile}},
      {"ProfileCredentialsProvider", {kProfile}},
      {"WebIdentityTokenCredentialsProvider", {kWebIdentity}},
      {"WebIdentityTokenFileCredentialsProvider", {kWebIdentity}},
      {"ContainerCredentialsProvider", {kContainer}},
      {"InstanceProfileCredentialsProvider", {kInstance}},
      {"IAMInstanceCredentialsProvider", {kContainer, kInstance}},
      {"EC2ContainerCredentialsProviderWrapper", {kContainer, kInstance}},
      {"DefaultAWSCredentialsProviderChain", all},
      {"DefaultCredentialsProvider", all}};
  const auto found = known.find(provider.substr(provider.rfind('.') + 1));
  if (found != known.end()) return found->second;
  throw errors::notImplemented(fmt::format("the provider {}, which {} names,", provider, key));
}

Sources sourcesOf(const S3Settings& settings, std::string_view name, const S3Options& options) {
  using enum CredentialSource;
  Sources sources;
  const std::string providers = settings.text(name);
  for (const std::string_view provider :
       absl::StrSplit(providers, absl::ByAnyChar(", \n\t"), absl::SkipEmpty())) {
    sources.append_range(sourcesOfProvider(provider, settings.keyOf(name)));
  }
  if (!sources.empty()) return sources;
  sources = {settings.find("session.token") ? kKeysWithToken : kKeys, kEnvironment, kProfile};
  // With an endpoint, no other address is asked unless a provider says so.
  if (options.endpoint.empty()) sources.append_range(Sources{kWebIdentity, kContainer, kInstance});
  return sources;
}

AssumedRole roleOf(const S3Settings& settings, const S3Options& options) {
  if (!settings.find("assumed.role.arn")) {
    throw settings.invalid("assumed.role.arn", "must name the role to assume");
  }
  const std::string ownService = isAmazons(options.endpoint) ? "" : options.endpoint;
  return {.arn = settings.text("assumed.role.arn"),
          .sessionName = settings.find("assumed.role.session.name").value_or("cerium"),
          .externalId = settings.text("assumed.role.external.id"),
          .policy = settings.text("assumed.role.policy"),
          .duration = std::chrono::ceil<std::chrono::seconds>(std::max<std::chrono::milliseconds>(
              settings.duration("assumed.role.session.duration", 30min), 15min)),
          .endpoint = endpointUrl(settings.find("assumed.role.sts.endpoint").value_or(ownService),
                                  options.usesTls),
          .region = settings.find("assumed.role.sts.endpoint.region")
                        .value_or(options.region.empty() ? "us-east-1" : options.region)};
}

CredentialOptions credentialsOf(const S3Settings& settings, const S3Options& options) {
  CredentialOptions credentials{.accessKey = settings.text("access.key"),
                                .secretKey = settings.text("secret.key"),
                                .sessionToken = settings.text("session.token")};
  if (credentials.accessKey.empty() != credentials.secretKey.empty()) {
    throw settings.invalid(credentials.accessKey.empty() ? "secret.key" : "access.key",
                           "is only one of a pair of keys, and both must be set");
  }
  const std::string providers = settings.text("aws.credentials.provider");
  const bool assumesRole = providers.ends_with(kRoleProvider) && !providers.contains(',');
  if (assumesRole) credentials.role = roleOf(settings, options);
  credentials.sources = sourcesOf(
      settings, assumesRole ? "assumed.role.credentials.provider" : "aws.credentials.provider",
      options);
  return credentials;
}

void readPatience(const S3Settings& settings, S3Options& options) {
  Backoff& backoff = options.backoff;
  backoff.numRetries =
      settings.count("retry.limit", settings.count("attempts.maximum", backoff.numRetries));
  backoff.firstWait = settings.duration("retry.interval", backoff.firstWait);
  backoff.longestWait = 20 * backoff.firstWait;
  const auto throttledWait = settings.duration("retry.throttle.interval", backoff.firstWait);
  options.throttledBackoff = {settings.count("retry.throttle.limit", 20), throttledWait,
                              50 * throttledWait};
  options.connectTimeout = settings.duration("connection.establish.timeout", 30s);
  options.idleTimeout = settings.duration("connection.timeout", 200s);
  options.requestTimeout = settings.duration("connection.request.timeout", 0s);
  options.maxConnections = std::max(1, settings.count("connection.maximum", 96));
}

void readEncryption(const S3Settings& settings, S3Options& options) {
  constexpr std::string_view kAlgorithm = "encryption.algorithm";
  const std::string header = "x-amz-server-side-encryption";
  const std::string algorithm = absl::AsciiStrToLower(settings.find(kAlgorithm).value_or("none"));
  const std::string key = settings.text("encryption.key");
  if (algorithm == "sse-kms" || algorithm == "kms" || algorithm == "dsse-kms") {
    options.creationHeaders[header] = algorithm == "dsse-kms" ? "aws:kms:dsse" : "aws:kms";
    if (!key.empty()) options.creationHeaders[header + "-aws-kms-key-id"] = key;
  } else if (algorithm == "sse-c" || algorithm == "custom") {
    if (std::string bytes; !absl::Base64Unescape(key, &bytes) || bytes.size() != 32) {
      throw settings.invalid("encryption.key", "takes a key of 256 bits, in Base64");
    }
    options.customerKey = key;
  } else if (algorithm != "aes256" && algorithm != "s3" && algorithm != "none") {
    throw errors::notImplemented(fmt::format("the encryption {}, which {} asks for,",
                                             settings.text(kAlgorithm),
                                             settings.keyOf(kAlgorithm)));
  } else if (!key.empty()) {
    throw settings.invalid("encryption.key", "needs an algorithm of encryption that takes a key");
  } else if (algorithm != "none") {
    options.creationHeaders[header] = "AES256";
  }
}

/// Hadoop writes `BucketOwnerFullControl` for `bucket-owner-full-control`.
std::string cannedAcl(std::string_view name) {
  std::string acl;
  for (const char each : name) {
    if (absl::ascii_isupper(each) && !acl.empty()) acl += '-';
    acl += absl::ascii_tolower(each);
  }
  return acl;
}

void readObjectProperties(const S3Settings& settings, S3Options& options) {
  constexpr uint64_t kLeastPart = 5 << 20;
  constexpr uint64_t kLargestPart = uint64_t{5} << 30;
  options.partSize =
      std::clamp(settings.size("multipart.size", 64 << 20), kLeastPart, kLargestPart);
  const std::string detection = absl::AsciiStrToLower(settings.text("change.detection.mode"));
  options.detectsChanges = detection != "none" && detection != "warn";
  options.requesterPays = settings.flag("requester.pays.enabled", false);
  if (const auto acl = settings.find("acl.default")) {
    options.creationHeaders["x-amz-acl"] = cannedAcl(*acl);
  }
  if (const auto storage = settings.find("create.storage.class")) {
    options.creationHeaders["x-amz-storage-class"] = absl::AsciiStrToUpper(*storage);
  }
}

}  // namespace

S3Options S3Options::of(const std::string& bucket, const SqlConf& conf,
                        const std::map<std::string, std::string>& properties) {
  const S3Settings settings(bucket, conf, properties);
  S3Options options{.bucket = bucket, .identity = bucket + settings.identity()};
  readAddress(settings, options);
  options.proxy = proxyOf(settings);
  options.credentials = credentialsOf(settings, options);
  readPatience(settings, options);
  readEncryption(settings, options);
  readObjectProperties(settings, options);
  return options;
}

}  // namespace cerium::s3
