#pragma once

// What a source's options and the session's settings say about Parquet. An option comes first.

#include <optional>
#include <string>

#include "base/sql_conf.h"
#include "sources/parquet/codec.h"
#include "sources/rebase.h"
#include "sources/source_options.h"

namespace cerium::parquet {

struct ReadOptions {
  static ReadOptions of(const SourceOptions& options, const SqlConf& conf);

  bool caseSensitive = false;
  /// For files that Spark did not write.
  RebaseMode datetimeRebaseMode = RebaseMode::kCorrected;
  RebaseMode int96RebaseMode = RebaseMode::kCorrected;
  /// If set, an INT96 that Impala may have written is a reading of this zone's clocks.
  std::optional<std::string> int96TimeZone;
  bool verifiesChecksums = false;
  /// Whether a field is found by the id that its metadata gives it.
  bool matchesFieldIds = false;
  /// Whether a field that only an id finds is NULL in a file with no ids, rather than an error.
  bool ignoresMissingIds = false;

  bool operator==(const ReadOptions&) const = default;
  /// Differs between any two that may give different values.
  std::string key() const;
};

struct InferenceOptions {
  static InferenceOptions of(const SourceOptions& options, const SqlConf& conf);

  bool mergesSchemas = false;
  bool hasTimeType = false;
  // These have no say about a file that holds Spark's own schema.
  bool binaryAsString = false;
  bool int96AsTimestamp = true;
  bool infersTimestampNtz = true;
  bool nanosAsLong = false;
  bool unknownAsVoid = false;
};

struct PageOptions {
  Codec codec = Codec::kSnappy;
  std::optional<int> compressionLevel;
  /// Before compression.
  size_t maxBytes = 1 << 20;
  size_t maxRows = 20'000;
  /// Zero for no dictionary.
  size_t maxDictionaryBytes = 1 << 20;
  bool hasChecksums = true;
};

enum class TimestampLayout : uint8_t { kMicros, kMillis, kInt96 };

struct WriteOptions {
  /// Raises for a codec that cannot be written.
  static WriteOptions of(const SourceOptions& options, const SqlConf& conf);

  PageOptions pages;
  /// `.snappy`
  std::string codecExtension;
  /// Of the rows in memory.
  size_t maxRowGroupBytes = SIZE_MAX;
  size_t maxRowGroupRows = SIZE_MAX;
  TimestampLayout timestamps = TimestampLayout::kMicros;
  /// Lists, maps and decimals as Spark 1.4 and Hive lay them out.
  bool isLegacyFormat = false;
  bool annotatesVariants = true;
  /// Whether a field has the id that its metadata gives it.
  bool writesFieldIds = true;
  /// Whether the footer holds the schema as Spark spells it too.
  bool notesSparkSchema = true;
  RebaseSpec datetimeRebase;
  RebaseSpec int96Rebase;
  /// The session's.
  std::string timeZone;
};

inline constexpr RebaseChoice kDatetimeRebaseInRead{
    "Parquet", "spark.sql.parquet.datetimeRebaseModeInRead", "datetimeRebaseMode"};
inline constexpr RebaseChoice kInt96RebaseInRead{
    "Parquet INT96", "spark.sql.parquet.int96RebaseModeInRead", "int96RebaseMode"};

}  // namespace cerium::parquet
