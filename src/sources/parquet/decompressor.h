#pragma once

#include <map>
#include <memory>

#include "sources/buffer_pool.h"
#include "sources/parquet/metadata.h"

namespace arrow::util {
class Codec;
}

namespace cerium::parquet {

/// Decompresses pages, on one thread.
class Decompressor {
 public:
  /// The `size` bytes that `input` stands for. They may be part of `input` itself.
  Bytes decompress(Codec codec, const Bytes& input, size_t size, BufferPool& buffers);

 private:
  std::map<Codec, std::shared_ptr<::arrow::util::Codec>> libraryCodecs_;
};

}  // namespace cerium::parquet
