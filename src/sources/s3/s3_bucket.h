#pragma once

#include "sources/io/bucket.h"
#include "sources/s3/s3_options.h"

namespace cerium::s3 {

/// The first call starts Amazon's SDK. Those with equal options share their connections.
BucketPtr openBucket(S3Options options);

}  // namespace cerium::s3
