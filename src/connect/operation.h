#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace cerium {

class BatchStream;

namespace connect {

/// One ExecutePlan call, as the calls that may stop it see it.
class Operation {
 public:
  Operation(std::string id, std::vector<std::string> tags);
  ~Operation();

  const std::string& id() const { return id_; }
  const std::vector<std::string>& tags() const { return tags_; }

  /// Keeps `stream` until `finish`, where `interrupt` can reach it. Raises OPERATION_CANCELED if
  /// the interruption came first.
  BatchStream& adopt(std::unique_ptr<BatchStream> stream);

  /// Whether the operation was running until now.
  bool interrupt();
  /// Frees the stream. Only the thread that reads it may call this.
  void finish();

 private:
  std::string id_;
  std::vector<std::string> tags_;
  std::mutex mutex_;
  bool running_ = true;
  std::unique_ptr<BatchStream> stream_;
};

}  // namespace connect
}  // namespace cerium
