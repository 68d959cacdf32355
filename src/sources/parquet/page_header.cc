#include "sources/parquet/page_header.h"

#include "sources/parquet/thrift_reader.h"

namespace cerium::parquet {
namespace {

// The numbers are the ids of the fields in parquet.thrift.

/// A dictionary's header starts with the same two fields, and its third is a flag.
void readDataHeader(ThriftReader& thrift, PageHeader& header, bool hasLevels) {
  thrift.readStruct([&](int field) {
    if (field == 1) header.numValues = thrift.readCount();
    if (field == 2) header.encoding = Encoding{thrift.readCount()};
    if (field == 3 && hasLevels) header.definitionEncoding = Encoding{thrift.readCount()};
    if (field == 4 && hasLevels) header.repetitionEncoding = Encoding{thrift.readCount()};
  });
}

void readDataHeaderV2(ThriftReader& thrift, PageHeader& header) {
  thrift.readStruct([&](int field) {
    if (field == 1) header.numValues = thrift.readCount();
    if (field == 4) header.encoding = Encoding{thrift.readCount()};
    if (field == 5) header.definitionSize = thrift.readCount();
    if (field == 6) header.repetitionSize = thrift.readCount();
    if (field == 7) header.isCompressed = thrift.readBoolean();
  });
}

}  // namespace

PageHeader parsePageHeader(std::span<const uint8_t> bytes) {
  PageHeader header;
  ThriftReader thrift(bytes);
  bool hasType = false;
  thrift.readStruct([&](int field) {
    hasType |= field == 1;
    if (field == 1) header.type = PageType{thrift.readCount()};
    if (field == 2) header.uncompressedSize = thrift.readCount();
    if (field == 3) header.compressedSize = thrift.readCount();
    if (field == 5 || field == 7) readDataHeader(thrift, header, field == 5);
    if (field == 8) readDataHeaderV2(thrift, header);
  });
  checkFormat(hasType, "a page has no header");
  header.headerSize = static_cast<uint32_t>(bytes.size() - thrift.remaining());
  return header;
}

}  // namespace cerium::parquet
