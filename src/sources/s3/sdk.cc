#include "sources/s3/sdk.h"

#include <aws/core/client/DefaultRetryStrategy.h>
#include <aws/core/http/curl/CurlHttpClient.h>
#include <aws/core/http/standard/StandardHttpRequest.h>

#include "sources/io/certificates.h"

namespace cerium::s3 {
namespace {

namespace http = Aws::Http;

class HostTrustingClient final : public http::CurlHttpClient {
 public:
  using CurlHttpClient::CurlHttpClient;

 private:
  void OverrideOptionsOnConnectionHandle(CURL* handle) const override {
    trustHostCertificates(handle);
  }
};

/// It also serves the clients that the SDK makes for itself, to fetch credentials.
class HttpFactory final : public http::HttpClientFactory {
 public:
  std::shared_ptr<http::HttpClient> CreateHttpClient(
      const Aws::Client::ClientConfiguration& configuration) const override {
    return std::make_shared<HostTrustingClient>(configuration);
  }

  std::shared_ptr<http::HttpRequest> CreateHttpRequest(
      const Aws::String& uri, http::HttpMethod method,
      const Aws::IOStreamFactory& streams) const override {
    return CreateHttpRequest(http::URI(uri), method, streams);
  }

  std::shared_ptr<http::HttpRequest> CreateHttpRequest(
      const http::URI& uri, http::HttpMethod method,
      const Aws::IOStreamFactory& streams) const override {
    auto request = std::make_shared<http::Standard::StandardHttpRequest>(uri, method);
    request->SetResponseStreamFactory(streams);
    return request;
  }

  void InitStaticState() override { http::CurlHttpClient::InitGlobalState(); }
  void CleanupStaticState() override { http::CurlHttpClient::CleanupGlobalState(); }
};

}  // namespace

Sdk::Sdk() {
  options_.httpOptions.httpClientFactory_create_fn = [] { return std::make_shared<HttpFactory>(); };
  options_.httpOptions.compliantRfc3986Encoding = true;
  options_.httpOptions.preservePathSeparators = true;
  Aws::InitAPI(options_);
}

Sdk::~Sdk() { Aws::ShutdownAPI(options_); }

void configureClient(const S3Options& options, Aws::Client::ClientConfiguration& client) {
  const auto schemeOf = [](bool usesTls) {
    return usesTls ? http::Scheme::HTTPS : http::Scheme::HTTP;
  };
  client.scheme = schemeOf(options.usesTls);
  client.useFIPS = options.usesFips;
  client.maxConnections = options.maxConnections;
  client.connectTimeoutMs = options.connectTimeout.count();
  client.requestTimeoutMs = options.idleTimeout.count();
  client.httpRequestTimeoutMs = options.requestTimeout.count();
  client.retryStrategy = std::make_shared<Aws::Client::DefaultRetryStrategy>(0);
  client.followRedirects = Aws::Client::FollowRedirectsPolicy::NEVER;
  client.disableExpectHeader = true;
  // Many stores other than Amazon's do not know the newer checksums.
  client.checksumConfig = {Aws::Client::RequestChecksumCalculation::WHEN_REQUIRED,
                           Aws::Client::ResponseChecksumValidation::WHEN_REQUIRED};
  if (const std::optional<Proxy>& proxy = options.proxy) {
    client.proxyScheme = schemeOf(proxy->usesTls);
    client.proxyHost = proxy->host;
    client.proxyPort = proxy->port;
    client.proxyUserName = proxy->user;
    client.proxyPassword = proxy->password;
  }
}

}  // namespace cerium::s3
