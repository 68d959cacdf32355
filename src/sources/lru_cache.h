#pragma once

#include <absl/container/flat_hash_map.h>

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace cerium {

/// Keeps the values that were used last, up to a total weight. Any thread may use it.
template <class T>
class LruCache {
 public:
  explicit LruCache(size_t capacity) : capacity_(capacity) {}

  std::shared_ptr<T> find(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  /// Replaces the value that the key has, if any.
  void insert(std::string key, std::shared_ptr<T> value, size_t weight) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = index_.find(key); known != index_.end()) {
      const auto entry = known->second;
      weight_ -= entry->weight;
      index_.erase(known);
      entries_.erase(entry);
    }
    entries_.push_front({std::move(key), std::move(value), weight});
    index_.emplace(entries_.front().key, entries_.begin());
    for (weight_ += weight; weight_ > capacity_; entries_.pop_back()) {
      weight_ -= entries_.back().weight;
      index_.erase(entries_.back().key);
    }
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<T> value;
    size_t weight;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;
  absl::flat_hash_map<std::string_view, typename std::list<Entry>::iterator> index_;
  size_t capacity_;
  size_t weight_ = 0;
};

}  // namespace cerium
