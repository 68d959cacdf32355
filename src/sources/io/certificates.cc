#include "sources/io/certificates.h"

#include <unistd.h>

#include <array>
#include <cstdlib>

namespace cerium {
namespace {

const char* hostCertificateFile() {
  const char* chosen = std::getenv("SSL_CERT_FILE");  // NOLINT(concurrency-mt-unsafe)
  if (chosen != nullptr && *chosen != '\0') return chosen;
  constexpr std::array kBundles = {"/etc/ssl/certs/ca-certificates.crt",
                                   "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
                                   "/etc/ssl/cert.pem"};
  for (const char* bundle : kBundles) {
    if (access(bundle, R_OK) == 0) return bundle;
  }
  return kBundles.front();
}

}  // namespace

void trustHostCertificates(CURL* handle) {
  static const char* const kFile = hostCertificateFile();
  curl_easy_setopt(handle, CURLOPT_CAINFO, kFile);
  curl_easy_setopt(handle, CURLOPT_CAPATH, nullptr);
  curl_easy_setopt(handle, CURLOPT_PROXY_CAINFO, kFile);
  curl_easy_setopt(handle, CURLOPT_PROXY_CAPATH, nullptr);
}

}  // namespace cerium
