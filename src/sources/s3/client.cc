#include "sources/s3/client.h"

#include <absl/strings/escaping.h>
#include <aws/core/utils/HashingUtils.h>
#include <aws/s3/model/HeadBucketRequest.h>

namespace cerium::s3 {

Client::Client(S3Options options, std::shared_ptr<const Sdk> sdk)
    : sdk_(std::move(sdk)),
      options_(std::move(options)),
      credentials_(std::make_shared<Credentials>(options_, *sdk_)) {}

void Client::addCustomerKey(Aws::AmazonWebServiceRequest& request) const {
  using Aws::Utils::HashingUtils;
  if (options_.customerKey.empty()) return;
  std::string key;
  absl::Base64Unescape(options_.customerKey, &key);
  const std::string prefix = "x-amz-server-side-encryption-customer-";
  request.SetAdditionalCustomHeaderValue(prefix + "algorithm", "AES256");
  request.SetAdditionalCustomHeaderValue(prefix + "key", options_.customerKey);
  request.SetAdditionalCustomHeaderValue(
      prefix + "key-md5", HashingUtils::Base64Encode(HashingUtils::CalculateMD5(key)));
}

void Client::addCreationHeaders(Aws::AmazonWebServiceRequest& request) const {
  addCustomerKey(request);
  for (const auto& [name, value] : options_.creationHeaders) {
    request.SetAdditionalCustomHeaderValue(name, value);
  }
}

const Api& Client::connect(const std::string& url) const {
  const std::scoped_lock lock(mutex_);
  if (!api_) api_ = makeApi(options_.region.empty() ? lookUpRegion(url) : options_.region);
  return *api_;
}

std::unique_ptr<Api> Client::makeApi(const std::string& region) const {
  Aws::S3::S3ClientConfiguration configuration(kNoLookups);
  configureClient(options_, configuration);
  configuration.endpointOverride = options_.endpoint;
  configuration.region = region;
  configuration.useVirtualAddressing = !options_.usesPathStyle;
  return std::make_unique<Api>(credentials_, nullptr, configuration);
}

/// Any region says where a bucket is, even as it refuses the request.
std::string Client::lookUpRegion(const std::string& url) const {
  const std::unique_ptr<Api> api = makeApi("us-east-1");
  model::HeadBucketRequest request;
  request.SetBucket(options_.bucket);
  for (Attempts attempts(options_, *sdk_);;) {
    prepare(request, url);
    const model::HeadBucketOutcome outcome = api->HeadBucket(request);
    if (outcome.IsSuccess()) return "us-east-1";
    const Aws::Http::HeaderValueCollection& headers = outcome.GetError().GetResponseHeaders();
    if (const auto region = headers.find("x-amz-bucket-region"); region != headers.end()) {
      return region->second;
    }
    Failure failure = Failure::of(outcome.GetError());
    if (failure.status == 404) failure.code = "NoSuchBucket";
    if (!attempts.retries(failure)) throw errorOf(failure, "find the region of", url);
  }
}

void Client::prepare(Aws::AmazonWebServiceRequest& request, const std::string& url) const {
  credentials_->renew(url);
  request.SetContinueRequestHandler(
      [this](const Aws::Http::HttpRequest*) { return !sdk_->isStopped(); });
  if (options_.requesterPays) {
    request.SetAdditionalCustomHeaderValue("x-amz-request-payer", "requester");
  }
  // An earlier attempt may have read it.
  if (const std::shared_ptr<Aws::IOStream> body = request.GetBody()) {
    body->clear();
    body->seekg(0);
  }
}

}  // namespace cerium::s3
