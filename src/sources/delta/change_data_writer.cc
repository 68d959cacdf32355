#include "sources/delta/change_data_writer.h"

#include "vector/copy.h"

namespace cerium::delta {

ChangeDataWriter::ChangeDataWriter(const OptimisticTransaction& transaction, const WriteInfo& info)
    : transaction_(transaction),
      memory_(info.memory),
      files_(transaction, info.options, info.memory, TransactionalWrite::Content::kChangeData) {}

void ChangeDataWriter::writeNewRows(const Batch& rows, RowChange change) {
  write(rows, change == RowChange::kUpdate ? "update_postimage" : "insert");
}

void ChangeDataWriter::writeOldRows(const FileScanTask& task, const RowPositions& positions,
                                    RowChange change) {
  read(task, [&](Batch rows) {
    const VectorPtr places = flatten(rows.columns.back(), Selection::all(rows.numRows));
    rows.columns.pop_back();
    std::vector<Row> chosen;
    for (Row row = 0; row < rows.numRows; ++row) {
      if (positions.contains(places->values<int64_t>()[row])) chosen.push_back(row);
    }
    if (chosen.empty()) return;
    write(gather(rows, chosen), change == RowChange::kUpdate ? "update_preimage" : "delete");
  });
}

void ChangeDataWriter::writeDeletedFile(const FileScanTask& task) {
  read(task, [&](Batch rows) {
    rows.columns.pop_back();
    write(std::move(rows), "delete");
  });
}

std::vector<AddCdcFile> ChangeDataWriter::finish() {
  std::vector<AddCdcFile> actions;
  for (AddFile& file : files_.finish()) {
    actions.push_back({std::move(file.path), std::move(file.partitionValues), file.size});
  }
  return actions;
}

void ChangeDataWriter::write(Batch rows, std::string_view changeType) {
  rows.columns.push_back(
      Vector::makeConstant(Value::ofString(std::string(changeType)), rows.numRows));
  files_.write(rows);
}

void ChangeDataWriter::read(const FileScanTask& task,
                            absl::FunctionRef<void(Batch)> consume) const {
  const FileSchemaPtr& schema = transaction_.definition()->fileSchema;
  Schema columns = schema->schema;
  columns.push_back({std::string(kRowIdPosition), kLongType, false});
  readTasks(schema, {task}, {.output = toAttributes(columns), .memory = memory_},
            transaction_.log().context(), [&](const Batch& rows) { consume(rows); });
}

}  // namespace cerium::delta
