#include "sources/parquet/parquet_options.h"

#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <array>
#include <utility>

#include "sources/hadoop_properties.h"
#include "sources/source_errors.h"

namespace cerium::parquet {
namespace {

constexpr ConfEntry<bool> kMergeSchema{"spark.sql.parquet.mergeSchema"};
constexpr ConfEntry<bool> kBinaryAsString{"spark.sql.parquet.binaryAsString"};
constexpr ConfEntry<bool> kInt96AsTimestamp{"spark.sql.parquet.int96AsTimestamp"};
constexpr ConfEntry<bool> kInt96Conversion{"spark.sql.parquet.int96TimestampConversion"};
constexpr ConfEntry<bool> kInferTimestampNtz{"spark.sql.parquet.inferTimestampNTZ.enabled"};
constexpr ConfEntry<bool> kNanosAsLong{"spark.sql.legacy.parquet.nanosAsLong"};
constexpr ConfEntry<bool> kRespectUnknownType{
    "spark.sql.parquet.reader.respectUnknownTypeAnnotation.enabled"};
constexpr ConfEntry<bool> kWriteFieldIds{"spark.sql.parquet.fieldId.write.enabled"};
constexpr ConfEntry<bool> kReadFieldIds{"spark.sql.parquet.fieldId.read.enabled"};
constexpr ConfEntry<bool> kIgnoreMissingIds{"spark.sql.parquet.fieldId.read.ignoreMissing"};
constexpr ConfEntry<bool> kWriteLegacyFormat{"spark.sql.parquet.writeLegacyFormat"};
constexpr ConfEntry<bool> kAnnotateVariants{
    "spark.sql.parquet.variant.annotateLogicalType.enabled"};
constexpr ConfEntry<std::string> kOutputTimestampType{"spark.sql.parquet.outputTimestampType"};

constexpr RebaseChoice kDatetimeRebaseInWrite{"Parquet",
                                              "spark.sql.parquet.datetimeRebaseModeInWrite"};
constexpr RebaseChoice kInt96RebaseInWrite{"Parquet INT96",
                                           "spark.sql.parquet.int96RebaseModeInWrite"};

struct WriteCodec {
  std::string_view name;
  std::string_view extension;
  Codec codec;
};

const WriteCodec& findWriteCodec(std::string_view name) {
  static constexpr auto kCodecs =
      std::to_array<WriteCodec>({{"none", "", Codec::kNone},
                                 {"uncompressed", "", Codec::kNone},
                                 {"snappy", ".snappy", Codec::kSnappy},
                                 {"gzip", ".gz", Codec::kGzip},
                                 {"brotli", ".br", Codec::kBrotli},
                                 {"lz4", ".lz4hadoop", Codec::kLz4Hadoop},
                                 {"lz4_raw", ".lz4raw", Codec::kLz4Raw},
                                 {"zstd", ".zstd", Codec::kZstd}});
  for (const WriteCodec& codec : kCodecs) {
    if (absl::EqualsIgnoreCase(codec.name, name)) return codec;
  }
  throw errors::codecNotAvailable(
      name, absl::StrJoin(kCodecs, ", ",
                          [](std::string* out, const WriteCodec& codec) { *out += codec.name; }));
}

PageOptions pageOptionsOf(const HadoopProperties& properties, Codec codec) {
  PageOptions pages{.codec = codec};
  if (codec == Codec::kZstd) {
    constexpr int kDefaultLevel = 3;
    constexpr int kMaxLevel = 22;
    pages.compressionLevel = properties.integer("parquet.compression.codec.zstd.level",
                                                kDefaultLevel, INT16_MIN, kMaxLevel);
  }
  // Hadoop's level. The library's own is the highest, which is several times as slow.
  constexpr int kGzipLevel = 6;
  if (codec == Codec::kGzip) pages.compressionLevel = kGzipLevel;
  pages.maxBytes = properties.integer("parquet.page.size", pages.maxBytes, 1, INT32_MAX);
  pages.maxRows = properties.integer("parquet.page.row.count.limit", pages.maxRows, 1, INT32_MAX);
  pages.maxDictionaryBytes = properties.flag("parquet.enable.dictionary", true)
                                 ? properties.integer("parquet.dictionary.page.size",
                                                      pages.maxDictionaryBytes, 1, INT32_MAX)
                                 : 0;
  pages.hasChecksums = properties.flag("parquet.page.write-checksum.enabled", true);
  return pages;
}

TimestampLayout timestampLayoutOf(const SqlConf& conf) {
  const std::string name = conf.get(kOutputTimestampType);
  if (name == "INT96") return TimestampLayout::kInt96;
  return name == "TIMESTAMP_MILLIS" ? TimestampLayout::kMillis : TimestampLayout::kMicros;
}

}  // namespace

ReadOptions ReadOptions::of(const SourceOptions& options, const SqlConf& conf) {
  return {.caseSensitive = conf.get(conf::kCaseSensitive),
          .datetimeRebaseMode = kDatetimeRebaseInRead.modeIn(options, conf),
          .int96RebaseMode = kInt96RebaseInRead.modeIn(options, conf),
          .int96TimeZone = conf.get(kInt96Conversion)
                               ? std::optional(conf.get(conf::kSessionTimeZone))
                               : std::nullopt,
          .verifiesChecksums =
              HadoopProperties(options, conf).flag("parquet.page.verify-checksum.enabled", false),
          .matchesFieldIds = conf.get(kReadFieldIds),
          .ignoresMissingIds = conf.get(kIgnoreMissingIds)};
}

std::string ReadOptions::key() const {
  return fmt::format("{} {} {} {} {}", caseSensitive, ignoresMissingIds,
                     std::to_underlying(datetimeRebaseMode), std::to_underlying(int96RebaseMode),
                     int96TimeZone.value_or(""));
}

InferenceOptions InferenceOptions::of(const SourceOptions& options, const SqlConf& conf) {
  return {.mergesSchemas = options.flag("mergeSchema", conf.get(kMergeSchema)),
          .hasTimeType = conf.get(conf::kTimeTypeEnabled),
          .binaryAsString = conf.get(kBinaryAsString),
          .int96AsTimestamp = conf.get(kInt96AsTimestamp),
          .infersTimestampNtz = conf.get(kInferTimestampNtz),
          .nanosAsLong = conf.get(kNanosAsLong),
          .unknownAsVoid = conf.get(kRespectUnknownType)};
}

WriteOptions WriteOptions::of(const SourceOptions& options, const SqlConf& conf) {
  const HadoopProperties properties(options, conf);
  for (const char* key : {"parquet.encryption.footer.key", "parquet.encryption.column.keys",
                          "parquet.encryption.uniform.key"}) {
    if (properties.get(key)) throw errors::notImplemented("encrypted Parquet files");
  }
  const WriteCodec& codec =
      findWriteCodec(options.get("compression")
                         .or_else([&] { return options.get("parquet.compression"); })
                         .value_or(conf.get(conf::kParquetCompression)));
  const std::string timeZone = conf.get(conf::kSessionTimeZone);
  const auto rebaseSpec = [&](const RebaseChoice& choice) {
    return RebaseSpec{choice.modeIn(options, conf), choice, TimeZone::of(timeZone)};
  };
  const auto limit = [&](std::string_view name) -> size_t {
    return properties.integer(name, INT64_MAX, 1);
  };
  return {.pages = pageOptionsOf(properties, codec.codec),
          .codecExtension = std::string(codec.extension),
          .maxRowGroupBytes = limit("parquet.block.size"),
          .maxRowGroupRows = limit("parquet.block.row.count.limit"),
          .timestamps = timestampLayoutOf(conf),
          .isLegacyFormat = conf.get(kWriteLegacyFormat),
          .annotatesVariants = conf.get(kAnnotateVariants),
          .writesFieldIds = conf.get(kWriteFieldIds),
          .datetimeRebase = rebaseSpec(kDatetimeRebaseInWrite),
          .int96Rebase = rebaseSpec(kInt96RebaseInWrite),
          .timeZone = timeZone};
}

}  // namespace cerium::parquet
