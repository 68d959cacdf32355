#include <gtest/gtest.h>

#include "vector/keys.h"
#include "vector/random_vectors.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

constexpr Row kSize = 21;

/// Checks a property for every type, with many seeds.
template <class Property>
void forAllTypes(Property property) {
  for (const DataType& type : RandomVectors::types()) {
    for (int seed = 0; seed < 40 && !testing::Test::HasFailure(); ++seed) {
      SCOPED_TRACE(type.sql() + ", seed " + std::to_string(seed));
      RandomVectors random(seed);
      property(type, random);
    }
  }
}

std::vector<Value> valuesAt(const Vector& vector, std::span<const Row> rows) {
  std::vector<Value> values;
  for (const Row row : rows) values.push_back(vector.valueAt(row));
  return values;
}

std::vector<Value> valuesOf(const Vector& vector, Row count, Row offset = 0) {
  std::vector<Row> rows(count);
  std::ranges::iota(rows, offset);
  return valuesAt(vector, rows);
}

TEST(Vector, HoldsTheValuesThatItWasMadeOf) {
  forAllTypes([](const DataType& type, RandomVectors& random) {
    const std::vector values{random.value(type), random.value(type), random.value(type)};
    EXPECT_EQ(valuesOf(*Vector::fromValues(type, values), 3), values);
    EXPECT_EQ(valuesOf(*Vector::makeConstant(values[0], 3), 3), std::vector(3, values[0]));
  });
}

TEST(Copy, GatheredRowsOutliveTheirSource) {
  forAllTypes([](const DataType& type, RandomVectors& random) {
    VectorPtr source = random.vector(type, kSize);
    const std::vector<Row> rows = random.rows(random.below(2 * kSize), kSize);
    const std::vector<Value> expected = valuesAt(*source, rows);
    EXPECT_EQ(valuesOf(*slice(source, 3, 5), 5), valuesOf(*source, 5, 3));
    source = gather(source, rows);
    const VectorPtr reusesFreedMemory = random.vector(type, kSize);
    EXPECT_EQ(valuesOf(*source, rows.size()), expected);
  });
}

TEST(Copy, FlatteningKeepsTheSelectedRows) {
  forAllTypes([](const DataType& type, RandomVectors& random) {
    const VectorPtr source = random.vector(type, kSize);
    const std::vector<Row> rows = random.subset(kSize);
    const VectorPtr normal = normalize(source, {rows, kSize});
    EXPECT_EQ(normal->storage(), type.storage());
    for (const VectorPtr& flat : {flatten(source, {rows, kSize}), normal}) {
      EXPECT_FALSE(flat->isDictionary());
      EXPECT_EQ(valuesAt(*flat, rows), valuesAt(*source, rows));
    }
  });
}

TEST(Copy, InterleavingLeavesUnclaimedRowsNull) {
  forAllTypes([](const DataType& type, RandomVectors& random) {
    const std::array sources{random.vector(type, kSize), random.vector(type, kSize)};
    const Row numOwners = 2 + random.below(2);
    std::array<std::vector<Row>, 3> rows;
    std::vector<Value> expected;
    for (Row row = 0; row < kSize; ++row) {
      const Row owner = random.below(numOwners);
      rows[owner].push_back(row);
      expected.push_back(owner < 2 ? sources[owner]->valueAt(row) : Value::null(type));
    }
    const std::array<VectorPart, 2> parts{
        {{sources[0], {rows[0], kSize}}, {sources[1], {rows[1], kSize}}}};
    EXPECT_EQ(valuesOf(*interleave(type, parts, kSize), kSize), expected);
  });
}

TEST(VectorBuilder, OwnsAndAccountsForWhatItCollects) {
  forAllTypes([](const DataType& type, RandomVectors& random) {
    const auto tracker = std::make_shared<MemoryTracker>("test");
    VectorBuilder builder(type, tracker);
    std::vector<Value> expected;
    const auto expect = [&](const std::vector<Value>& values) {
      expected.insert(expected.end(), values.begin(), values.end());
    };
    for (int step = 0; step < 3; ++step) {
      const VectorPtr source = random.vector(type, kSize);
      const std::vector<Row> rows = random.rows(random.below(kSize), kSize);
      builder.append(*source, rows);
      expect(valuesAt(*source, rows));
      builder.append(*source, 2, 4);
      expect(valuesOf(*source, 4, 2));
      builder.appendNulls(step);
      expect(std::vector(step, Value::null(type)));
    }
    VectorPtr result = builder.finish();
    EXPECT_EQ(valuesOf(*result, result->size()), expected);
    EXPECT_GE(tracker->used(), result->size() * widthOf(type.storage()));
    result = nullptr;
    EXPECT_EQ(tracker->used(), 0);
  });
}

TEST(Keys, HashingMatchingAndOrderingAgreeInAllEncodings) {
  forAllTypes([](const DataType& type, RandomVectors& random) {
    const VectorPtr left = random.vector(type, kSize);
    const VectorPtr right = random.vector(type, kSize);
    std::array<uint64_t, kSize> leftHashes{};
    std::array<uint64_t, kSize> rightHashes{};
    hashKeys({&left, 1}, kSize, leftHashes.data());
    hashKeys({&right, 1}, kSize, rightHashes.data());
    const std::vector<Row> leftRows = random.rows(50, kSize);
    const std::vector<Row> rightRows = random.rows(50, kSize);
    std::vector<uint8_t> equal(leftRows.size(), 1);
    matchKeys(*left, leftRows, *right, rightRows, equal.data());
    for (size_t i = 0; i < equal.size(); ++i) {
      const std::weak_ordering order = compareKeys(*left, leftRows[i], *right, rightRows[i]);
      EXPECT_EQ(equal[i] != 0, order == 0);
      if (order == 0) EXPECT_EQ(leftHashes[leftRows[i]], rightHashes[rightRows[i]]);
      if (type.isOrderable()) {
        EXPECT_TRUE(order == compare(left->valueAt(leftRows[i]), right->valueAt(rightRows[i])));
      }
    }
  });
}

}  // namespace
}  // namespace cerium
