#pragma once

#include "catalyst/catalog/bucket_spec.h"
#include "catalyst/connector/transform.h"
#include "catalyst/parser/token_stream.h"

namespace cerium {

/// `a.b`, `days(ts)` or `truncate(4, name)`
Transform parseTransform(TokenStream& tokens);

/// `bucket(8, a, b)`, if that is next. With several columns it is no Transform, but another way to
/// write CLUSTERED BY.
std::optional<BucketSpec> acceptBucketOfColumns(TokenStream& tokens);

/// `(a, b) SORTED BY (c) INTO 8 BUCKETS`
BucketSpec parseBucketSpec(TokenStream& tokens);

}  // namespace cerium
