#include <absl/functional/function_ref.h>
#include <fmt/format.h>
#include <zlib.h>

#include "connect/errors.h"
#include "connect/handlers.h"
#include "connect/service_errors.h"
#include "session/session.h"
#include "sources/descriptor.h"
#include "sources/path_mapping.h"

namespace cerium::connect {
namespace {

namespace fs = std::filesystem;
using ArtifactChunk = proto::AddArtifactsRequest::ArtifactChunk;

constexpr ConfEntry<bool> kAllowLocalCopy{"spark.sql.artifact.copyFromLocalToFs.allowDestLocal"};
/// Spark 3.5's name for it.
constexpr ConfEntry<bool> kOldAllowLocalCopy{"spark.connect.copyFromLocalToFs.allowDestLocal"};

/// A file that is being written, and that is removed unless it is moved in time.
class Upload {
 public:
  explicit Upload(fs::path path) : path_(std::move(path)), file_(Descriptor::create(path_)) {}
  ~Upload() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  void append(const ArtifactChunk& chunk) {
    const std::string& data = chunk.data();
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(data.data()), data.size());
    isIntact_ &= std::cmp_equal(crc, chunk.crc());
    file_.write(data);
    size_ += std::ssize(data);
  }

  const fs::path& path() const { return path_; }
  int64_t size() const { return size_; }
  bool isIntact() const { return isIntact_; }

 private:
  fs::path path_;
  Descriptor file_;
  int64_t size_ = 0;
  bool isIntact_ = true;
};

/// `spark.copyFromLocalToFs`. A file that is there is replaced in one step.
void forwardToFileSystem(std::string_view destination, const Upload& upload, const SqlConf& conf) {
  const bool allowed =
      conf.get(conf.all().contains(kAllowLocalCopy.key) ? kAllowLocalCopy : kOldAllowLocalCopy);
  if (!allowed) throw errors::localCopyNotAllowed(destination, kAllowLocalCopy.key);
  const fs::path target = localPathOf(destination, conf);
  fs::create_directories(target.parent_path());
  const Upload copy(target.parent_path() / ("." + Uuid::random().toString()));
  fs::copy_file(upload.path(), copy.path(), fs::copy_options::overwrite_existing);
  fs::rename(copy.path(), target);
}

class ArtifactReceiver {
 public:
  ArtifactReceiver(SessionHolder& holder, RpcCall& call, proto::AddArtifactsResponse& response)
      : holder_(holder), call_(call), response_(response) {}

  void receive(const proto::AddArtifactsRequest& request) {
    if (request.has_batch()) {
      for (const auto& artifact : request.batch().artifacts()) {
        receive(artifact.name(), [&](Upload& upload) { upload.append(artifact.data()); });
      }
    } else if (request.has_begin_chunk()) {
      const auto& begin = request.begin_chunk();
      receive(begin.name(), [&](Upload& upload) { readChunks(begin, upload); });
    } else {
      throw errors::malformedRequest("it starts no artifact");
    }
  }

  std::optional<proto::AddArtifactsRequest> nextRequest() {
    if (!call_.readNext()) return std::nullopt;
    std::optional<proto::AddArtifactsRequest> request(std::in_place);
    parseMessage(call_.request(), *request);
    return request;
  }

 private:
  /// As in Spark, an artifact with a wrong CRC is dropped, and only the summary tells of it.
  void receive(const std::string& name, absl::FunctionRef<void(Upload&)> fill) {
    try {
      Upload upload(holder_.artifacts().newUploadPath());
      fill(upload);
      if (upload.isIntact()) store(name, upload);
      auto& summary = *response_.add_artifacts();
      summary.set_name(name);
      summary.set_is_crc_successful(upload.isIntact());
    } catch (const fs::filesystem_error& error) {
      throw errors::cannotStoreArtifact(name, error.what());
    }
  }

  void readChunks(const proto::AddArtifactsRequest::BeginChunkedArtifact& begin, Upload& upload) {
    const auto mismatch = [&] {
      return errors::malformedRequest(fmt::format(
          "the artifact {} did not come as the {} bytes in {} chunks that were announced",
          begin.name(), begin.total_bytes(), begin.num_chunks()));
    };
    upload.append(begin.initial_chunk());
    for (int64_t count = 1; count < begin.num_chunks(); ++count) {
      const std::optional<proto::AddArtifactsRequest> request = nextRequest();
      if (!request || !request->has_chunk()) throw mismatch();
      upload.append(request->chunk());
    }
    if (upload.size() != begin.total_bytes()) throw mismatch();
  }

  void store(const std::string& name, const Upload& upload) {
    Session& session = holder_.session();
    constexpr std::string_view kForward = "forward_to_fs";
    if (name.starts_with(fmt::format("{}/", kForward))) {
      forwardToFileSystem(name.substr(kForward.size()), upload, session.conf());
      return;
    }
    const fs::path file = holder_.artifacts().add(name, upload.path());
    // For LIST JARS, FILES and ARCHIVES.
    for (const char* type : {"jar", "file", "archive"}) {
      if (!name.starts_with(fmt::format("{}s/", type))) continue;
      session.catalogState().resources().add({type, "file:" + file.string()});
    }
  }

  SessionHolder& holder_;
  RpcCall& call_;
  proto::AddArtifactsResponse& response_;
};

}  // namespace

void addArtifacts(const proto::AddArtifactsRequest& first, SessionHolder& holder, RpcCall& call,
                  proto::AddArtifactsResponse& response) {
  ArtifactReceiver receiver(holder, call, response);
  receiver.receive(first);
  while (const auto request = receiver.nextRequest()) receiver.receive(*request);
}

}  // namespace cerium::connect
