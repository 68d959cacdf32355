#include "connect/rpc_server.h"

#include <fmt/format.h>
#include <grpcpp/generic/callback_generic_service.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <chrono>
#include <system_error>

#include "connect/call_threads.h"
#include "connect/errors.h"

namespace cerium::connect {
namespace {

/// As in Spark.
constexpr int kMaxRequestBytes = 128 << 20;

static_assert(kInternalStatus == grpc::StatusCode::INTERNAL);

grpc::ByteBuffer toBuffer(std::string bytes) {
  auto* owned = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owned->data(), owned->size(), [](void* text) { delete static_cast<std::string*>(text); },
      owned);
  return {&slice, 1};
}

std::string addressOf(const std::string& host, int port) {
  return host.contains(':') ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

/// Joins gRPC's callbacks to a handler that blocks. It deletes itself some time after `Finish`.
class Reactor final : public grpc::ServerGenericBidiReactor, public RpcCall {
 public:
  Reactor(std::string method, const RpcServer::Handler& handler, CallThreads& threads)
      : method_(std::move(method)), handler_(handler), threads_(threads) {
    StartRead(&incoming_);
  }

  std::string_view method() const override { return method_; }

  std::string_view request() const override {
    return {reinterpret_cast<const char*>(request_.begin()), request_.size()};
  }

  void write(std::string response) override {
    if (!takeTurnToWrite()) throw errors::cancelled();
    outgoing_ = toBuffer(std::move(response));
    StartWrite(&outgoing_);
  }

  void onCancel(std::function<void()> action) override {
    const std::scoped_lock lock(mutex_);
    onCancel_ = std::move(action);
    if (clientGone_) onCancel_();
  }

 private:
  void OnReadDone(bool ok) override {
    if (!ok || !incoming_.DumpToSingleSlice(&request_).ok()) {
      Finish({grpc::StatusCode::INVALID_ARGUMENT, "The call has no request."});
      return;
    }
    try {
      threads_.submit([this] { finishWith(handler_(*this)); });
    } catch (const std::system_error& error) {
      Finish({grpc::StatusCode::RESOURCE_EXHAUSTED, error.what()});
    }
  }

  void OnWriteDone(bool ok) override {
    const std::scoped_lock lock(mutex_);
    writing_ = false;
    clientGone_ |= !ok;
    written_.notify_one();
  }

  void OnCancel() override {
    const std::scoped_lock lock(mutex_);
    clientGone_ = true;
    if (onCancel_) onCancel_();
  }

  void OnDone() override { delete this; }

  /// Waits for the write before. False if nobody listens any more.
  bool takeTurnToWrite() {
    std::unique_lock lock(mutex_);
    written_.wait(lock, [this] { return !writing_; });
    writing_ = !clientGone_;
    return writing_;
  }

  void finishWith(RpcResult result) {
    if (!takeTurnToWrite()) {
      Finish(grpc::Status::CANCELLED);
    } else if (result) {
      outgoing_ = toBuffer(std::move(*result));
      StartWriteAndFinish(&outgoing_, {}, grpc::Status::OK);
    } else {
      Finish({grpc::StatusCode::INTERNAL, result.error().message, result.error().details});
    }
  }

  std::string method_;
  const RpcServer::Handler& handler_;
  CallThreads& threads_;
  grpc::ByteBuffer incoming_;
  grpc::Slice request_;
  grpc::ByteBuffer outgoing_;

  std::mutex mutex_;
  std::condition_variable written_;
  bool writing_ = false;
  bool clientGone_ = false;
  std::function<void()> onCancel_;
};

}  // namespace

class RpcServer::Listener final : public grpc::CallbackGenericService {
 public:
  Listener(const std::string& address, RpcServer::Handler handler) : handler_(std::move(handler)) {
    server_ = grpc::ServerBuilder()
                  .AddListeningPort(address, grpc::InsecureServerCredentials(), &port_)
                  // Otherwise a second server would share the port, and take half of the clients.
                  .AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0)
                  .SetMaxReceiveMessageSize(kMaxRequestBytes)
                  .RegisterCallbackGenericService(this)
                  .BuildAndStart();
    if (!server_) throw errors::cannotListen(address);
  }

  ~Listener() override { server_->Shutdown(std::chrono::system_clock::now()); }

  int port() const { return port_; }

 private:
  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* context) override {
    return new Reactor(context->method(), handler_, threads_);
  }

  RpcServer::Handler handler_;
  CallThreads threads_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

RpcServer::RpcServer(const std::string& host, uint16_t port, Handler handler)
    : listener_(std::make_unique<Listener>(addressOf(host, port), std::move(handler))),
      address_(addressOf(host, listener_->port())) {}

RpcServer::~RpcServer() = default;

}  // namespace cerium::connect
