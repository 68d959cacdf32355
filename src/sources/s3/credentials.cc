#include "sources/s3/credentials.h"

#include <aws/core/auth/GeneralHTTPCredentialsProvider.h>
#include <aws/core/auth/STSCredentialsProvider.h>
#include <aws/core/platform/Environment.h>
#include <aws/sts/STSClient.h>
#include <aws/sts/model/AssumeRoleRequest.h>

#include "sources/io/store_errors.h"
#include "sources/s3/requests.h"

namespace cerium::s3 {
namespace {

namespace auth = Aws::Auth;
using Aws::Environment::GetEnv;

/// So that a request that is signed now arrives in time.
constexpr std::chrono::minutes kRenewalMargin{5};

std::shared_ptr<auth::AWSCredentialsProvider> makeContainerProvider() {
  using Container = auth::GeneralHTTPCredentialsProvider;
  const std::string relative = GetEnv(Container::AWS_CONTAINER_CREDENTIALS_RELATIVE_URI);
  const std::string absolute = GetEnv(Container::AWS_CONTAINER_CREDENTIALS_FULL_URI);
  if (relative.empty() && absolute.empty()) return nullptr;
  return std::make_shared<Container>(relative, absolute,
                                     GetEnv(Container::AWS_CONTAINER_AUTHORIZATION_TOKEN),
                                     GetEnv(Container::AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE));
}

std::shared_ptr<auth::AWSCredentialsProvider> makeProvider(CredentialSource source,
                                                           const CredentialOptions& options) {
  using Keys = auth::SimpleAWSCredentialsProvider;
  switch (source) {
    case CredentialSource::kKeys:
      return std::make_shared<Keys>(options.accessKey, options.secretKey);
    case CredentialSource::kKeysWithToken:
      if (options.sessionToken.empty()) return nullptr;
      return std::make_shared<Keys>(options.accessKey, options.secretKey, options.sessionToken);
    case CredentialSource::kEnvironment:
      return std::make_shared<auth::EnvironmentAWSCredentialsProvider>();
    case CredentialSource::kProfile:
      return std::make_shared<auth::ProfileConfigFileAWSCredentialsProvider>();
    case CredentialSource::kWebIdentity:
      if (GetEnv("AWS_WEB_IDENTITY_TOKEN_FILE").empty()) return nullptr;
      return std::make_shared<auth::STSAssumeRoleWebIdentityCredentialsProvider>();
    case CredentialSource::kContainer:
      return makeContainerProvider();
    case CredentialSource::kInstance:
      return std::make_shared<auth::InstanceProfileCredentialsProvider>();
    case CredentialSource::kAnonymous:
      return nullptr;
  }
  std::unreachable();
}

}  // namespace

Credentials::Credentials(const S3Options& options, const Sdk& sdk) : options_(options), sdk_(sdk) {}

auth::AWSCredentials Credentials::GetAWSCredentials() {
  const std::scoped_lock lock(mutex_);
  return current_;
}

void Credentials::renew(std::string_view url) {
  const std::scoped_lock lock(mutex_);
  const std::optional<AssumedRole>& role = options_.credentials.role;
  if (!role) {
    current_ = fromSources(url);
  } else if (current_.IsEmpty() || current_.GetExpiration().UnderlyingTimestamp() <
                                       std::chrono::system_clock::now() + kRenewalMargin) {
    current_ = assumeRole(*role, url);
  }
}

auth::AWSCredentials Credentials::fromSources(std::string_view url) {
  const std::vector<CredentialSource>& sources = options_.credentials.sources;
  for (size_t i = std::exchange(chosen_, 0); i < sources.size(); ++i) {
    if (i == providers_.size())
      providers_.push_back(makeProvider(sources[i], options_.credentials));
    auth::AWSCredentials found =
        providers_[i] ? providers_[i]->GetAWSCredentials() : auth::AWSCredentials();
    if (found.IsEmpty() && sources[i] != CredentialSource::kAnonymous) continue;
    chosen_ = i;
    return found;
  }
  throw errors::objectStoreFailure(
      "NO_CREDENTIALS", "reach", url,
      "no provider has credentials. Set fs.s3a.access.key and fs.s3a.secret.key, or name a "
      "provider in fs.s3a.aws.credentials.provider, such as IAMInstanceCredentialsProvider or "
      "AnonymousAWSCredentialsProvider");
}

auth::AWSCredentials Credentials::assumeRole(const AssumedRole& role, std::string_view url) {
  Aws::STS::STSClientConfiguration configuration(kNoLookups);
  configureClient(options_, configuration);
  configuration.endpointOverride = role.endpoint;
  configuration.region = role.region;
  const Aws::STS::STSClient client(fromSources(url), nullptr, configuration);

  Aws::STS::Model::AssumeRoleRequest request;
  request.WithRoleArn(role.arn)
      .WithRoleSessionName(role.sessionName)
      .SetDurationSeconds(static_cast<int>(role.duration.count()));
  if (!role.externalId.empty()) request.SetExternalId(role.externalId);
  if (!role.policy.empty()) request.SetPolicy(role.policy);
  for (Attempts attempts(options_, sdk_);;) {
    const Aws::STS::Model::AssumeRoleOutcome outcome = client.AssumeRole(request);
    const Aws::STS::Model::Credentials& given = outcome.GetResult().GetCredentials();
    if (outcome.IsSuccess() && !given.GetAccessKeyId().empty()) {
      return {given.GetAccessKeyId(), given.GetSecretAccessKey(), given.GetSessionToken(),
              given.GetExpiration()};
    }
    const Failure failure = outcome.IsSuccess() ? Failure{200, "NoCredentials", "it has no keys"}
                                                : Failure::of(outcome.GetError());
    if (attempts.retries(failure)) continue;
    throw failure.toError("assume the role " + role.arn + " for", url,
                          role.endpoint.empty() ? "Amazon's token service" : role.endpoint);
  }
}

}  // namespace cerium::s3
