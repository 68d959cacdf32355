#include "connect/session_manager.h"

#include <algorithm>

#include "connect/service_errors.h"
#include "connect/session_clone.h"
#include "python/worker_pool.h"
#include "session/session.h"

namespace cerium::connect {
namespace {

constexpr size_t kMaxClosedSessions = 1000;
constexpr size_t kMaxKeptErrors = 20;

/// Its Python workers go with it, which is after its last operation has given them back.
SessionHolderPtr newHolder(const std::string& id, const std::shared_ptr<SharedState>& shared,
                           const SqlConf& conf) {
  return {new SessionHolder(id, shared, conf), [](SessionHolder* holder) {
            python::WorkerPool::instance().dismiss(holder->serverSideId());
            delete holder;
          }};
}

}  // namespace

SessionHolder::SessionHolder(std::string id, const std::shared_ptr<SharedState>& shared,
                             SqlConf conf)
    : id_(std::move(id)),
      session_(Session::create(shared, std::move(conf))),
      memory_(shared->memory()) {}

std::string SessionHolder::keepError(Error error) {
  const std::scoped_lock lock(mutex_);
  if (errors_.size() == kMaxKeptErrors) errors_.pop_front();
  return errors_.emplace_back(Uuid::random().toString(), std::move(error)).first;
}

std::optional<Error> SessionHolder::findError(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [keptId, error] : errors_) {
    if (keptId == id) return error;
  }
  return std::nullopt;
}

SessionHolderPtr SessionManager::open(const SessionKey& key, const std::string& observedId) {
  std::vector<SessionHolderPtr> idle;
  const std::scoped_lock lock(mutex_);
  auto found = sessions_.find(key);
  if (found == sessions_.end()) {
    if (stopped_ || std::ranges::contains(closed_, key)) throw errors::sessionClosed(key.sessionId);
    if (!observedId.empty()) throw errors::sessionChanged(key.sessionId);
    idle = takeIdleSessions();
    auto holder = newHolder(key.sessionId, shared_, conf_);
    found = sessions_.try_emplace(key, std::move(holder)).first;
  } else if (!observedId.empty() && found->second.holder->serverSideId() != observedId) {
    throw errors::sessionChanged(key.sessionId);
  }
  found->second.lastUse = Clock::now();
  return found->second.holder;
}

SessionHolderPtr SessionManager::find(const SessionKey& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(key);
  if (found == sessions_.end()) return nullptr;
  found->second.lastUse = Clock::now();
  return found->second.holder;
}

std::vector<SessionHolderPtr> SessionManager::all() const {
  std::vector<SessionHolderPtr> holders;
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, entry] : sessions_) holders.push_back(entry.holder);
  return holders;
}

SessionHolderPtr SessionManager::clone(SessionHolder& source, const SessionKey& key) {
  if (!Uuid::parse(key.sessionId)) throw errors::cloneIdIsMalformed(key.sessionId);
  auto holder = newHolder(key.sessionId, shared_, conf_);
  copySessionState(source.session(), holder->session());
  holder->artifacts().copyFrom(source.artifacts());

  const std::scoped_lock lock(mutex_);
  if (stopped_ || std::ranges::contains(closed_, key))
    throw errors::cloneIdWasClosed(key.sessionId);
  if (!sessions_.try_emplace(key, holder, Clock::now()).second) {
    throw errors::cloneIdIsTaken(key.sessionId);
  }
  return holder;
}

void SessionManager::release(const SessionKey& key, bool allowReconnect) {
  std::unique_lock lock(mutex_);
  const auto released = sessions_.extract(key);
  if (released && !allowReconnect) {
    if (closed_.size() == kMaxClosedSessions) closed_.pop_front();
    closed_.push_back(key);
  }
  lock.unlock();
  if (released) released.mapped().holder->operations().close();
}

void SessionManager::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
  }
  for (const SessionHolderPtr& holder : all()) holder->operations().close();
}

std::vector<SessionHolderPtr> SessionManager::takeIdleSessions() {
  std::vector<SessionHolderPtr> idle;
  if (!idleTimeout_) return idle;
  std::erase_if(sessions_, [&](const auto& session) {
    const Entry& entry = session.second;
    // A call or an operation that is under way shares the holder.
    if (entry.holder.use_count() > 1 || Clock::now() - entry.lastUse <= *idleTimeout_) return false;
    idle.push_back(entry.holder);
    return true;
  });
  return idle;
}

}  // namespace cerium::connect
