#include "sources/io/remote_file.h"

#include <gtest/gtest.h>

#include <atomic>
#include <random>

namespace cerium {
namespace {

constexpr uint64_t kMebibyte = 1 << 20;

/// One object, in which each byte follows from its place.
class PatternBucket final : public Bucket {
 public:
  static std::string bytesAt(uint64_t offset, size_t size) {
    std::string bytes(size, '\0');
    for (size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>((offset + i) % 251);
    return bytes;
  }

  void getRange(const std::string& /*url*/, const std::string& /*tag*/, uint64_t offset,
                std::span<char> out) const override {
    ++numRequests;
    bytesAt(offset, out.size()).copy(out.data(), out.size());
  }

  const std::string& endpoint() const override { std::abort(); }
  std::optional<ObjectStatus> head(const std::string&) const override { std::abort(); }
  std::optional<ObjectStart> getStart(const std::string&, std::optional<uint64_t>) const override {
    std::abort();
  }
  std::vector<FileStatus> list(const std::string&, const Listing&) const override { std::abort(); }
  void put(const std::string&, std::string_view) const override { std::abort(); }
  bool putIfAbsent(const std::string&, std::string_view) const override { std::abort(); }
  void remove(const std::string&) const override { std::abort(); }

  mutable std::atomic<int> numRequests = 0;
};

class RemoteFileTest : public testing::Test {
 protected:
  static constexpr uint64_t kSize = 40 * kMebibyte;

  bool readsRightly(uint64_t offset, size_t size) {
    std::string bytes(size, '\0');
    file.read(offset, bytes);
    return bytes == PatternBucket::bytesAt(offset, size);
  }

  std::shared_ptr<PatternBucket> bucket = std::make_shared<PatternBucket>();
  RemoteFile file{bucket, {.path = "s3://bucket/key", .size = kSize}};
};

TEST(CoalesceRanges, JoinsThoseThatOverlapOrLieClose) {
  EXPECT_EQ(coalesceRanges({{50, 5}, {0, 10}, {2, 3}, {14, 6}, {25, 5}, {40, 0}}, 4),
            (std::vector<ByteRange>{{0, 20}, {25, 5}, {50, 5}}));
}

TEST_F(RemoteFileTest, ReadsAFooterInOneRequest) {
  EXPECT_TRUE(readsRightly(kSize - 8, 8));
  EXPECT_TRUE(readsRightly(kSize - 30'008, 30'000));
  EXPECT_EQ(bucket->numRequests, 1);
}

TEST_F(RemoteFileTest, HoldsOnlyAPartOfALongRange) {
  const auto memory = std::make_shared<MemoryTracker>("a scan");
  file.prefetch({{0, kSize}}, memory);
  for (uint64_t offset = 0; offset < kSize; offset += kMebibyte) {
    ASSERT_TRUE(readsRightly(offset, kMebibyte));
  }
  EXPECT_EQ(bucket->numRequests, 10);
  EXPECT_LT(memory->peak(), kSize);
}

TEST_F(RemoteFileTest, ReadsAnythingWhateverWasAnnouncedAndTheMemoryAllows) {
  std::mt19937_64 random(7);
  for (const size_t limit : {size_t{0}, size_t{5} << 20, MemoryTracker::kUnlimited}) {
    std::vector<ByteRange> ranges(3);
    for (ByteRange& range : ranges) range = {random() % kSize, random() % (kSize / 4)};
    file.prefetch(ranges, std::make_shared<MemoryTracker>("a scan", nullptr, limit));
    for (int i = 0; i < 100; ++i) {
      const uint64_t offset = random() % kSize;
      const size_t size = std::min(kSize - offset, random() % (kMebibyte >> (random() % 12)));
      ASSERT_TRUE(readsRightly(offset, size)) << offset << " " << size;
    }
  }
}

}  // namespace
}  // namespace cerium
