#include "sources/parquet/column_reader.h"

namespace cerium::parquet {
namespace {

class NullReader final : public ColumnReader {
 public:
  explicit NullReader(const DataType& type) : null_(Value::null(type)) {}

  VectorPtr read(RowSet rows) override {
    if (!nulls_ || nulls_->size() != rows.size()) nulls_ = Vector::makeConstant(null_, rows.size());
    return nulls_;
  }

 private:
  Value null_;
  VectorPtr nulls_;
};

}  // namespace

Row ColumnReader::select(RowSet rows, ColumnTest& test, Row* passed) {
  return selectInSlices(rows, [&](RowSet slice) { return test.evaluate(read(slice)); }, passed);
}

std::unique_ptr<ColumnReader> makeNullReader(const DataType& type) {
  return std::make_unique<NullReader>(type);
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
