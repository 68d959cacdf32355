#pragma once

#include <aws/s3/S3Client.h>

#include <expected>

#include "sources/io/object_url.h"
#include "sources/s3/credentials.h"
#include "sources/s3/requests.h"

namespace cerium::s3 {

namespace model = Aws::S3::Model;
using Api = Aws::S3::S3Client;

/// Sends requests to one bucket. Any thread may use it.
class Client {
 public:
  Client(S3Options options, std::shared_ptr<const Sdk> sdk);

  const S3Options& options() const { return options_; }

  /// A request about the object at a URL.
  template <class Request>
  Request requestFor(const std::string& url) const {
    Request request;
    request.WithBucket(options_.bucket).SetKey(ObjectUrl(url).key);
    return request;
  }

  /// For a request that reads or writes an object's content.
  void addCustomerKey(Aws::AmazonWebServiceRequest& request) const;
  void addCreationHeaders(Aws::AmazonWebServiceRequest& request) const;

  /// Tries until it succeeds, or fails in a way that will not pass. `check` may find fault with a
  /// result.
  template <class Request, class Result, class Check = std::nullptr_t>
  std::expected<Result, Failure> send(
      Aws::Utils::Outcome<Result, Aws::S3::S3Error> (Api::*call)(const Request&) const,
      Request& request, const std::string& url, const Check& check = nullptr) const {
    const Api& api = connect(url);
    for (Attempts attempts(options_, *sdk_);;) {
      prepare(request, url);
      auto outcome = (api.*call)(request);
      std::optional<Failure> failure;
      if (!outcome.IsSuccess()) {
        failure = Failure::of(outcome.GetError());
      } else if constexpr (!std::is_null_pointer_v<Check>) {
        failure = check(outcome.GetResult());
      }
      if (!failure) return outcome.GetResultWithOwnership();
      if (!attempts.retries(*failure)) return std::unexpected(*failure);
    }
  }

  Error errorOf(const Failure& failure, std::string_view action, const std::string& url) const {
    return failure.toError(action, url, options_.endpoint);
  }

 private:
  const Api& connect(const std::string& url) const;
  std::unique_ptr<Api> makeApi(const std::string& region) const;
  std::string lookUpRegion(const std::string& url) const;
  void prepare(Aws::AmazonWebServiceRequest& request, const std::string& url) const;

  std::shared_ptr<const Sdk> sdk_;
  S3Options options_;
  std::shared_ptr<Credentials> credentials_;
  mutable std::mutex mutex_;
  /// Null until the first request, since making it may take one.
  mutable std::unique_ptr<Api> api_;
};

}  // namespace cerium::s3
