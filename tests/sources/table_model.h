#pragma once

// Random schemas, rows and changes of schema, and what a table must then give, value by value.

#include <random>

#include "sources/table/data_writer.h"

namespace cerium {

using Values = std::vector<Value>;

/// A table's schema is a struct here, and each of its rows a value of that.
struct ModelField {
  StructField field;
  FieldMapping mapping;

  FileSchemaPtr asSchema() const;
};

class TableGenerator {
 public:
  explicit TableGenerator(uint64_t seed) : random_(seed) {}

  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % limit); }
  template <class T>
  T oneOf(const std::vector<T>& choices) {
    return choices[below(std::ssize(choices))];
  }

  /// Its first column is a BIGINT, which no change touches.
  ModelField table();
  Value value(const ModelField& field);
  /// Renames, reorders, drops, adds and widens fields at any depth.
  ModelField evolve(const ModelField& before, bool isTable = true);

 private:
  ModelField field(int depth);
  ModelField named(DataType type, std::vector<FieldMapping> children = {});
  ModelField nested(TypeKind kind, std::vector<ModelField> parts);
  DataType widen(const DataType& type);

  std::mt19937_64 random_;
  int32_t nextId_ = 1;
};

ModelField partOf(const ModelField& parent, size_t index);

/// What a value that was written as `from` is when it is read as `to`.
Value evolveValue(const Value& value, const ModelField& from, const ModelField& to);

/// Without the sizes.
std::string describe(const ColumnMetrics& metrics);
ColumnMetrics metricsOf(const Values& values, const DataType& type, bool isInList = false);

}  // namespace cerium
