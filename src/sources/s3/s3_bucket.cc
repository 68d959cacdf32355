#include "sources/s3/s3_bucket.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <aws/s3/model/DeleteObjectRequest.h>
#include <aws/s3/model/GetObjectRequest.h>
#include <aws/s3/model/HeadObjectRequest.h>
#include <aws/s3/model/ListObjectsV2Request.h>
#include <fmt/format.h>

#include "sources/io/io_threads.h"
#include "sources/io/store_errors.h"
#include "sources/lru_cache.h"
#include "sources/s3/upload.h"
#include "sources/source_errors.h"

namespace cerium::s3 {
namespace {

constexpr size_t kMaxKeysInPage = 1000;

/// Stores differ in whether a listing's tags have quotes.
std::string unquotedTag(std::string_view tag) {
  return std::string(absl::StripSuffix(absl::StripPrefix(tag, "\""), "\""));
}

uint64_t sizeOfBody(const model::GetObjectResult& result) {
  Aws::IOStream& body = result.GetBody();
  const std::streamoff size = body.seekg(0, std::ios::end).tellg();
  body.clear();
  body.seekg(0);
  return std::max<std::streamoff>(size, 0);
}

/// Where the whole object ends, by `bytes 0-99/1234`.
uint64_t sizeOfObject(const model::GetObjectResult& result) {
  const std::string& range = result.GetContentRange();
  uint64_t size = 0;
  return absl::SimpleAtoi(range.substr(range.rfind('/') + 1), &size) ? size : sizeOfBody(result);
}

std::optional<Failure> checkWhole(const model::GetObjectResult& result) {
  if (std::cmp_greater_equal(sizeOfBody(result), result.GetContentLength())) return std::nullopt;
  return Failure{.message = "its body was cut short"};
}

/// A listing starts after a key, and so before `from` without its last character.
std::string_view justBefore(std::string_view from) {
  while (!from.empty() && !absl::ascii_isascii(from.back())) from.remove_suffix(1);
  return from.substr(0, std::max<size_t>(from.size(), 1) - 1);
}

void addEntries(const model::ListObjectsV2Result& page, const std::string& prefix,
                std::vector<FileStatus>& entries) {
  const auto add = [&](std::string_view key, FileStatus entry) {
    if (!key.starts_with(prefix)) return;
    entry.isFolder = key.ends_with('/');
    entry.path = absl::StripSuffix(key.substr(prefix.size()), "/");
    entries.push_back(std::move(entry));
  };
  for (const model::Object& object : page.GetContents()) {
    add(object.GetKey(), {.size = static_cast<uint64_t>(object.GetSize()),
                          .modifiedMillis = object.GetLastModified().Millis(),
                          .version = unquotedTag(object.GetETag())});
  }
  for (const model::CommonPrefix& folder : page.GetCommonPrefixes()) add(folder.GetPrefix(), {});
}

class S3Bucket final : public Bucket {
 public:
  S3Bucket(S3Options options, std::shared_ptr<const Sdk> sdk)
      : client_(std::move(options), std::move(sdk)) {}

  const std::string& endpoint() const override { return client_.options().endpoint; }

  std::optional<ObjectStatus> head(const std::string& url) const override {
    auto request = client_.requestFor<model::HeadObjectRequest>(url);
    client_.addCustomerKey(request);
    const auto result = client_.send(&Api::HeadObject, request, url);
    if (!result && result.error().meansNoObject()) return std::nullopt;
    if (!result) throw client_.errorOf(result.error(), "read", url);
    // Stores that have real folders answer for those too.
    if (result->GetContentType().ends_with("directory")) return std::nullopt;
    return ObjectStatus{static_cast<uint64_t>(result->GetContentLength()),
                        result->GetLastModified().Millis(), unquotedTag(result->GetETag())};
  }

  std::optional<ObjectStart> getStart(const std::string& url,
                                      std::optional<uint64_t> limit) const override {
    model::GetObjectRequest request = getRequest(url);
    if (limit) request.SetRange(fmt::format("bytes=0-{}", *limit - 1));
    const auto result = client_.send(&Api::GetObject, request, url, checkWhole);
    // An empty object has no first byte.
    if (!result && result.error().status == 416 && limit) return getStart(url, std::nullopt);
    if (!result && result.error().meansNoObject()) return std::nullopt;
    if (!result) throw client_.errorOf(result.error(), "read", url);
    ObjectStart start{
        {sizeOfObject(*result), result->GetLastModified().Millis(), unquotedTag(result->GetETag())},
        std::string(sizeOfBody(*result), '\0')};
    result->GetBody().read(start.bytes.data(), std::ssize(start.bytes));
    return start;
  }

  void getRange(const std::string& url, const std::string& tag, uint64_t offset,
                std::span<char> out) const override {
    const bool isPinned = client_.options().detectsChanges && !tag.empty();
    model::GetObjectRequest request = getRequest(url);
    request.SetRange(fmt::format("bytes={}-{}", offset, offset + out.size() - 1));
    if (isPinned) request.SetIfMatch(fmt::format("\"{}\"", tag));
    const auto result = client_.send(&Api::GetObject, request, url, checkWhole);
    if (!result) {
      const Failure& failure = result.error();
      if (failure.meansNoObject()) throw errors::fileNotExist(url);
      if (failure.status == 412 || failure.status == 416) throw errors::fileChanged(url);
      throw client_.errorOf(failure, "read", url);
    }
    if (isPinned && unquotedTag(result->GetETag()) != tag) throw errors::fileChanged(url);
    // A server may ignore the range, and send the whole.
    const uint64_t skipped = result->GetContentRange().empty() ? offset : 0;
    if (sizeOfBody(*result) < skipped + out.size()) throw errors::fileChanged(url);
    result->GetBody().seekg(static_cast<std::streamoff>(skipped)).read(out.data(), std::ssize(out));
  }

  std::vector<FileStatus> list(const std::string& folder, const Listing& listing) const override {
    std::string prefix = ObjectUrl(folder).key;
    if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
    model::ListObjectsV2Request request;
    request.WithBucket(client_.options().bucket)
        .WithPrefix(prefix)
        .SetMaxKeys(static_cast<int>(std::min(listing.limit, kMaxKeysInPage)));
    if (!listing.isDeep) request.SetDelimiter("/");
    if (const std::string_view after = justBefore(listing.from); !after.empty()) {
      request.SetStartAfter(prefix + std::string(after));
    }
    std::vector<FileStatus> entries;
    while (entries.size() < listing.limit) {
      const auto page = client_.send(&Api::ListObjectsV2, request, folder);
      if (!page) throw client_.errorOf(page.error(), "list", folder);
      addEntries(*page, prefix, entries);
      const std::string& token = page->GetNextContinuationToken();
      // Anything may reply with 200, and must not pass for an empty folder.
      if (page->GetName().empty() ||
          (page->GetIsTruncated() && (token.empty() || token == request.GetContinuationToken()))) {
        throw client_.errorOf({200, "MalformedListing", "it is not a whole listing"}, "list",
                              folder);
      }
      if (!page->GetIsTruncated()) break;
      request.SetContinuationToken(token);
    }
    return entries;
  }

  void put(const std::string& url, std::string_view bytes) const override {
    Upload(client_, url, bytes).put();
  }

  bool putIfAbsent(const std::string& url, std::string_view bytes) const override {
    return Upload(client_, url, bytes).putIfAbsent();
  }

  void remove(const std::string& url) const override {
    auto request = client_.requestFor<model::DeleteObjectRequest>(url);
    const auto result = client_.send(&Api::DeleteObject, request, url);
    if (!result && !result.error().meansNoObject()) {
      throw client_.errorOf(result.error(), "remove", url);
    }
  }

 private:
  model::GetObjectRequest getRequest(const std::string& url) const {
    auto request = client_.requestFor<model::GetObjectRequest>(url);
    client_.addCustomerKey(request);
    return request;
  }

  Client client_;
};

/// The buckets that were used last. The SDK ends with the last bucket that uses it.
class OpenBuckets {
 public:
  /// The I/O threads start first and so end last, when their requests have been stopped.
  OpenBuckets() { ioThreads(); }
  OpenBuckets(const OpenBuckets&) = delete;
  OpenBuckets& operator=(const OpenBuckets&) = delete;
  ~OpenBuckets() { sdk_->stop(); }

  BucketPtr open(S3Options options) {
    if (BucketPtr known = buckets_.find(options.identity)) return known;
    std::string identity = options.identity;
    const BucketPtr bucket = std::make_shared<S3Bucket>(std::move(options), sdk_);
    buckets_.insert(std::move(identity), bucket, 1);
    return bucket;
  }

 private:
  static constexpr size_t kCapacity = 8;

  std::shared_ptr<Sdk> sdk_ = std::make_shared<Sdk>();
  LruCache<const Bucket> buckets_{kCapacity};
};

}  // namespace

BucketPtr openBucket(S3Options options) {
  static OpenBuckets buckets;
  return buckets.open(std::move(options));
}

}  // namespace cerium::s3
