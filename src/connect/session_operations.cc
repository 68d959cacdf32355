#include "connect/session_operations.h"

#include <ranges>

#include "connect/service_errors.h"
#include "sources/table/uuid.h"

namespace cerium::connect {
namespace {

constexpr size_t kMaxRemembered = 1000;

}  // namespace

OperationPtr SessionOperations::tryAdd(const OperationPtr& operation) {
  const std::scoped_lock lock(mutex_);
  if (closed_) throw errors::cancelled();
  if (abandoned_.contains(operation->id())) throw errors::operationAbandoned(operation->id());
  const auto [entry, added] = operations_.try_emplace(operation->id(), operation);
  return added ? nullptr : entry->second;
}

OperationPtr SessionOperations::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = operations_.find(id);
  return found != operations_.end() ? found->second : nullptr;
}

OperationPtr SessionOperations::get(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (abandoned_.contains(id)) throw errors::operationAbandoned(id);
  const auto found = operations_.find(id);
  if (found == operations_.end()) throw errors::operationNotFound(id);
  return found->second;
}

std::vector<OperationPtr> SessionOperations::all() const {
  const std::scoped_lock lock(mutex_);
  return operations_ | std::views::values | std::ranges::to<std::vector>();
}

std::map<std::string, OperationState> SessionOperations::states() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, OperationState> states;
  for (const auto& [id, state] : removed_) states[id] = state;
  for (const auto& [id, operation] : operations_) {
    if (operation->options().isExecution) states[id] = operation->state();
  }
  return states;
}

void SessionOperations::remove(const OperationPtr& operation) {
  const std::scoped_lock lock(mutex_);
  const auto found = operations_.find(operation->id());
  if (found == operations_.end() || found->second != operation) return;
  operations_.erase(found);
  if (!operation->options().isExecution) return;
  if (removed_.size() == kMaxRemembered) removed_.pop_front();
  const OperationState state = operation->state();
  removed_.emplace_back(operation->id(),
                        state == OperationState::kTerminating ? OperationState::kCancelled : state);
}

void SessionOperations::abandonDetachedBefore(Clock::time_point time) {
  for (const OperationPtr& operation : all()) {
    const std::optional<Clock::time_point> since = operation->responses().detachedSince();
    if (!operation->options().reattachable || !since || *since >= time) continue;
    {
      const std::scoped_lock lock(mutex_);
      abandoned_.insert(operation->id());
    }
    operation->close();
    remove(operation);
  }
}

void SessionOperations::close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  for (const OperationPtr& operation : all()) operation->close();
}

CallOperation::CallOperation(SessionOperations& operations, RpcCall& call)
    : operations_(operations),
      operation_(std::make_shared<Operation>(
          Operation::Options{.id = Uuid::random().toString(), .isExecution = false})) {
  operations_.tryAdd(operation_);
  call.onCancel([operation = operation_] { operation->interrupt(); });
}

CallOperation::~CallOperation() {
  operation_->finish(OperationState::kSucceeded);
  operations_.remove(operation_);
}

}  // namespace cerium::connect
