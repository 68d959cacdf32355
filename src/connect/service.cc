#include "connect/service.h"

#include <absl/algorithm/container.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <spark/connect/base.pb.h>

#include "connect/bind_data_frame.h"
#include "connect/compressed_plans.h"
#include "connect/error_conversion.h"
#include "connect/errors.h"
#include "connect/handlers.h"
#include "connect/operation_status.h"
#include "connect/planner/refusals.h"
#include "connect/service_errors.h"

namespace cerium::connect {
namespace {

constexpr std::string_view kMethodPrefix = "/spark.connect.SparkConnectService/";

bool isTarget(const proto::InterruptRequest& request, const Operation& operation) {
  switch (request.interrupt_type()) {
    case proto::InterruptRequest::INTERRUPT_TYPE_ALL:
      return true;
    case proto::InterruptRequest::INTERRUPT_TYPE_TAG:
      return absl::c_linear_search(operation.options().tags, request.operation_tag());
    case proto::InterruptRequest::INTERRUPT_TYPE_OPERATION_ID:
      return operation.id() == request.operation_id();
    default:
      throw errors::malformedRequest("it does not say what to interrupt");
  }
}

}  // namespace

/// A request that is being served.
class Service::Request {
 public:
  Request(Service& service, const RpcCallPtr& call)
      : service_(service), sessions_(service.sessions_), call_(call) {}

  void dispatch() {
    std::string_view method = call_->method();
    absl::ConsumePrefix(&method, kMethodPrefix);
    if (method == "ExecutePlan") return execute(read<proto::ExecutePlanRequest>());
    if (method == "ReattachExecute") return reattach(read<proto::ReattachExecuteRequest>());
    if (method == "ReleaseExecute") return serve(&Request::releaseExecute);
    if (method == "AnalyzePlan") return serve(&Request::analyze);
    if (method == "Config") return serve(&Request::configure);
    if (method == "AddArtifacts") return serve(&Request::receiveArtifacts);
    if (method == "ArtifactStatus") return serve(&Request::artifactStatus);
    if (method == "Interrupt") return serve(&Request::interrupt);
    if (method == "FetchErrorDetails") return serve(&Request::fetchErrorDetails);
    if (method == "CloneSession") return serve(&Request::cloneSession);
    if (method == "ReleaseSession") return serve(&Request::releaseSession);
    if (method == "GetStatus") return answer(getStatus(call_->request(), sessions_));
    if (method == kBindMethod) return serve(&Request::bind);
    throw errors::notImplemented(fmt::format("the Spark Connect call {}", method));
  }

  void fail(const Error& error) const {
    call_->fail(toFailure(error, holder_ ? holder_->keepError(error) : ""));
  }

 private:
  template <class Message>
  Message read() {
    Message request;
    parseMessage(call_->request(), request);
    key_ = {request.user_context().user_id(), request.session_id()};
    if constexpr (requires { request.client_observed_server_side_session_id(); }) {
      observedId_ = request.client_observed_server_side_session_id();
    }
    return request;
  }

  /// For the calls that have one response.
  template <class Message, class Response>
  void serve(void (Request::*handler)(Message&, Response&)) {
    auto request = read<std::remove_const_t<Message>>();
    Response response;
    (this->*handler)(request, response);
    response.set_session_id(request.session_id());
    if (holder_) response.set_server_side_session_id(holder_->serverSideId());
    answer(response.SerializeAsString());
  }

  void answer(std::string response) {
    call_->finish(std::make_shared<std::string>(std::move(response)));
  }

  SessionHolder& openSession() {
    holder_ = sessions_.open(key_, observedId_);
    return *holder_;
  }

  /// For the calls that may arrive after a session's end, and must not start it again.
  bool findSession() {
    holder_ = sessions_.find(key_);
    return holder_ != nullptr;
  }

  void execute(proto::ExecutePlanRequest request) {
    executePlan(request, openSession(), call_, service_.limits_, service_.timer_);
  }

  /// A result's stream stays open to its end, so a client reattaches only after a lost connection.
  /// If its request never arrived it is told so, and sends it again.
  void reattach(const proto::ReattachExecuteRequest& request) {
    const OperationPtr operation = openSession().operations().get(request.operation_id());
    if (!operation->options().reattachable) throw errors::operationNotReattachable(operation->id());
    operation->attach(call_, request.last_response_id());
  }

  /// Clients send these side by side, so one may come after its operation has gone.
  void releaseExecute(const proto::ReleaseExecuteRequest& request,
                      proto::ReleaseExecuteResponse& response) {
    if (!findSession()) return;
    const OperationPtr operation = holder_->operations().find(request.operation_id());
    if (!operation) return;
    if (request.has_release_until()) {
      operation->responses().release(request.release_until().response_id());
    } else if (request.has_release_all()) {
      operation->close();
      holder_->operations().remove(operation);
    } else {
      throw unsupportedChoice(request, "release");
    }
    response.set_operation_id(operation->id());
  }

  void analyze(proto::AnalyzePlanRequest& request, proto::AnalyzePlanResponse& response) {
    SessionHolder& holder = openSession();
    decompressPlans(request, service_.limits_.maxPlanBytes);
    refuseUnsupported(request);
    const CallOperation operation(holder.operations(), *call_);
    ConnectPlanner planner(holder, operation.keeper());
    analyzePlan(request, planner, response);
  }

  void bind(proto::AnalyzePlanRequest& request, proto::AnalyzePlanResponse& response) {
    SessionHolder& holder = openSession();
    decompressPlans(request, service_.limits_.maxPlanBytes);
    refuseUnsupported(request);
    bindDataFrame(request, holder, sessions_, *call_, response);
  }

  void configure(const proto::ConfigRequest& request, proto::ConfigResponse& response) {
    config(request, openSession().session(), response);
  }

  void receiveArtifacts(const proto::AddArtifactsRequest& first,
                        proto::AddArtifactsResponse& response) {
    addArtifacts(first, openSession(), *call_, response);
  }

  void artifactStatus(const proto::ArtifactStatusesRequest& request,
                      proto::ArtifactStatusesResponse& response) {
    const Artifacts& artifacts = openSession().artifacts();
    for (const std::string& name : request.names()) {
      (*response.mutable_statuses())[name].set_exists(artifacts.contains(name));
    }
  }

  void interrupt(const proto::InterruptRequest& request, proto::InterruptResponse& response) {
    for (const OperationPtr& operation : openSession().operations().all()) {
      if (isTarget(request, *operation) && operation->interrupt()) {
        response.add_interrupted_ids(operation->id());
      }
    }
  }

  void fetchErrorDetails(const proto::FetchErrorDetailsRequest& request,
                         proto::FetchErrorDetailsResponse& response) {
    if (!findSession()) return;
    if (const auto error = holder_->findError(request.error_id())) describeError(*error, response);
  }

  void cloneSession(const proto::CloneSessionRequest& request,
                    proto::CloneSessionResponse& response) {
    const std::string id =
        request.new_session_id().empty() ? Uuid::random().toString() : request.new_session_id();
    const SessionHolderPtr clone = sessions_.clone(openSession(), {key_.userId, id});
    response.set_new_session_id(clone->id());
    response.set_new_server_side_session_id(clone->serverSideId());
  }

  void releaseSession(const proto::ReleaseSessionRequest& request,
                      proto::ReleaseSessionResponse& /*response*/) {
    if (findSession()) sessions_.release(key_, request.allow_reconnect());
  }

  Service& service_;
  SessionManager& sessions_;
  const RpcCallPtr& call_;
  SessionKey key_;
  std::string observedId_;
  SessionHolderPtr holder_;
};

Service::Service(std::shared_ptr<SharedState> shared, SqlConf conf, const ServiceLimits& limits)
    : limits_(limits),
      sessions_(std::move(shared), std::move(conf), limits.sessionTimeout),
      maintenance_(timer_, limits.maintenanceInterval, [this] { abandonDetachedOperations(); }) {}

void Service::handle(const RpcCallPtr& call) {
  Request request(*this, call);
  try {
    request.dispatch();
  } catch (const std::exception& exception) {
    request.fail(toError(exception));
  }
}

void Service::abandonDetachedOperations() {
  for (const SessionHolderPtr& holder : sessions_.all()) {
    holder->operations().abandonDetachedBefore(Clock::now() - limits_.detachedTimeout);
  }
}

}  // namespace cerium::connect
