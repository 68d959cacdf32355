#pragma once

// gRPC, as bytes in and bytes out. Messages are parsed above this, on a large stack, because a plan
// nests far deeper than gRPC's own parsing allows.

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace cerium::connect {

/// gRPC's number for the INTERNAL status, under which Spark sends every error.
inline constexpr int kInternalStatus = 13;

struct RpcFailure {
  std::string message;
  /// A serialized google.rpc.Status.
  std::string details;
};

/// A call's last response, or why there is none.
using RpcResult = std::expected<std::string, RpcFailure>;

class RpcCall {
 public:
  virtual ~RpcCall() = default;

  /// With its service: `/spark.connect.SparkConnectService/Config`.
  virtual std::string_view method() const = 0;
  virtual std::string_view request() const = 0;

  /// Sends a response that is not the last. It waits for the one before to be taken, so a slow
  /// client holds the caller back. Raises OPERATION_CANCELED if the client has gone.
  virtual void write(std::string response) = 0;

  /// Has `action` run, on any thread, if the client goes away or has gone.
  virtual void onCancel(std::function<void()> action) = 0;
};

class RpcServer {
 public:
  /// Runs on a thread of its own with a large stack. It may block, and must not throw.
  using Handler = std::function<RpcResult(RpcCall&)>;

  RpcServer(const std::string& host, uint16_t port, Handler handler);
  /// Cancels the calls that are open, and waits for their handlers.
  ~RpcServer();

  /// `host:port`, with the port that was picked if zero was asked for.
  const std::string& address() const { return address_; }

 private:
  class Listener;

  std::unique_ptr<Listener> listener_;
  std::string address_;
};

}  // namespace cerium::connect
