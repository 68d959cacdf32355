#include "sources/s3/upload.h"

#include <aws/core/utils/stream/PreallocatedStreamBuf.h>
#include <aws/s3/model/AbortMultipartUploadRequest.h>
#include <aws/s3/model/CompleteMultipartUploadRequest.h>
#include <aws/s3/model/CreateMultipartUploadRequest.h>
#include <aws/s3/model/HeadObjectRequest.h>
#include <aws/s3/model/PutObjectRequest.h>
#include <aws/s3/model/UploadPartRequest.h>

#include "sources/io/io_threads.h"
#include "sources/table/uuid.h"

namespace cerium::s3 {
namespace {

constexpr const char* kWriteIdKey = "cerium-write-id";
constexpr uint64_t kMaxParts = 10'000;

/// A request's body, without a copy. It is only read.
class Body final : public Aws::IOStream {
 public:
  explicit Body(std::string_view bytes)
      : Aws::IOStream(&buffer_),
        buffer_(
            reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.empty() ? "" : bytes.data())),
            bytes.size()) {}

 private:
  Aws::Utils::Stream::PreallocatedStreamBuf buffer_;
};

const char* contentTypeOf(const std::string& url) {
  return url.ends_with('/') ? "application/x-directory" : "application/octet-stream";
}

}  // namespace

Upload::Upload(const Client& client, const std::string& url, std::string_view bytes)
    : client_(client), url_(url), bytes_(bytes), id_(Uuid::random().toString()) {}

void Upload::put() const {
  if (bytes_.size() > client_.options().partSize) {
    putInParts();
  } else if (const std::optional<Failure> failure = putWhole(/*onlyIfAbsent=*/false)) {
    throw client_.errorOf(*failure, "write", url_);
  }
}

bool Upload::putIfAbsent() const {
  const std::optional<Failure> failure = putWhole(/*onlyIfAbsent=*/true);
  if (!failure) return true;
  // Even a first attempt may have gone out twice, since HTTP clients and proxies repeat requests.
  if (const std::optional<bool> isOurs = failure->status == 412 ? isObjectOurs() : std::nullopt) {
    return *isOurs;
  }
  throw client_.errorOf(*failure, "write", url_);
}

std::optional<Failure> Upload::putWhole(bool onlyIfAbsent) const {
  auto request = client_.requestFor<model::PutObjectRequest>(url_);
  client_.addCreationHeaders(request);
  request.AddMetadata(kWriteIdKey, id_).SetContentType(contentTypeOf(url_));
  request.SetBody(std::make_shared<Body>(bytes_));
  if (onlyIfAbsent) request.SetIfNoneMatch("*");
  const auto result = client_.send(&Api::PutObject, request, url_);
  return result ? std::nullopt : std::optional(result.error());
}

void Upload::putInParts() const {
  auto request = client_.requestFor<model::CreateMultipartUploadRequest>(url_);
  client_.addCreationHeaders(request);
  request.AddMetadata(kWriteIdKey, id_).SetContentType(contentTypeOf(url_));
  const auto started = client_.send(&Api::CreateMultipartUpload, request, url_);
  if (!started) throw client_.errorOf(started.error(), "write", url_);
  try {
    sendParts(started->GetUploadId());
  } catch (const Error&) {
    // Parts that stay are charged for. If this fails too, the first failure says more.
    auto abort = client_.requestFor<model::AbortMultipartUploadRequest>(url_);
    abort.SetUploadId(started->GetUploadId());
    std::ignore = client_.send(&Api::AbortMultipartUpload, abort, url_);
    throw;
  }
}

void Upload::sendParts(const std::string& uploadId) const {
  const uint64_t size = std::max(client_.options().partSize, (bytes_.size() / kMaxParts) + 1);
  std::vector<model::CompletedPart> parts((bytes_.size() + size - 1) / size);
  ioThreads().parallelFor(parts.size(), [&](size_t i) {
    const int number = static_cast<int>(i) + 1;
    auto request = client_.requestFor<model::UploadPartRequest>(url_);
    client_.addCustomerKey(request);
    request.WithUploadId(uploadId).SetPartNumber(number);
    request.SetBody(std::make_shared<Body>(bytes_.substr(i * size, size)));
    const auto sent = client_.send(&Api::UploadPart, request, url_);
    if (!sent) throw client_.errorOf(sent.error(), "write", url_);
    parts[i].WithPartNumber(number).SetETag(sent->GetETag());
  });

  auto request = client_.requestFor<model::CompleteMultipartUploadRequest>(url_);
  client_.addCustomerKey(request);
  request.WithUploadId(uploadId).SetMultipartUpload(
      model::CompletedMultipartUpload().WithParts(std::move(parts)));
  const auto completed = client_.send(&Api::CompleteMultipartUpload, request, url_);
  if (completed || (completed.error().code == "NoSuchUpload" && isObjectOurs() == true)) return;
  throw client_.errorOf(completed.error(), "write", url_);
}

std::optional<bool> Upload::isObjectOurs() const {
  auto request = client_.requestFor<model::HeadObjectRequest>(url_);
  client_.addCustomerKey(request);
  const auto object = client_.send(&Api::HeadObject, request, url_);
  if (!object && object.error().meansNoObject()) return std::nullopt;
  if (!object) throw client_.errorOf(object.error(), "tell who wrote", url_);
  const auto id = object->GetMetadata().find(kWriteIdKey);
  return id != object->GetMetadata().end() && id->second == id_;
}

}  // namespace cerium::s3
