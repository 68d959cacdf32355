#include "sources/parquet/shredder.h"

#include <algorithm>
#include <numeric>

#include "sources/parquet/parquet_errors.h"
#include "sources/source_errors.h"
#include "vector/variant_parts.h"

namespace cerium::parquet {
namespace {

/// The entries so far, on the way down to a leaf. Those that have reached `level` each stand for a
/// row of the vector at this depth. The others ended at a NULL or an empty list above.
struct Entries {
  std::vector<uint8_t> definitions;
  std::vector<uint8_t> repetitions;
  std::vector<Row> rows;
  uint8_t level = 0;
  uint8_t numLists = 0;

  ShreddedLeaf leafOf(const Vector& values) const {
    return {
        values,
        RowSet::of(rows.data(), rows.size()),
        {definitions, numLists > 0 ? repetitions : std::span<const uint8_t>(), level, numLists}};
  }
};

/// Takes the rows that are not NULL one level down.
void passNulls(const Vector& vector, Entries& entries) {
  const uint8_t level = entries.level++;
  const uint8_t* nulls = vector.nulls();
  size_t numSeen = 0;
  size_t numKept = 0;
  for (uint8_t& definition : entries.definitions) {
    if (definition < level) continue;
    const Row row = entries.rows[numSeen++];
    const bool isThere = nulls == nullptr || nulls[row] == 0;
    entries.rows[numKept] = row;
    numKept += isThere ? 1 : 0;
    definition = isThere ? entries.level : level;
  }
  entries.rows.resize(numKept);
}

/// Replaces each list that is not empty by its elements.
Entries enterLists(const Vector& lists, const Entries& outer) {
  Entries inner{.level = static_cast<uint8_t>(outer.level + 1),
                .numLists = static_cast<uint8_t>(outer.numLists + 1)};
  auto row = outer.rows.begin();
  for (size_t i = 0; i < outer.definitions.size(); ++i) {
    const ListRange range =
        outer.definitions[i] < outer.level ? ListRange{} : lists.values<ListRange>()[*row++];
    inner.definitions.push_back(range.size == 0 ? outer.definitions[i] : inner.level);
    inner.repetitions.push_back(outer.repetitions[i]);
    for (Row element = 0; element < range.size; ++element) {
      inner.rows.push_back(range.offset + element);
      if (element == 0) continue;
      inner.definitions.push_back(inner.level);
      inner.repetitions.push_back(inner.numLists);
    }
  }
  return inner;
}

bool hasNulls(const Vector& vector, const Entries& entries) {
  return vector.mayHaveNulls() &&
         std::ranges::any_of(entries.rows, [&](Row row) { return vector.isNull(row); });
}

void shredVector(const Vector& vector, const StructField& field, Entries entries,
                 absl::FunctionRef<void(const ShreddedLeaf&)> visit) {
  require(!vector.isDictionary(), "Only flat vectors are written");
  if (field.nullable) {
    passNulls(vector, entries);
  } else if (hasNulls(vector, entries)) {
    throw errors::cannotWriteNull(field.name);
  }
  if (vector.type().is(TypeKind::kVariant)) {
    const std::vector<VectorPtr> parts = splitVariants(vector, entries.rows);
    std::ranges::iota(entries.rows, 0);
    for (const VectorPtr& part : parts) visit(entries.leafOf(*part));
    return;
  }
  if (!vector.type().isNested()) return visit(entries.leafOf(vector));
  if (vector.storage() == Storage::kList) entries = enterLists(vector, entries);
  if (field.type.is(TypeKind::kMap) && hasNulls(*vector.children().front(), entries)) {
    throw errors::cannotWriteNullMapKey();
  }
  for (size_t i = 0; i < vector.children().size(); ++i) {
    shredVector(*vector.children()[i], field.type.fields()[i], entries, visit);
  }
}

}  // namespace

size_t numLeavesOf(const DataType& type) {
  if (type.is(TypeKind::kVariant)) return variantPartFields().size();
  size_t count = type.isNested() ? 0 : 1;
  for (const StructField& field : type.fields()) count += numLeavesOf(field.type);
  return count;
}

void shred(const Vector& column, const StructField& field, RowSet rows,
           absl::FunctionRef<void(const ShreddedLeaf&)> visit) {
  const bool isLeaf = !column.type().isNested() && !column.type().is(TypeKind::kVariant);
  if (isLeaf && !column.isDictionary() && !column.mayHaveNulls()) {
    return visit({column, rows, {.maxDefinition = static_cast<uint8_t>(field.nullable ? 1 : 0)}});
  }
  Entries entries{std::vector<uint8_t>(rows.size()), std::vector<uint8_t>(rows.size()),
                  std::vector<Row>(rows.size())};
  rows.copyTo(entries.rows.data());
  shredVector(column, field, std::move(entries), visit);
}

}  // namespace cerium::parquet
