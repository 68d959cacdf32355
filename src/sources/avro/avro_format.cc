#include "sources/avro/avro_format.h"

#include "sources/avro/avro_errors.h"
#include "sources/avro/avro_reader.h"
#include "sources/avro/avro_writer.h"
#include "sources/avro/container.h"
#include "sources/schema_merging.h"
#include "sources/stored_types.h"

namespace cerium::avro {
namespace {

class AvroFormat final : public SplitFileFormat {
 public:
  AvroFormat(const SourceOptions& options, const SqlConf& conf) : options_(options, conf) {}

  std::string name() const override { return "avro"; }

  bool readsLike(const FileFormat& other) const override {
    const auto readingOf = [](const AvroOptions& options) {
      return std::tuple(options.schema ? options.schema->json() : "", options.matching,
                        options.ignoresExtension, options.readRebaseMode);
    };
    const auto* that = dynamic_cast<const AvroFormat*>(&other);
    return that != nullptr && readingOf(options_) == readingOf(that->options_);
  }

  bool recognizes(const DataFile& file) const override {
    return file.path.ends_with(".avro") || startsWithMagic(file, kMagic);
  }

  std::optional<Schema> inferSchema(std::span<const DataFile> files,
                                    const InferenceContext& context) const override {
    if (options_.schema) return columnsOf(*options_.schema, "the option avroSchema");
    const SchemaChoice choice{
        .caseSensitive = options_.matching.caseSensitive,
        .remedy = "State a schema with all the columns, or set the option avroSchema to one."};
    return schemaOfFiles(files, choice, context,
                         [&](const DataFile& data) -> std::optional<Schema> {
                           if (!options_.reads(data.path)) return std::nullopt;
                           const ContainerReader file(data, nullptr);
                           if (file.size() == 0) return std::nullopt;
                           return columnsOf(file.schema(), data.path);
                         });
  }

  void checkReadSchema(const Schema& dataSchema) const override {
    checkStoredTypes("Avro", dataSchema, /*hasNullType=*/true);
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return makeReaderFactory(std::move(request), options_);
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    return makeWriterFactory(dataSchema, options_);
  }

 private:
  Schema columnsOf(const AvroSchema& schema, std::string_view source) const {
    try {
      return toSqlSchema(schema.root(), options_.conversion);
    } catch (const Problem& problem) {
      throw errors::invalidAvroSchema(source, problem.what());
    }
  }

  AvroOptions options_;
};

}  // namespace

FileFormatPtr makeFormat(const SourceOptions& options, const SqlConf& conf) {
  return std::make_shared<AvroFormat>(options, conf);
}

}  // namespace cerium::avro
