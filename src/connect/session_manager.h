#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/sql_conf.h"
#include "connect/artifacts.h"
#include "connect/relation_cache.h"
#include "connect/session_operations.h"
#include "sources/table/uuid.h"

namespace cerium {

class MemoryTracker;
class Session;
class SharedState;

namespace connect {

/// A client's session, with its operations and its recent errors.
class SessionHolder {
 public:
  SessionHolder(std::string id, const std::shared_ptr<SharedState>& shared, SqlConf conf);

  const std::string& id() const { return id_; }
  /// Lets a client notice that its id now names another session.
  const std::string& serverSideId() const { return serverSideId_; }
  Session& session() const { return *session_; }
  const std::shared_ptr<MemoryTracker>& memory() const { return memory_; }
  RelationCache& relations() { return relations_; }
  Artifacts& artifacts() { return artifacts_; }
  SessionOperations& operations() { return operations_; }

  /// Keeps an error for the client to fetch, under the id that is returned.
  std::string keepError(Error error);
  std::optional<Error> findError(const std::string& id) const;

 private:
  std::string id_;
  std::string serverSideId_ = Uuid::random().toString();
  std::shared_ptr<Session> session_;
  std::shared_ptr<MemoryTracker> memory_;
  RelationCache relations_;
  Artifacts artifacts_{memory_};
  SessionOperations operations_;

  mutable std::mutex mutex_;
  std::deque<std::pair<std::string, Error>> errors_;
};

struct SessionKey {
  std::string userId;
  std::string sessionId;

  auto operator<=>(const SessionKey&) const = default;
};

using SessionHolderPtr = std::shared_ptr<SessionHolder>;

/// The sessions of all clients. One that has been idle for too long is dropped when another opens.
class SessionManager {
 public:
  SessionManager(std::shared_ptr<SharedState> shared, SqlConf conf,
                 std::optional<Clock::duration> idleTimeout)
      : shared_(std::move(shared)), conf_(std::move(conf)), idleTimeout_(idleTimeout) {}

  /// Finds the session, or creates it. `observedId` is the server-side id that the client saw last,
  /// if it saw one: then that very session must still be here.
  SessionHolderPtr open(const SessionKey& key, const std::string& observedId);
  /// Null if there is none.
  SessionHolderPtr find(const SessionKey& key);
  std::vector<SessionHolderPtr> all() const;
  /// A new session, with a copy of what `source` has set, registered and been sent.
  SessionHolderPtr clone(SessionHolder& source, const SessionKey& key);

  /// Stops the session's operations, and forgets it.
  void release(const SessionKey& key, bool allowReconnect);
  /// Stops all operations, and opens no more sessions.
  void stop();

 private:
  struct Entry {
    SessionHolderPtr holder;
    Clock::time_point lastUse;
  };

  /// Needs the lock. The caller destroys them without it.
  std::vector<SessionHolderPtr> takeIdleSessions();

  std::shared_ptr<SharedState> shared_;
  SqlConf conf_;
  std::optional<Clock::duration> idleTimeout_;
  mutable std::mutex mutex_;
  std::map<SessionKey, Entry> sessions_;
  /// The last ones that were released, which must not come back empty.
  std::deque<SessionKey> closed_;
  bool stopped_ = false;
};

}  // namespace connect
}  // namespace cerium
