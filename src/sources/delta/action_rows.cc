#include "sources/delta/action_rows.h"

#include "sources/delta/action_members.h"

namespace cerium::delta {
namespace {

template <class T>
concept CheckpointedAction = !std::same_as<T, AddCdcFile> && !std::same_as<T, CommitInfo>;

template <class T>
const DataType& columnTypeOf();

template <class T>
DataType makeColumnType() {
  if constexpr (std::same_as<T, bool>) {
    return kBooleanType;
  } else if constexpr (std::integral<T>) {
    return sizeof(T) == sizeof(int32_t) ? kIntegerType : kLongType;
  } else if constexpr (std::same_as<T, std::string>) {
    return kStringType;
  } else if constexpr (OptionalMember<T>) {
    return columnTypeOf<typename T::value_type>();
  } else if constexpr (ListMember<T>) {
    return DataType::array(kStringType);
  } else if constexpr (MapMember<T>) {
    return DataType::map(kStringType, kStringType);
  } else {
    Schema fields;
    const T record;
    record.members([&]<class Member>(std::string_view name, const Member&) {
      fields.push_back({std::string(name), columnTypeOf<Member>()});
    });
    return DataType::structOf(std::move(fields));
  }
}

template <class T>
const DataType& columnTypeOf() {
  static const DataType kType = makeColumnType<T>();
  return kType;
}

/// Leaves the value as it is for a NULL.
template <class T>
void readCell(const Vector& vector, Row row, T& value) {
  if (vector.isNull(row)) return;
  if (vector.isDictionary()) return readCell(*vector.dictionary(), vector.indices()[row], value);
  const std::vector<VectorPtr>& children = vector.children();
  if constexpr (std::same_as<T, bool>) {
    value = vector.values<int8_t>()[row] != 0;
  } else if constexpr (std::integral<T>) {
    value = vector.values<T>()[row];
  } else if constexpr (std::same_as<T, std::string>) {
    value = vector.values<String>()[row].view();
  } else if constexpr (OptionalMember<T>) {
    readCell(vector, row, value.emplace());
  } else if constexpr (ListMember<T>) {
    const auto [offset, size] = vector.values<ListRange>()[row];
    for (Row i = 0; i < size; ++i) readCell(*children[0], offset + i, value.emplace_back());
  } else if constexpr (MapMember<T>) {
    const auto [offset, size] = vector.values<ListRange>()[row];
    for (Row i = 0; i < size; ++i) {
      std::string key;
      std::optional<std::string> entry;
      readCell(*children[0], offset + i, key);
      readCell(*children[1], offset + i, entry);
      putEntry(value, std::move(key), std::move(entry));
    }
  } else {
    auto child = children.begin();
    value.members([&](std::string_view, auto& member) { readCell(**child++, row, member); });
  }
}

template <class T>
Value toCell(const T& value) {
  const DataType& type = columnTypeOf<T>();
  if constexpr (std::integral<T>) {
    return Value::ofInteger(type, value);
  } else if constexpr (std::same_as<T, std::string>) {
    return Value::ofString(value);
  } else if constexpr (OptionalMember<T>) {
    return value ? toCell(*value) : Value::null(type);
  } else {
    std::vector<Value> parts;
    if constexpr (ListMember<T>) {
      for (const std::string& element : value) parts.push_back(toCell(element));
    } else if constexpr (MapMember<T>) {
      for (const auto& [key, entry] : value) {
        parts.push_back(toCell(key));
        parts.push_back(toCell(entry));
      }
    } else {
      value.members([&](std::string_view, const auto& member) { parts.push_back(toCell(member)); });
    }
    return Value::ofNested(type, std::move(parts));
  }
}

}  // namespace

const Schema& checkpointSchema() {
  static const Schema kSchema = [] {
    Schema columns;
    forEachActionKind([&]<class Kind>(const Kind&) {
      if constexpr (CheckpointedAction<Kind>) {
        columns.push_back({std::string(Kind::kName), columnTypeOf<Kind>()});
      }
    });
    return columns;
  }();
  return kSchema;
}

void readActionRows(const Batch& rows, Actions& actions) {
  auto next = rows.columns.begin();
  forEachActionKind([&]<class Kind>(const Kind&) {
    if constexpr (CheckpointedAction<Kind>) {
      const Vector& column = **next++;
      for (Row row = 0; row < rows.numRows; ++row) {
        if (!column.isNull(row))
          readCell(column, row, std::get<Kind>(actions.emplace_back(Kind())));
      }
    }
  });
}

Value toColumnValue(const Action& action) {
  return std::visit([](const auto& typed) { return toCell(typed); }, action);
}

}  // namespace cerium::delta
