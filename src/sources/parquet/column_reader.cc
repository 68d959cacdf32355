#include "sources/parquet/column_reader.h"

namespace cerium::parquet {
namespace {

class ConstantReader final : public ColumnReader {
 public:
  explicit ConstantReader(Value value) : value_(std::move(value)) {}

  VectorPtr read(RowSet rows) override {
    if (!vector_ || vector_->size() != rows.size())
      vector_ = Vector::makeConstant(value_, rows.size());
    return vector_;
  }

  Row select(RowSet rows, ColumnTest& test, Row* passed) override {
    if (test.evaluate(Vector::makeConstant(value_, 1)).empty()) return 0;
    rows.copyTo(passed);
    return rows.size();
  }

 private:
  Value value_;
  VectorPtr vector_;
};

class RowIndexReader final : public ColumnReader {
 public:
  explicit RowIndexReader(int64_t firstRow) : firstRow_(firstRow) {}

  VectorPtr read(RowSet rows) override {
    const MutableVectorPtr vector = Vector::makeFlat(kLongType, rows.size());
    auto* indexes = vector->mutableValues<int64_t>();
    for (Row i = 0; i < rows.size(); ++i) indexes[i] = firstRow_ + rows[i];
    return vector;
  }

 private:
  int64_t firstRow_;
};

class StructReader final : public ColumnReader {
 public:
  StructReader(DataType type, ColumnReaders fields)
      : type_(std::move(type)), fields_(std::move(fields)) {}

  VectorPtr read(RowSet rows) override {
    std::vector<VectorPtr> children;
    for (const auto& field : fields_) children.push_back(field->read(rows));
    const MutableVectorPtr vector = Vector::makeFlat(type_, rows.size());
    vector->setChildren(std::move(children));
    return vector;
  }

 private:
  DataType type_;
  ColumnReaders fields_;
};

}  // namespace

Row ColumnReader::select(RowSet rows, ColumnTest& test, Row* passed) {
  return selectInSlices(rows, [&](RowSet slice) { return test.evaluate(read(slice)); }, passed);
}

std::unique_ptr<ColumnReader> makeConstantReader(Value value) {
  return std::make_unique<ConstantReader>(std::move(value));
}

std::unique_ptr<ColumnReader> makeRowIndexReader(int64_t firstRow) {
  return std::make_unique<RowIndexReader>(firstRow);
}

std::unique_ptr<ColumnReader> makeStructReader(DataType type, ColumnReaders fields) {
  return std::make_unique<StructReader>(std::move(type), std::move(fields));
}

Row selectInSlices(RowSet rows, absl::FunctionRef<Selection(RowSet)> evaluate, Row* passed) {
  Row* out = passed;
  for (Row done = 0; done < rows.size(); done += kVectorSize) {
    const RowSet slice = rows.slice(done, kVectorSize);
    const Selection chosen = evaluate(slice);
    if (chosen.size() == slice.size()) {
      slice.copyTo(out);
    } else if (slice.isRange()) {
      std::ranges::transform(chosen.rows(), out, [&](Row index) { return slice.first() + index; });
    } else {
      std::ranges::transform(chosen.rows(), out, [&](Row index) { return slice.list()[index]; });
    }
    out += chosen.size();
  }
  return static_cast<Row>(out - passed);
}

}  // namespace cerium::parquet
