#pragma once

#include <aws/core/auth/AWSCredentialsProvider.h>

#include <mutex>

#include "sources/s3/sdk.h"

namespace cerium::s3 {

/// The credentials for a bucket. Where the SDK's providers fail, they give none, and the request
/// goes out unsigned. So these are renewed before each request, by a call that can say what failed.
class Credentials final : public Aws::Auth::AWSCredentialsProvider {
 public:
  /// Both must outlive it.
  Credentials(const S3Options& options, const Sdk& sdk);

  /// Raises, naming the URL, if there are none.
  void renew(std::string_view url);
  Aws::Auth::AWSCredentials GetAWSCredentials() override;

 private:
  using Provider = std::shared_ptr<Aws::Auth::AWSCredentialsProvider>;

  Aws::Auth::AWSCredentials fromSources(std::string_view url);
  Aws::Auth::AWSCredentials assumeRole(const AssumedRole& role, std::string_view url);

  const S3Options& options_;
  const Sdk& sdk_;
  std::mutex mutex_;
  /// Of the sources that have been asked. One that this machine lacks is null.
  std::vector<Provider> providers_;
  /// The place of the source that gave credentials last.
  size_t chosen_ = 0;
  Aws::Auth::AWSCredentials current_;
};

}  // namespace cerium::s3
