#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

namespace cerium {

/// A shared pointer to an immutable tree node. The count is in the node, so any pointer to a node
/// converts to a Ptr. Two are equal if they are the same node.
template <class T>
class Ptr {
 public:
  Ptr() = default;
  Ptr(std::nullptr_t) {}
  Ptr(const T* node) : node_(node) {
    if (node_) node_->retain();
  }
  Ptr(const Ptr& other) : Ptr(other.node_) {}
  Ptr(Ptr&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  template <std::derived_from<T> U>
  Ptr(const Ptr<U>& other) : Ptr(other.get()) {}
  ~Ptr() {
    if (node_) node_->release();
  }

  Ptr& operator=(Ptr other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }

  const T* get() const { return node_; }
  const T* operator->() const { return node_; }
  const T& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }

  template <class U>
  bool operator==(const Ptr<U>& other) const {
    return node_ == other.get();
  }
  bool operator==(std::nullptr_t) const { return node_ == nullptr; }

 private:
  const T* node_ = nullptr;
};

}  // namespace cerium
