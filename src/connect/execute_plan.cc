#include <absl/hash/hash.h>

#include "connect/compressed_plans.h"
#include "connect/error_conversion.h"
#include "connect/handlers.h"
#include "connect/plan_runner.h"
#include "connect/planner/refusals.h"
#include "connect/progress.h"
#include "connect/service_errors.h"

namespace cerium::connect {
namespace {

OperationPtr makeOperation(const proto::ExecutePlanRequest& request, const RpcCall& call,
                           const ServiceLimits& limits) {
  Operation::Options options{
      .id = request.has_operation_id() ? request.operation_id() : Uuid::random().toString(),
      .tags = {request.tags().begin(), request.tags().end()}};
  for (const auto& option : request.request_options()) {
    options.reattachable |= option.reattach_options().reattachable();
  }
  if (options.reattachable) {
    options.requestHash = absl::HashOf(call.request());
    options.retryBytes = limits.retryBytes;
  }
  return std::make_shared<Operation>(std::move(options));
}

/// A client that cannot tell whether its request arrived sends it again, and joins the first.
void attachRepeatedRequest(Operation& first, const Operation& second, const RpcCallPtr& call) {
  if (!first.options().reattachable ||
      first.options().requestHash != second.options().requestHash) {
    throw errors::operationAlreadyExists(first.id());
  }
  first.attach(call);
}

/// Gives the last responses.
std::vector<ResponseStream::Response> run(proto::ExecutePlanRequest& request, SessionHolder& holder,
                                          const OperationPtr& operation,
                                          const ServiceLimits& limits, Timer& timer) {
  decompressPlan(*request.mutable_plan(), limits.maxPlanBytes);
  refuseUnsupported(request.plan());

  ConnectPlanner planner(holder, std::bind_front(&Operation::adopt, operation.get()));
  const ResponseWriter writer(holder, *operation);
  const ProgressReports progress(timer, planner, operation, writer);
  return runPlan(request, planner, writer, operation->responses());
}

}  // namespace

void executePlan(proto::ExecutePlanRequest& request, SessionHolder& holder, const RpcCallPtr& call,
                 const ServiceLimits& limits, Timer& timer) {
  const OperationPtr operation = makeOperation(request, *call, limits);
  if (const OperationPtr first = holder.operations().tryAdd(operation)) {
    attachRepeatedRequest(*first, *operation, call);
    return;
  }
  // The query is freed before the client hears of its end, so that the next one has its memory.
  const auto finish = [&](OperationState outcome) {
    operation->finish(outcome);
    if (!operation->options().reattachable) holder.operations().remove(operation);
  };
  try {
    operation->attach(call);
    std::vector<ResponseStream::Response> last = run(request, holder, operation, limits, timer);
    finish(OperationState::kSucceeded);
    operation->responses().complete(std::move(last));
  } catch (const std::exception& exception) {
    const Error error = toError(exception);
    const bool interrupted = operation->state() == OperationState::kTerminating;
    finish(interrupted ? OperationState::kCancelled : OperationState::kFailed);
    operation->responses().fail(toFailure(error, holder.keepError(error)));
  }
}

}  // namespace cerium::connect
