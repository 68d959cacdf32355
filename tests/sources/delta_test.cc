#include <gtest/gtest.h>

#include <random>

#include "sources/delta/action_json.h"
#include "sources/delta/action_rows.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/statistics.h"
#include "sources/delta/z85.h"
#include "vector/vector_builder.h"

namespace cerium::delta {
namespace {

constexpr std::string_view kCommit =
    R"({"add":{"path":"a%20b","partitionValues":{"p":null,"q":"\"é"},"size":5,)"
    R"("modificationTime":6,"dataChange":true,"stats":"{}","tags":{},"deletionVector":)"
    R"({"storageType":"u","pathOrInlineDv":"x","offset":1,"sizeInBytes":2,"cardinality":3}}})"
    "\n"
    R"({"remove":{"path":"c","dataChange":false}})"
    "\n"
    R"({"metaData":{"id":"i","format":{"provider":"parquet","options":{}},"schemaString":"",)"
    R"("partitionColumns":["p","q"],"configuration":{"k":"v"}}})"
    "\n"
    R"({"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":[]}})"
    "\n"
    R"({"txn":{"appId":"a","version":9223372036854775807}})"
    "\n";

std::string randomBytes(std::mt19937& random) {
  std::string bytes(random() % 40, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

TEST(DeltaActions, SurviveJson) { EXPECT_EQ(formatActions(parseActions(kCommit, "f")), kCommit); }

TEST(DeltaActions, SurviveACheckpointsRows) {
  const Actions actions = parseActions(kCommit, "f");
  Batch rows{.numRows = static_cast<Row>(actions.size())};
  for (const StructField& column : checkpointSchema()) {
    VectorBuilder builder(column.type);
    for (const Action& action : actions) {
      const bool isOwn = action.index() == rows.columns.size();
      builder.appendValue(isOwn ? toColumnValue(action) : Value::null(column.type));
    }
    rows.columns.push_back(builder.finish());
  }
  Actions read;
  readActionRows(rows, read);
  EXPECT_EQ(formatActions(read), kCommit);
}

TEST(DeltaActions, AreRefusedIfCutWithinALine) {
  for (size_t size = 0; size < kCommit.size(); ++size) {
    if (kCommit[size] == '\n' || (size > 0 && kCommit[size - 1] == '\n')) continue;
    EXPECT_THROW(parseActions(kCommit.substr(0, size), "f"), Error) << size;
  }
}

TEST(DeltaPaths, SurviveEscaping) {
  std::mt19937 random(1);
  for (int i = 0; i < 1000; ++i) {
    const std::string path = "a" + randomBytes(random);
    EXPECT_EQ(resolveUri("/t", encodeUri(path)), "/t/" + path);
  }
  EXPECT_EQ(resolveUri("/t", "s3://b/a%20b%"), "s3://b/a b%");
  EXPECT_EQ(resolveUri("/t", "p=c:/f"), "/t/p=c:/f");
}

TEST(Z85, MatchesItsSpecification) {
  EXPECT_EQ(encodeZ85("\x86\x4F\xD2\x6F\xB5\x59\xF7\x5B"), "HelloWorld");
  EXPECT_EQ(decodeZ85("#####"), std::nullopt);
  EXPECT_EQ(decodeZ85("Hell"), std::nullopt);
  std::mt19937 random(2);
  for (int i = 0; i < 1000; ++i) {
    const std::string bytes = randomBytes(random);
    EXPECT_TRUE(decodeZ85(encodeZ85(bytes)).value().starts_with(bytes));
  }
}

TEST(DeltaStatistics, KeepEveryDigit) {
  constexpr std::string_view kStats =
      R"({"numRecords":2,"minValues":{"n":-1234567890123456789012345678.0123456789,)"
      R"("f":"-Infinity","t":"1969-12-31T23:59:59.999Z"},"tightBounds":)";
  const DataType schema =
      statsSchemaFor({{"n", DataType::decimal(38, 10)}, {"f", kFloatType}, {"t", kTimestampType}});
  const std::string tight = std::string(kStats) + "true}";
  EXPECT_EQ(formatStats(parseStats(tight, schema)), tight);
  EXPECT_EQ(withWideBounds(tight), std::string(kStats) + "false}");
}

}  // namespace
}  // namespace cerium::delta
