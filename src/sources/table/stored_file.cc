#include "sources/table/stored_file.h"

#include <absl/strings/numbers.h>

#include "sources/avro/avro_errors.h"
#include "sources/avro/avro_reader.h"
#include "sources/avro/container.h"
#include "sources/orc/orc_file.h"
#include "sources/orc/orc_reader.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

using parquet::FileField;

std::vector<FileField> withOrcIds(const Schema& columns, const orc::OrcType& parent) {
  const std::string attribute = "iceberg.id";
  std::vector<FileField> fields;
  for (const StructField& column : columns) {
    const orc::OrcType& stored = *parent.getSubtype(fields.size());
    fields.push_back({.name = column.name,
                      .type = column.type,
                      .children = withOrcIds(column.type.fields(), stored)});
    int32_t id = 0;
    if (stored.hasAttributeKey(attribute) &&
        absl::SimpleAtoi(stored.getAttributeValue(attribute), &id)) {
      fields.back().id = id;
    }
  }
  return fields;
}

class StoredOrc final : public StoredFile {
 public:
  explicit StoredOrc(const DataFile& file)
      : StoredFile(fieldsOf(file)),
        options_(HadoopProperties(SourceOptions({}), SqlConf()), SqlConf()) {
    options_.caseSensitive = true;
    options_.keepsStoredTimes = true;
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return orc::makeReaderFactory(std::move(request), options_);
  }

 private:
  static std::vector<FileField> fieldsOf(const DataFile& data) {
    const orc::OrcFile file(data, orc::OrcFile::Purpose::kRows);
    if (!file.hasColumns()) throw errors::failedReadFile(data.path, "it is empty");
    return withOrcIds(file.schema(), file.reader().getType());
  }

  orc::ReadOptions options_;
};

std::vector<FileField> withAvroIds(const Schema& columns, const avro::AvroType* parent) {
  if (parent != nullptr && parent->is(avro::Kind::kUnion)) {
    const std::vector<const avro::AvroType*> branches = parent->valueBranches();
    parent = branches.size() == 1 ? branches.front() : nullptr;
  }
  std::vector<FileField> fields;
  for (const StructField& column : columns) {
    FileField field{.name = column.name, .type = column.type};
    const avro::AvroType* stored = parent ? parent->items : nullptr;
    if (parent != nullptr && parent->is(avro::Kind::kRecord)) {
      field.id = parent->fields[fields.size()].fieldId;
      stored = parent->fields[fields.size()].type;
    }
    field.children = withAvroIds(column.type.fields(), stored);
    fields.push_back(std::move(field));
  }
  return fields;
}

class StoredAvro final : public StoredFile {
 public:
  explicit StoredAvro(const DataFile& file)
      : StoredFile(fieldsOf(file)), options_(SourceOptions({}), SqlConf()) {
    options_.matching.caseSensitive = true;
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return avro::makeReaderFactory(std::move(request), options_);
  }

 private:
  static std::vector<FileField> fieldsOf(const DataFile& data) try {
    const avro::ContainerReader file(data, nullptr);
    if (file.size() == 0) throw errors::failedReadFile(data.path, "it is empty");
    const avro::AvroType& root = file.schema().root();
    return withAvroIds(avro::toSqlSchema(root, {}), &root);
  } catch (const avro::Problem& problem) {
    throw errors::failedReadFile(data.path, problem.what());
  }

  avro::AvroOptions options_;
};

}  // namespace

std::unique_ptr<StoredFile> StoredFile::open(const DataFile& file, std::string_view format) {
  if (format == "orc") return std::make_unique<StoredOrc>(file);
  if (format == "avro") return std::make_unique<StoredAvro>(file);
  throw errors::notImplemented(fmt::format("a table's data files in the format {}", format));
}

}  // namespace cerium
