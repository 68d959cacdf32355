#include "connect/session_manager.h"

#include <absl/random/random.h>
#include <fmt/format.h>

#include <ranges>

#include "connect/errors.h"
#include "session/session.h"

namespace cerium::connect {
namespace {

constexpr auto kIdleTimeout = std::chrono::hours(1);
constexpr size_t kMaxKeptErrors = 20;

}  // namespace

std::string randomUuid() {
  thread_local absl::BitGen random;
  const auto bits = [](int count) { return random() >> (64 - count); };
  return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", bits(32), bits(16), bits(12),
                     0x8000 | bits(14), bits(48));
}

SessionHolder::SessionHolder(std::string id, const std::shared_ptr<SharedState>& shared,
                             SqlConf conf)
    : id_(std::move(id)),
      session_(Session::create(shared, std::move(conf))),
      memory_(shared->memory()) {}

std::shared_ptr<Operation> SessionHolder::addOperation(const std::string& id,
                                                       std::vector<std::string> tags) {
  auto operation = std::make_shared<Operation>(id, std::move(tags));
  const std::scoped_lock lock(mutex_);
  if (!operations_.try_emplace(id, operation).second) throw errors::operationAlreadyExists(id);
  return operation;
}

std::shared_ptr<Operation> SessionHolder::findOperation(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = operations_.find(id);
  return found != operations_.end() ? found->second : nullptr;
}

std::vector<std::shared_ptr<Operation>> SessionHolder::operations() const {
  const std::scoped_lock lock(mutex_);
  return operations_ | std::views::values | std::ranges::to<std::vector>();
}

void SessionHolder::releaseOperation(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto released = operations_.extract(id)) released.mapped()->interrupt();
}

std::string SessionHolder::keepError(Error error) {
  const std::scoped_lock lock(mutex_);
  if (errors_.size() == kMaxKeptErrors) errors_.pop_front();
  return errors_.emplace_back(randomUuid(), std::move(error)).first;
}

std::optional<Error> SessionHolder::findError(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [keptId, error] : errors_) {
    if (keptId == id) return error;
  }
  return std::nullopt;
}

std::shared_ptr<SessionHolder> SessionManager::open(const SessionKey& key,
                                                    const std::string& observedId) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  auto found = sessions_.find(key);
  if (!observedId.empty() &&
      (found == sessions_.end() || found->second.holder->serverSideId() != observedId)) {
    throw errors::sessionChanged(key.sessionId);
  }
  if (found == sessions_.end()) {
    std::erase_if(sessions_, [now](const auto& other) {
      // A call that is under way shares the holder.
      return other.second.holder.use_count() == 1 && now - other.second.lastUse > kIdleTimeout;
    });
    auto holder = std::make_shared<SessionHolder>(key.sessionId, shared_, conf_);
    found = sessions_.try_emplace(key, std::move(holder)).first;
  }
  found->second.lastUse = now;
  return found->second.holder;
}

std::shared_ptr<SessionHolder> SessionManager::find(const SessionKey& key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(key);
  return found != sessions_.end() ? found->second.holder : nullptr;
}

void SessionManager::release(const SessionKey& key) {
  const std::shared_ptr<SessionHolder> holder = find(key);
  if (!holder) return;
  for (const auto& operation : holder->operations()) operation->interrupt();
  const std::scoped_lock lock(mutex_);
  sessions_.erase(key);
}

}  // namespace cerium::connect
