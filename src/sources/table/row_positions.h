#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace cerium {

/// Some rows of one file, by their places in it, from 0.
class RowPositions {
 public:
  RowPositions();
  RowPositions(const RowPositions& other);
  RowPositions(RowPositions&& other) noexcept;
  RowPositions& operator=(RowPositions other) noexcept;
  ~RowPositions();

  /// The portable form of a 64-bit Roaring bitmap, which both formats' deletion vectors hold.
  /// Parsing gives nothing for damaged bytes.
  static std::optional<RowPositions> parse(std::string_view bytes);
  std::string serialize() const;
  /// Adds a 32-bit Roaring bitmap, whose values get `high` as their upper bits. Returns whether the
  /// bytes were sound.
  bool addBitmap(uint32_t high, std::string_view bytes);

  /// Returns whether it is new.
  bool add(uint64_t position);
  void addAll(const RowPositions& other);
  void removeAll(const RowPositions& other);

  bool contains(uint64_t position) const;
  bool intersects(const RowPositions& other) const;
  uint64_t size() const;
  bool empty() const { return size() == 0; }
  size_t byteSize() const;
  /// In rising order.
  void forEach(absl::FunctionRef<void(uint64_t)> visit) const;
  /// Both ends count.
  void forEachBetween(uint64_t first, uint64_t last, absl::FunctionRef<void(uint64_t)> visit) const;

 private:
  struct Bitmap;

  std::unique_ptr<Bitmap> bitmap_;
};

}  // namespace cerium
