#include "sources/parquet/nested_reader.h"

#include <deque>

#include "sources/parquet/leaf_reader.h"
#include "sources/parquet/variant_assembler.h"

namespace cerium::parquet {
namespace {

/// Tells which entries of a leaf start a row of the vector at some depth of a nested column: those
/// that are in the innermost list around it, and do not go on with a list inside it.
struct Depth {
  uint8_t definition = 0;
  uint8_t repetition = 0;

  bool startsRow(uint8_t entryDefinition, uint8_t entryRepetition) const {
    return entryDefinition >= definition && entryRepetition <= repetition;
  }
};

/// The entries of one leaf for the rows that were last asked for, and their levels.
class LeafEntries {
 public:
  LeafEntries(const ChunkSource& source, ReaderContext& context)
      : source_(source),
        reader_(makeLeafReader(source, context)),
        isRepeated_(source.column.converter.leaf().maxRepetition > 0),
        positions_(context.buffers.tracker()),
        definitions_(context.buffers.tracker()),
        repetitions_(context.buffers.tracker()) {}

  void load(RowSet rows) {
    positions_.clear();
    for (Row i = 0; i < rows.size(); ++i) {
      const Row first = isRepeated_ ? startOf(rows[i]) : rows[i];
      const Row end = isRepeated_ ? startOf(rows[i] + 1) : first + 1;
      positions_.resize(positions_.size() + (end - first));
      std::iota(positions_.end() - (end - first), positions_.end(), first);
    }
    definitions_.resize(positions_.size());
    repetitions_.resize(positions_.size());
    PageLevels page;
    for (size_t i = 0; i < positions_.size(); ++i) {
      if (positions_[i] >= page.end) page = reader_->levelsAt(positions_[i]);
      if (page.definitions.data)
        definitions_[i] = page.definitions.data[positions_[i] - page.first];
      if (page.repetitions.data)
        repetitions_[i] = page.repetitions.data[positions_[i] - page.first];
    }
  }

  /// Calls `visit` with the two levels of each entry.
  template <class Visit>
  void forEach(Visit visit) const {
    for (size_t i = 0; i < definitions_.size(); ++i) visit(definitions_[i], repetitions_[i]);
  }

  /// It may be called once after each `load`.
  VectorPtr takeValues(Depth depth) {
    Row count = 0;
    for (size_t i = 0; i < positions_.size(); ++i) {
      positions_[count] = positions_[i];
      count += depth.startsRow(definitions_[i], repetitions_[i]) ? 1 : 0;
    }
    if (count == 0) return Vector::makeFlat(source_.column.converter.type(), 0);
    return reader_->read(RowSet::of(positions_.data(), count));
  }

  void discardBefore(Row row) {
    if (!isRepeated_) return reader_->discardBefore(row);
    firstWantedRow_ = std::max(firstWantedRow_, row);
    dropUnwanted();
  }

  void check(bool holds, std::string_view problem) const {
    if (!holds) throw source_.failure(problem);
  }

 private:
  /// The first entry of a row. Only the levels tell, so all pages up to it are decoded.
  Row startOf(Row row) {
    while (row >= firstRow_ + starts_.size() && numScanned_ < source_.numEntries()) scanPage();
    if (row < firstRow_ + starts_.size()) return starts_[row - firstRow_];
    check(row == source_.numRows() && row == firstRow_ + starts_.size(),
          "the pages hold fewer rows than the row group");
    return source_.numEntries();
  }

  void scanPage() {
    const PageLevels page = reader_->levelsAt(numScanned_);
    check(page.first > 0 || page.repetitions.data[0] == 0, "the first row starts inside a list");
    for (Row entry = page.first; entry < page.end; ++entry) {
      if (page.repetitions.data[entry - page.first] == 0) starts_.push_back(entry);
    }
    numScanned_ = page.end;
    dropUnwanted();
  }

  void dropUnwanted() {
    const size_t count = std::min<size_t>(firstWantedRow_ - firstRow_, starts_.size());
    starts_.erase(starts_.begin(), starts_.begin() + static_cast<ptrdiff_t>(count));
    firstRow_ += count;
    reader_->discardBefore(starts_.empty() ? numScanned_ : starts_.front());
  }

  ChunkSource source_;
  std::unique_ptr<LeafReader> reader_;
  bool isRepeated_;

  /// The first entry of each row from `firstRow_` on, as far as the entries have been scanned.
  std::deque<Row> starts_;
  Row firstRow_ = 0;
  Row firstWantedRow_ = 0;
  Row numScanned_ = 0;

  TrackedArray<Row> positions_;
  TrackedArray<uint8_t> definitions_;
  TrackedArray<uint8_t> repetitions_;
};

/// Any leaf below an array, a map or a struct tells where its NULLs and its elements are.
class NestedReader final : public ColumnReader {
 public:
  NestedReader(const InputFile& file, const Footer& footer, size_t rowGroup,
               const ColumnMapping& column, ReaderContext& context)
      : column_(column) {
    forEachLeaf(column, [&](const FileColumn& leaf) {
      leaves_.emplace_back(ChunkSource{file, footer, rowGroup, leaf}, context);
    });
  }

  VectorPtr read(RowSet rows) override {
    for (LeafEntries& leaf : leaves_) leaf.load(rows);
    nextLeaf_ = 0;
    return assemble(column_, {}, rows.size());
  }

  VectorPtr consume(RowSet rows) override {
    discardBefore(rows.first());
    return read(rows);
  }

  void discardBefore(Row row) override {
    for (LeafEntries& leaf : leaves_) leaf.discardBefore(row);
  }

 private:
  static void forEachLeaf(const ColumnMapping& node,
                          absl::FunctionRef<void(const FileColumn&)> visit) {
    if (node.leaf) visit(*node.leaf);
    for (const ColumnMapping& child : node.children) forEachLeaf(child, visit);
  }

  static constexpr std::string_view kMisfit = "its levels do not fit the column that it is part of";

  VectorPtr assemble(const ColumnMapping& node, Depth depth, Row size) {
    if (node.field == nullptr) return Vector::makeConstant(node.valueIfAbsent(), size);
    if (node.type.is(TypeKind::kVariant)) {
      return assembleVariants(*assemble(node.children.front(), depth, size));
    }
    LeafEntries& leaf = leaves_[nextLeaf_];
    if (node.leaf) {
      ++nextLeaf_;
      VectorPtr values = leaf.takeValues(depth);
      leaf.check(values->size() == size, kMisfit);
      return values;
    }

    const MutableVectorPtr vector = Vector::makeFlat(node.type, size);
    const uint8_t defined = node.field->definition;
    readNulls(leaf, depth, defined, *vector);
    if (!node.type.is(TypeKind::kStruct)) {
      const Depth inner{static_cast<uint8_t>(defined + 1),
                        static_cast<uint8_t>(depth.repetition + 1)};
      size = readRanges(leaf, depth, inner, *vector);
      depth = inner;
    }
    std::vector<VectorPtr> children;
    for (size_t i = 0; i < node.children.size(); ++i) {
      if (i < node.type.fields().size()) {
        children.push_back(assemble(node.children[i], depth, size));
      } else {
        ++nextLeaf_;
      }
    }
    vector->setChildren(std::move(children));
    return vector;
  }

  static void readNulls(const LeafEntries& leaf, Depth depth, uint8_t defined, Vector& vector) {
    Row row = 0;
    leaf.forEach([&](uint8_t definition, uint8_t repetition) {
      if (!depth.startsRow(definition, repetition)) return;
      if (definition < defined && row < vector.size()) vector.setNull(row);
      ++row;
    });
    leaf.check(row == vector.size(), kMisfit);
  }

  /// Returns the number of elements.
  static Row readRanges(const LeafEntries& leaf, Depth outer, Depth inner, Vector& lists) {
    auto* ranges = lists.mutableValues<ListRange>();
    Row numLists = 0;
    Row numElements = 0;
    leaf.forEach([&](uint8_t definition, uint8_t repetition) {
      if (outer.startsRow(definition, repetition)) ranges[numLists++] = {numElements, 0};
      if (!inner.startsRow(definition, repetition)) return;
      leaf.check(numLists > 0, kMisfit);
      ++ranges[numLists - 1].size;
      ++numElements;
    });
    return numElements;
  }

  const ColumnMapping& column_;
  /// In the order in which `assemble` meets them.
  std::deque<LeafEntries> leaves_;
  size_t nextLeaf_ = 0;
};

}  // namespace

std::unique_ptr<ColumnReader> makeNestedReader(const InputFile& file, const Footer& footer,
                                               size_t rowGroup, const ColumnMapping& column,
                                               ReaderContext& context) {
  return std::make_unique<NestedReader>(file, footer, rowGroup, column, context);
}

}  // namespace cerium::parquet
