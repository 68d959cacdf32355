#pragma once

#include <aws/core/Aws.h>
#include <aws/core/client/ClientConfiguration.h>

#include <atomic>

#include "sources/s3/s3_options.h"

namespace cerium::s3 {

/// Amazon's SDK, which must be started before any of its objects is made, and outlive them all.
class Sdk {
 public:
  Sdk();
  Sdk(const Sdk&) = delete;
  Sdk& operator=(const Sdk&) = delete;
  ~Sdk();

  /// Ends the requests that are under way, and their retries, for the program is ending.
  void stop() { isStopped_ = true; }
  bool isStopped() const { return isStopped_; }

 private:
  Aws::SDKOptions options_;
  std::atomic<bool> isStopped_ = false;
};

/// Without this, a client's configuration asks the machine's metadata service for a region.
inline constexpr Aws::Client::ClientConfigurationInitValues kNoLookups{.shouldDisableIMDS = true};

/// Sets how a client connects. It neither retries nor follows a redirection by itself.
void configureClient(const S3Options& options, Aws::Client::ClientConfiguration& client);

}  // namespace cerium::s3
