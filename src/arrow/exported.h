#pragma once

#include <memory>
#include <vector>

namespace cerium {

/// What an exported ArrowSchema or ArrowArray points into: its children, and a `Content` for the
/// rest.
template <class Struct, class Content>
class Exported {
 public:
  explicit Exported(size_t numChildren) : children_(numChildren) {
    pointers_.reserve(numChildren);
    for (Struct& child : children_) pointers_.push_back(&child);
  }
  Exported(const Exported&) = delete;
  Exported& operator=(const Exported&) = delete;
  ~Exported() {
    // A consumer may have moved a child out, which clears its callback.
    for (Struct& child : children_) {
      if (child.release != nullptr) child.release(&child);
    }
  }

  Content& content() { return content_; }
  Struct& child(size_t index) { return children_[index]; }

  /// Makes `out` the owner of `exported`, and the parent of its children.
  static void handOver(std::unique_ptr<Exported> exported, Struct& out) {
    out.n_children = std::ssize(exported->pointers_);
    out.children = exported->pointers_.data();
    out.private_data = exported.release();
    out.release = [](Struct* released) {
      delete static_cast<Exported*>(released->private_data);
      released->release = nullptr;
    };
  }

 private:
  Content content_;
  std::vector<Struct> children_;
  std::vector<Struct*> pointers_;
};

}  // namespace cerium
