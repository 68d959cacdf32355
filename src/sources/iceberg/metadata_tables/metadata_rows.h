#pragma once

// The columns and the rows of each metadata table.

#include <functional>

#include "sources/iceberg/iceberg_table.h"

namespace cerium::iceberg {

struct MetadataRows {
  /// Gives the value in a row and a column. Its NULL may have any type.
  using Cell = std::function<Value(size_t row, size_t column)>;
  struct Cells {
    size_t numRows = 0;
    Cell at;
  };

  cerium::Schema schema;
  /// Reads the metadata. The table must outlive both this and the result.
  std::function<Cells()> load;
};

/// Makes MetadataRows of a list of items, each of which is a row.
template <class Item>
class ColumnsOf {
 public:
  using Getter = std::function<Value(const Item&)>;

  void required(std::string name, DataType type, Getter get) {
    schema_.push_back({std::move(name), std::move(type), false});
    getters_.push_back(std::move(get));
  }
  void optional(std::string name, DataType type, Getter get) {
    required(std::move(name), std::move(type), std::move(get));
    schema_.back().nullable = true;
  }

  MetadataRows over(std::function<std::vector<Item>()> list) const {
    return {schema_, [list = std::move(list), getters = getters_] {
              const auto items = std::make_shared<const std::vector<Item>>(list());
              return MetadataRows::Cells{items->size(),
                                         [items, getters](size_t row, size_t column) {
                                           return getters[column]((*items)[row]);
                                         }};
            }};
  }

 private:
  cerium::Schema schema_;
  std::vector<Getter> getters_;
};

Value timestampOfMillis(int64_t millis);

MetadataRows snapshotsTable(const IcebergTable& table);
MetadataRows historyTable(const IcebergTable& table);
MetadataRows refsTable(const IcebergTable& table);
MetadataRows metadataLogEntriesTable(const IcebergTable& table);

// These describe the snapshot that the table is at.

MetadataRows manifestsTable(const IcebergTable& table);
MetadataRows filesTable(const IcebergTable& table);
MetadataRows dataFilesTable(const IcebergTable& table);
MetadataRows deleteFilesTable(const IcebergTable& table);
MetadataRows partitionsTable(const IcebergTable& table);

}  // namespace cerium::iceberg
