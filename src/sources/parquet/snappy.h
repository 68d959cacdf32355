#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace cerium::parquet {

/// Fills `output` exactly, or throws FormatError. It may read Buffer::kPadding bytes past the end
/// of the input, and write as many past the end of the output.
void decompressSnappy(std::span<const uint8_t> input, std::span<uint8_t> output);

/// Whether the input is one literal, so that its last `size` bytes are the output. Bit-packed pages
/// often are.
bool isOneSnappyLiteral(std::span<const uint8_t> input, size_t size);

}  // namespace cerium::parquet
