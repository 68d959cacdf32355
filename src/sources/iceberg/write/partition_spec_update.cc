#include "sources/iceberg/write/partition_spec_update.h"

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

using Kind = Transform::Kind;

struct KnownTransform {
  std::string_view sparkName;
  Kind kind;
  /// What a field's name has after that of its source.
  std::string_view suffix;
};

constexpr auto kTransforms = std::to_array<KnownTransform>({
    {"identity", Kind::kIdentity, ""},
    {"bucket", Kind::kBucket, "_bucket"},
    {"truncate", Kind::kTruncate, "_trunc"},
    {"years", Kind::kYear, "_year"},
    {"year", Kind::kYear, "_year"},
    {"months", Kind::kMonth, "_month"},
    {"month", Kind::kMonth, "_month"},
    {"days", Kind::kDay, "_day"},
    {"day", Kind::kDay, "_day"},
    {"date", Kind::kDay, "_day"},
    {"hours", Kind::kHour, "_hour"},
    {"hour", Kind::kHour, "_hour"},
    {"date_hour", Kind::kHour, "_hour"},
});

bool hasArgument(const Transform& transform) {
  return transform.is(Kind::kBucket) || transform.is(Kind::kTruncate);
}

bool isOfTime(const Transform& transform) {
  return transform.kind >= Kind::kYear && transform.kind <= Kind::kHour;
}

bool isEquivalent(const PartitionField& left, const PartitionField& right) {
  return left.sourceId == right.sourceId && left.transform == right.transform;
}

/// Through structs only. Null if there is none.
const NestedField* findSource(const Schema& schema, const NameParts& path) {
  const NestedField* source = nullptr;
  for (const std::string& name : path) {
    if (source && !source->type.is(TypeId::kStruct)) return nullptr;
    const std::vector<NestedField>& fields = source ? source->type.fields : schema.columns;
    auto found = std::ranges::find(fields, name, &NestedField::name);
    if (found == fields.end()) {
      found = std::ranges::find_if(fields, [&](const NestedField& field) {
        return absl::EqualsIgnoreCase(field.name, name);
      });
    }
    if (found == fields.end()) return nullptr;
    source = &*found;
  }
  return source;
}

/// With no id yet, and with the name that CREATE TABLE gives it.
PartitionField toPartitionField(const Schema& schema, const cerium::Transform& spark) {
  const auto invalid = [&](std::string_view reason) {
    return errors::invalidIcebergPartitionField(spark.describe(), reason);
  };
  const auto* known = std::ranges::find(kTransforms, spark.name, &KnownTransform::sparkName);
  if (known == kTransforms.end()) {
    throw errors::unsupportedByIceberg(fmt::format("the transform {}", spark.describe()));
  }
  Transform transform{.kind = known->kind};
  if (hasArgument(transform)) {
    if (spark.argument < 1 || spark.argument > INT32_MAX) throw invalid("it needs a positive INT");
    transform.argument = static_cast<int32_t>(*spark.argument);
  } else if (spark.argument) {
    throw invalid("it takes only a column");
  }
  const NestedField* source = findSource(schema, spark.column);
  if (!source) throw invalid("the table has no such column outside arrays and maps");
  if (source->type.isNested() || !transform.canTransform(source->type)) {
    throw invalid(fmt::format("it cannot take the type {}", source->type.toString()));
  }
  return {.sourceId = source->id,
          .name = schema.findColumnName(source->id).append(known->suffix),
          .transform = transform};
}

bool isNameOfOtherColumn(const PartitionField& field, const Schema& schema) {
  if (!schema.findField(field.sourceId)) return false;
  bool found = false;
  forEachField(schema.columns, [&](const NestedField& column) {
    found = found || (column.id != field.sourceId && field.name.ends_with(column.name) &&
                      schema.findColumnName(column.id) == field.name);
  });
  return found;
}

void addField(PartitionSpec& spec, PartitionField field, const Schema& schema) {
  const auto invalid = [&](std::string_view reason) {
    return errors::invalidIcebergPartitionField(field.name, reason);
  };
  if (field.name.empty()) throw invalid("it needs a name");
  if (isNameOfOtherColumn(field, schema)) throw invalid("another column has that name");
  for (PartitionField& other : spec.fields) {
    if (isEquivalent(other, field)) throw invalid(fmt::format("it is the same as {}", other.name));
    if (other.name != field.name) continue;
    if (!other.transform.is(Kind::kVoid)) throw invalid("another field has that name");
    other.name += fmt::format("_{}", other.fieldId);
  }
  spec.fields.push_back(std::move(field));
}

/// Version 1 knows a field by its place, so one that is dropped has to stay.
void makeVoid(PartitionField& field) { field.transform = {.kind = Kind::kVoid}; }

}  // namespace

void checkPartitionNames(const TableMetadata& table, const Schema& schema) {
  for (const PartitionSpec& spec : table.specs) {
    for (const PartitionField& field : spec.fields) {
      if (!isNameOfOtherColumn(field, schema)) continue;
      throw errors::invalidIcebergSchemaChange(field.name, "a partition field has that name");
    }
  }
}

PartitionSpec newPartitionSpec(const Schema& schema, const Transforms& transforms) {
  PartitionSpec spec;
  for (const cerium::Transform& transform : transforms) {
    PartitionField field = toPartitionField(schema, transform);
    field.fieldId = kFirstPartitionFieldId + static_cast<int32_t>(spec.fields.size());
    for (const PartitionField& other : spec.fields) {
      if (other.sourceId == field.sourceId && isOfTime(other.transform) &&
          isOfTime(field.transform)) {
        throw errors::invalidIcebergPartitionField(
            field.name, fmt::format("it is redundant beside {}", other.name));
      }
    }
    addField(spec, std::move(field), schema);
  }
  return spec;
}

PartitionSpec reassignPartitionIds(PartitionSpec spec, const TableMetadata& table) {
  int32_t lastId = table.lastPartitionId;
  if (table.formatVersion > 1) {
    for (PartitionField& field : spec.fields) {
      field.fieldId = 0;
      for (const PartitionSpec& old : table.specs) {
        for (const PartitionField& known : old.fields) {
          if (isEquivalent(known, field)) field.fieldId = known.fieldId;
        }
      }
      if (field.fieldId == 0) field.fieldId = ++lastId;
    }
    return spec;
  }
  std::vector<PartitionField> fields = table.spec().fields;
  for (PartitionField& field : fields) {
    const auto isKept = [&](const PartitionField& other) { return isEquivalent(field, other); };
    if (const auto kept = std::ranges::find_if(spec.fields, isKept); kept != spec.fields.end()) {
      field.name = kept->name;
      spec.fields.erase(kept);
    } else {
      makeVoid(field);
      field.name += fmt::format("_{}", field.fieldId);
    }
  }
  for (PartitionField& field : spec.fields) {
    field.fieldId = ++lastId;
    fields.push_back(std::move(field));
  }
  return {.fields = std::move(fields)};
}

PartitionSpecUpdate::PartitionSpecUpdate(const TableMetadata& table)
    : table_(table), spec_(table.spec()), lastPartitionId_(table.lastPartitionId) {}

/// From version 2 on, a field that the table has had comes back with its id.
PartitionField PartitionSpecUpdate::newField(PartitionField field, bool isNamed) {
  for (const PartitionSpec& spec : table_.specs) {
    for (const PartitionField& old : spec.fields) {
      if (table_.formatVersion > 1 && isEquivalent(old, field) &&
          (!isNamed || old.name == field.name) &&
          !std::ranges::contains(spec_.fields, old.fieldId, &PartitionField::fieldId)) {
        return old;
      }
    }
  }
  field.fieldId = ++lastPartitionId_;
  return field;
}

void PartitionSpecUpdate::apply(const change::AddPartitionField& change) {
  PartitionField field = toPartitionField(table_.schema(), change.transform);
  if (hasArgument(field.transform)) field.name += fmt::format("_{}", field.transform.argument);
  field.name = change.name.value_or(field.name);
  addField(spec_, newField(std::move(field), change.name.has_value()), table_.schema());
}

void PartitionSpecUpdate::apply(const change::DropPartitionField& change) {
  const cerium::Transform& named = change.transform;
  auto found = spec_.fields.end();
  if (named.isIdentity() && !findSource(table_.schema(), named.column)) {
    found = std::ranges::find(spec_.fields, fmt::to_string(fmt::join(named.column, ".")),
                              &PartitionField::name);
  } else {
    const PartitionField wanted = toPartitionField(table_.schema(), named);
    found = std::ranges::find_if(
        spec_.fields, [&](const PartitionField& field) { return isEquivalent(field, wanted); });
  }
  if (found == spec_.fields.end()) {
    throw errors::invalidIcebergPartitionField(named.describe(), "the table has none such to drop");
  }
  if (table_.formatVersion == 1) {
    makeVoid(*found);
  } else {
    spec_.fields.erase(found);
  }
}

void PartitionSpecUpdate::commit(MetadataBuilder& builder) const {
  if (spec_.fields != table_.spec().fields) builder.setDefaultSpec(toJson(spec_));
}

}  // namespace cerium::iceberg
