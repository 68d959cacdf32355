#include "sources/avro/avro_options.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "sources/avro/avro_errors.h"
#include "sources/hadoop_properties.h"
#include "sources/input_file.h"
#include "sources/location.h"
#include "sources/source_errors.h"

namespace cerium::avro {
namespace {

constexpr ConfEntry<std::string> kAvroCompression{"spark.sql.avro.compression.codec"};
constexpr int kMaxRecursiveFieldDepth = 15;
/// So that the path of a large file of data, given by mistake, is not read whole.
constexpr uint64_t kMaxSchemaFileSize = 64 << 20;

std::shared_ptr<const AvroSchema> givenSchema(const SourceOptions& options, const SqlConf& conf) {
  std::optional<std::string> json = options.get("avroSchema");
  std::string source = "the option avroSchema";
  if (const std::optional<std::string> url = options.get("avroSchemaUrl"); url && !json) {
    const Location location(*url, conf, options.all());
    source = location.path();
    if (!location.exists()) throw errors::pathNotFound(source);
    const InputFile file(location.asFile());
    json.emplace(std::min(file.version().size, kMaxSchemaFileSize), '\0');
    file.read(0, json->size(), json->data());
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (json->starts_with(kByteOrderMark)) json->erase(0, kByteOrderMark.size());
  }
  if (!json) return nullptr;
  try {
    return std::make_shared<AvroSchema>(*json);
  } catch (const Problem& problem) {
    throw errors::invalidAvroSchema(source, problem.what());
  }
}

ConversionOptions conversionOptionsOf(const SourceOptions& options) {
  ConversionOptions conversion;
  if (options.flag("enableStableIdentifiersForUnionType")) {
    conversion.stableMemberPrefix =
        options.get("stableIdentifierPrefixForUnionType").value_or("member_");
  }
  const std::string depth = options.get("recursiveFieldMaxDepth").value_or("-1");
  if (!absl::SimpleAtoi(depth, &conversion.recursiveFieldMaxDepth)) {
    throw errors::invalidOptionValue("recursiveFieldMaxDepth", depth);
  }
  if (conversion.recursiveFieldMaxDepth > kMaxRecursiveFieldDepth) {
    throw errors::recursionTooDeepForAvro(kMaxRecursiveFieldDepth);
  }
  return conversion;
}

/// Hadoop's property says the opposite of the option, which comes first.
bool ignoresExtensionOf(const SourceOptions& options, const SqlConf& conf) {
  const bool needsExtension =
      HadoopProperties(options, conf).flag("avro.mapred.ignore.inputs.without.extension");
  return options.flag("ignoreExtension", !needsExtension);
}

}  // namespace

AvroOptions::AvroOptions(const SourceOptions& options, const SqlConf& conf)
    : schema(givenSchema(options, conf)),
      matching{.isPositional = options.flag("positionalFieldMatching"),
               .caseSensitive = conf.get(conf::kCaseSensitive)},
      conversion(conversionOptionsOf(options)),
      ignoresExtension(ignoresExtensionOf(options, conf)),
      readRebaseMode(kReadRebaseChoice.modeIn(options, conf)),
      recordName(options.get("recordName").value_or("topLevelRecord")),
      recordNamespace(options.get("recordNamespace").value_or("")),
      compression(
          absl::AsciiStrToLower(options.get("compression").value_or(conf.get(kAvroCompression)))),
      writeRebaseMode(kWriteRebaseChoice.modeIn(options, conf)),
      sessionZone(TimeZone::of(conf.get(conf::kSessionTimeZone))) {
  if (compression == "deflate" || compression == "xz" || compression == "zstandard") {
    const std::string key = fmt::format("spark.sql.avro.{}.level", compression);
    compressionLevel = conf.get(ConfEntry<int64_t>{key});
  }
}

}  // namespace cerium::avro
