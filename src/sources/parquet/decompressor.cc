#include "sources/parquet/decompressor.h"

#include <arrow/util/compression.h>

#include "sources/parquet/byte_reader.h"
#include "sources/parquet/snappy.h"

namespace cerium::parquet {
namespace {

::arrow::Compression::type libraryNameOf(Codec codec) {
  switch (codec) {
    case Codec::kGzip:
      return ::arrow::Compression::GZIP;
    case Codec::kBrotli:
      return ::arrow::Compression::BROTLI;
    case Codec::kZstd:
      return ::arrow::Compression::ZSTD;
    case Codec::kLz4Raw:
      return ::arrow::Compression::LZ4;
    case Codec::kLz4Hadoop:
      return ::arrow::Compression::LZ4_HADOOP;
    default:
      failFormat("its compression codec is not supported");
  }
}

template <class T>
T valueOf(::arrow::Result<T> result) {
  if (!result.ok()) throw FormatError(result.status().message());
  return result.MoveValueUnsafe();
}

}  // namespace

Bytes Decompressor::decompress(Codec codec, const Bytes& input, size_t size, BufferPool& buffers) {
  if (size == 0) return input.slice(0, 0);
  if (codec == Codec::kNone) return input;
  if (codec == Codec::kSnappy && isOneSnappyLiteral(input.span(), size)) {
    return input.from(input.size - size);
  }
  Bytes output = buffers.allocate(size);
  if (codec == Codec::kSnappy) {
    decompressSnappy(input.span(), {output.data, size});
    return output;
  }
  std::shared_ptr<::arrow::util::Codec>& library = libraryCodecs_[codec];
  if (!library) library = valueOf(::arrow::util::Codec::Create(libraryNameOf(codec)));
  const int64_t written = valueOf(library->Decompress(static_cast<int64_t>(input.size), input.data,
                                                      static_cast<int64_t>(size), output.data));
  checkFormat(std::cmp_equal(written, size), "a page is not of the stated size");
  return output;
}

}  // namespace cerium::parquet
