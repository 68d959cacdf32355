#include "sources/iceberg/metadata_tables/metadata_table.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "base/hash.h"
#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/predicates.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/metadata_tables/metadata_rows.h"
#include "vector/copy.h"

namespace cerium::iceberg {
namespace {

struct MetadataTableType {
  std::string_view name;
  /// Null for one that Cerium lacks.
  MetadataRows (*rowsOf)(const IcebergTable&) = nullptr;
};

constexpr auto kMetadataTableTypes = std::to_array<MetadataTableType>({
    {"snapshots", snapshotsTable},
    {"history", historyTable},
    {"refs", refsTable},
    {"metadata_log_entries", metadataLogEntriesTable},
    {"manifests", manifestsTable},
    {"files", filesTable},
    {"data_files", dataFilesTable},
    {"delete_files", deleteFilesTable},
    {"partitions", partitionsTable},
    {"entries"},
    {"all_entries"},
    {"all_manifests"},
    {"all_files"},
    {"all_data_files"},
    {"all_delete_files"},
    {"position_deletes"},
    {"changes"},
});

const MetadataTableType* findMetadataTableType(std::string_view name) {
  const auto* found = std::ranges::find_if(kMetadataTableTypes, [&](const MetadataTableType& type) {
    return absl::EqualsIgnoreCase(type.name, name);
  });
  return found == kMetadataTableTypes.end() ? nullptr : found;
}

/// A morsel is one batch. Only the columns that are read are computed.
class MetadataScan final : public Scan {
 public:
  MetadataScan(IcebergTablePtr base, const MetadataRows& rows, const ScanRequest& request)
      : base_(std::move(base)),
        cells_(rows.load()),
        condition_(conjunction(request.filters)),
        input_(request.output),
        numOutputs_(input_.size()) {
    if (condition_) input_.append_range(condition_->references().toVector());
    for (const AttributePtr& column : input_) {
      places_.push_back(std::ranges::find(rows.schema, column->name, &StructField::name) -
                        rows.schema.begin());
    }
  }

  size_t numMorsels() const override { return (cells_.numRows + kVectorSize - 1) / kVectorSize; }
  std::unique_ptr<MorselReader> newReader() override { return std::make_unique<Reader>(*this); }

 private:
  class Reader final : public MorselReader {
   public:
    explicit Reader(const MetadataScan& scan) : scan_(scan) {}

    void open(size_t morsel) override { rows_ = scan_.read(morsel * kVectorSize); }
    std::optional<Batch> next() override {
      return rows_.numRows == 0 ? std::nullopt : std::optional(std::exchange(rows_, {}));
    }

   private:
    const MetadataScan& scan_;
    Batch rows_;
  };

  Batch read(size_t firstRow) const {
    Batch batch{.numRows =
                    static_cast<Row>(std::min<size_t>(kVectorSize, cells_.numRows - firstRow))};
    for (size_t i = 0; i < input_.size(); ++i) {
      std::vector<Value> values;
      for (Row row = 0; row < batch.numRows; ++row)
        values.push_back(cells_.at(firstRow + row, places_[i]));
      batch.columns.push_back(Vector::fromValues(input_[i]->type, values));
    }
    if (!condition_) return batch;
    RowFilter filter(condition_, input_);
    const Selection passed = filter.select(batch, Selection::all(batch.numRows));
    batch.columns.resize(numOutputs_);
    return passed.isAll() ? batch : gather(batch, passed.rows());
  }

  /// The cells refer to it.
  IcebergTablePtr base_;
  MetadataRows::Cells cells_;
  ExprPtr condition_;
  /// The output, and then what the condition reads.
  Attributes input_;
  size_t numOutputs_;
  std::vector<size_t> places_;
};

class MetadataTable final : public Table {
 public:
  MetadataTable(IcebergTablePtr base, const MetadataTableType& type)
      : base_(std::move(base)), type_(type), rows_(type.rowsOf(*base_)) {}

  std::string formatName() const override { return base_->formatName(); }
  std::string name() const override { return fmt::format("{}.{}", base_->name(), type_.name); }
  std::string location() const override { return base_->location(); }
  const cerium::Schema& schema() const override { return rows_.schema; }
  bool supportsNestedPruning() const override { return false; }

  CatalogColumns columns() const override {
    CatalogColumns columns;
    for (const StructField& field : schema()) {
      columns.push_back({field.name, DeclaredType::of(field.type), field.nullable});
    }
    return columns;
  }

  Properties properties() const override {
    return {{"current-snapshot-id", base_->properties().at("current-snapshot-id")},
            {"format", "iceberg/parquet"}};
  }

  std::unique_ptr<Scan> newScan(ScanRequest request) const override {
    return std::make_unique<MetadataScan>(base_, rows_, request);
  }

  std::optional<double> rowCount() const override { return std::nullopt; }
  /// A guess: metadata is small beside data.
  double sizeInBytes() const override { return 1 << 20; }
  ColumnStat columnStat(size_t /*column*/) const override { return {}; }
  VectorPtr sample(size_t /*column*/) const override { return nullptr; }

  TablePtr latest(const TableContext& context) const override {
    return std::make_shared<MetadataTable>(
        std::static_pointer_cast<const IcebergTable>(base_->latest(context)), type_);
  }

  bool operator==(const Table& other) const override {
    return hasSameSource(other) &&
           base_->operator==(*static_cast<const MetadataTable&>(other).base_);
  }
  uint64_t hash() const override { return combineHashes(base_->hash(), hashBytes(type_.name)); }
  bool hasSameSource(const Table& other) const override {
    const auto* table = dynamic_cast<const MetadataTable*>(&other);
    return table != nullptr && &type_ == &table->type_ && base_->hasSameSource(*table->base_);
  }

 private:
  IcebergTablePtr base_;
  const MetadataTableType& type_;
  MetadataRows rows_;
};

}  // namespace

TablePtr makeMetadataTable(IcebergTablePtr base, std::string_view name) {
  const MetadataTableType* type = findMetadataTableType(name);
  if (type == nullptr) return nullptr;
  if (type->rowsOf == nullptr) {
    throw errors::unsupportedIcebergFeature(fmt::format("the metadata table `{}`", type->name));
  }
  if (base->selector().startSnapshotId) {
    throw errors::invalidSnapshotSelection("A metadata table cannot be read incrementally.");
  }
  return std::make_shared<MetadataTable>(std::move(base), *type);
}

bool isMetadataTableName(std::string_view name) { return findMetadataTableType(name) != nullptr; }

}  // namespace cerium::iceberg
