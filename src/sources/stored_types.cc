#include "sources/stored_types.h"

#include "catalyst/parser/parser.h"
#include "sources/input_file.h"
#include "sources/source_errors.h"
#include "types/decimal.h"

namespace cerium {

DataType annotatedType(const DataType& integer, std::string_view text) try {
  const DataType type = parseDataType(text);
  const bool isNoted = type.isAnsiInterval() || type.is(TypeKind::kTimestampNtz);
  return isNoted && type.storage() == integer.storage() ? type : integer;
} catch (const Error&) {
  // The note is of a type that a later Spark has, and the values are still integers.
  return integer;
}

void checkStoredTypes(std::string_view format, const Schema& columns, bool hasNullType) {
  using enum TypeKind;
  for (const StructField& column : columns) {
    const DataType& type = column.type;
    if (type.contains(kCalendarInterval) || type.contains(kTime) || type.contains(kVariant) ||
        (!hasNullType && type.contains(kNull))) {
      throw errors::unsupportedTypeForFormat(format, column);
    }
  }
}

void checkHasFields(std::string_view format, const Schema& columns) {
  if (columns.empty()) throw errors::emptySchemaNotSupported(format);
  for (const StructField& column : columns) {
    if (column.type.isNested()) checkHasFields(format, column.type.fields());
  }
}

size_t bytesForPrecision(int precision) {
  size_t size = 1;
  while ((UInt128{1} << ((8 * size) - 1)) < static_cast<UInt128>(powerOfTen(precision))) ++size;
  return size;
}

bool startsWithMagic(const DataFile& file, std::string_view magic) {
  const InputFile input(file);
  std::string start(std::min<uint64_t>(input.version().size, magic.size()), '\0');
  input.read(0, start.size(), start.data());
  return magic.starts_with(start);
}

}  // namespace cerium
