#pragma once

#include <optional>
#include <span>

#include "sources/parquet/metadata.h"
#include "types/value.h"

namespace cerium::parquet {

/// Turns a leaf's PLAIN values into those of a SQL type, as a vector stores them.
class ValueConverter {
 public:
  /// Nothing unless values of the file's type can be read as `target` without loss.
  static std::optional<ValueConverter> make(const LeafColumn& leaf, const DataType& fileType,
                                            const DataType& target);

  const LeafColumn& leaf() const { return leaf_; }
  const DataType& type() const { return target_; }
  /// Whether the PLAIN bytes already are the stored values.
  bool isIdentity() const { return isIdentity_; }

  /// Throws FormatError if there are too few bytes for `count` values.
  void checkSize(size_t numBytes, Row count) const;
  /// Long strings point into `plain`, past whose end 16 bytes must be readable.
  void convert(std::span<const uint8_t> plain, Row count, void* out) const;
  /// A minimum or a maximum. Nothing if it is malformed, or might no longer be a bound.
  std::optional<Value> convertBound(std::string_view bound) const;

 private:
  ValueConverter(const LeafColumn& leaf, const DataType& fileType, DataType target, Int128 factor);

  template <class T>
  void readIntegers(std::span<const uint8_t> plain, std::span<T> out) const;
  template <class T>
  void adjustIntegers(std::span<T> values) const;

  LeafColumn leaf_;
  DataType target_;
  /// What each integer is multiplied by: for a larger scale, or a finer unit of time.
  Int128 factor_;
  bool rebasesDays_;
  bool rebasesInstants_;
  bool isIdentity_;
};

}  // namespace cerium::parquet
