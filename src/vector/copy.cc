#include "vector/copy.h"

#include <numeric>

#include "vector/vector_builder.h"

namespace cerium {
namespace {

/// Calls `visit.operator()<T>()` with an integer type that is `width` bytes wide. Copying needs
/// only a value's width, so types of one width share their loops.
template <class Visit>
void visitWidth(size_t width, Visit visit) {
  struct [[gnu::may_alias]] Wide {
    uint64_t low, high;
  };
  using Word [[gnu::may_alias]] = uint32_t;
  using DoubleWord [[gnu::may_alias]] = uint64_t;
  if (width == 1) visit.template operator()<uint8_t>();
  if (width == 2) visit.template operator()<uint16_t>();
  if (width == 4) visit.template operator()<Word>();
  if (width == 8) visit.template operator()<DoubleWord>();
  if (width == 16) visit.template operator()<Wide>();
}

template <class T>
void gatherValues(const T* __restrict source, std::span<const Row> rows, T* __restrict target) {
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < rows.size(); ++i) target[i] = source[rows[i]];
}

MutableVectorPtr makeLike(const Vector& flat, Row size) {
  MutableVectorPtr result = Vector::makeFlat(flat.type(), size, flat.storage());
  if (flat.storage() == Storage::kString) result->retainStringsOf(flat);
  result->setChildren(flat.children());
  return result;
}

VectorPtr gatherFlat(const Vector& source, std::span<const Row> rows) {
  const MutableVectorPtr result = makeLike(source, rows.size());
  visitWidth(widthOf(source.storage()),
             [&]<class T> { gatherValues(source.values<T>(), rows, result->mutableValues<T>()); });
  if (source.nulls()) gatherValues(source.nulls(), rows, result->mutableNulls());
  if (source.storage() == Storage::kStruct) {
    std::vector<VectorPtr> fields;
    for (const VectorPtr& field : source.children()) fields.push_back(gather(field, rows));
    result->setChildren(std::move(fields));
  }
  if (source.isConstant()) result->markConstant();
  return result;
}

/// Copies the selected rows of a vector that is not nested to the same positions of `target`.
void copySelected(const Vector& source, const Selection& rows, Vector& target) {
  const Vector& flat = source.isDictionary() ? *source.dictionary() : source;
  const auto copy = [&]<class From, class To>(const From* from, To* to) {
    if (const Row* indices = source.isDictionary() ? source.indices() : nullptr) {
      rows.forEach([&](Row row) { to[row] = from[indices[row]]; });
    } else {
      rows.forEach([&](Row row) { to[row] = from[row]; });
    }
  };
  if (flat.storage() == target.storage()) {
    visitWidth(widthOf(flat.storage()),
               [&]<class T> { copy(flat.values<T>(), target.mutableValues<T>()); });
  } else {
    copy(flat.values<int64_t>(), target.mutableValues<Int128>());
  }
  if (flat.nulls()) copy(flat.nulls(), target.mutableNulls());
  if (flat.storage() == Storage::kString) target.retainStringsOf(source);
}

VectorPtr interleaveNested(const DataType& type, std::span<const VectorPart> parts, Row size) {
  VectorBuilder builder(type);
  builder.appendNulls(1);
  std::vector<Row> positions(size, 0);
  for (const VectorPart& part : parts) {
    part.rows.forEach([&](Row row) {
      positions[row] = builder.size();
      builder.append(*part.vector, row, 1);
    });
  }
  return gather(builder.finish(), positions);
}

}  // namespace

VectorPtr flatten(const VectorPtr& vector, const Selection& rows) {
  if (!vector->isDictionary()) return vector;
  if (rows.isAll()) return gatherFlat(*vector->dictionary(), {vector->indices(), rows.size()});
  const VectorPart part{vector, rows};
  if (vector->type().isNested()) return interleaveNested(vector->type(), {&part, 1}, rows.extent());
  const MutableVectorPtr result =
      Vector::makeFlat(vector->type(), rows.extent(), vector->storage());
  copySelected(*vector, rows, *result);
  return result;
}

VectorPtr normalize(const VectorPtr& vector, const Selection& rows) {
  if (vector->storage() == vector->type().storage()) return flatten(vector, rows);
  const MutableVectorPtr result = Vector::makeFlat(vector->type(), rows.extent());
  copySelected(*vector, rows, *result);
  return result;
}

VectorPtr gather(const VectorPtr& vector, std::span<const Row> rows) {
  if (vector->isConstant() && vector->size() >= rows.size()) return vector;
  if (!vector->isDictionary()) return gatherFlat(*vector, rows);
  const MutableVectorPtr result = Vector::makeDictionary(vector->dictionary(), rows.size());
  gatherValues(vector->indices(), rows, result->mutableIndices());
  return result;
}

Batch gather(const Batch& batch, std::span<const Row> rows) {
  Batch result{.numRows = static_cast<Row>(rows.size())};
  result.columns.reserve(batch.columns.size());
  for (const VectorPtr& column : batch.columns) result.columns.push_back(gather(column, rows));
  return result;
}

VectorPtr slice(const VectorPtr& vector, Row offset, Row size) {
  if (offset == 0 && size == vector->size()) return vector;
  std::vector<Row> rows(size);
  std::ranges::iota(rows, offset);
  return gather(vector, rows);
}

Batch slice(const Batch& batch, Row offset, Row size) {
  Batch result{.numRows = size};
  for (const VectorPtr& column : batch.columns) {
    result.columns.push_back(slice(column, offset, size));
  }
  return result;
}

VectorPtr interleave(const DataType& type, std::span<const VectorPart> parts, Row size) {
  if (type.isNested()) return interleaveNested(type, parts, size);
  Row numSelected = 0;
  bool allNarrow = type.isDecimal();
  for (const VectorPart& part : parts) {
    numSelected += part.rows.size();
    allNarrow &= part.vector->storage() == Storage::kInt64;
  }
  const MutableVectorPtr result =
      Vector::makeFlat(type, size, allNarrow ? Storage::kInt64 : type.storage());
  if (numSelected < size) {
    uint8_t* nulls = result->mutableNulls();
    std::memset(nulls, 1, size);
    for (const VectorPart& part : parts) part.rows.forEach([&](Row row) { nulls[row] = 0; });
  }
  for (const VectorPart& part : parts) copySelected(*part.vector, part.rows, *result);
  return result;
}

}  // namespace cerium
