#include "catalyst/analysis/schema_evolution.h"

#include <absl/strings/match.h>

#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "text/json/metadata_json.h"

namespace cerium {
namespace {

bool isWiderIntegral(const DataType& from, const DataType& to) {
  return from.isIntegral() && to.isIntegral() && from.kind() < to.kind();
}

/// The promotions of Iceberg's specification.
bool icebergWidens(const DataType& from, const DataType& to) {
  return (from == kIntegerType && to == kLongType) || (from == kFloatType && to == kDoubleType) ||
         (from.isDecimal() && to.isDecimal() && from.scale() == to.scale() &&
          from.precision() < to.precision());
}

/// Those that Delta's type widening makes during a write.
bool deltaWidens(const DataType& from, const DataType& to) {
  return isWiderIntegral(from, to) || (from == kFloatType && to == kDoubleType) ||
         (from == kDateType && to == kTimestampNtzType) ||
         (from.isDecimal() && to.isDecimal() && from.scale() <= to.scale() &&
          from.precision() - from.scale() <= to.precision() - to.scale());
}

bool hasTypeWidening(const Table& table) {
  const Properties properties = table.properties();
  const auto found = properties.find("delta.enableTypeWidening");
  return found != properties.end() && absl::EqualsIgnoreCase(found->second, "true");
}

class SchemaMerger {
 public:
  SchemaMerger(const Table& table, NameResolver resolver, bool castsNothing)
      : resolver_(resolver),
        isDelta_(isDelta(table)),
        hasTypeWidening_(hasTypeWidening(table)),
        castsNothing_(castsNothing) {}

  TableChanges merge(const Schema& columns, const Schema& source) && {
    mergeFields({}, columns, source);
    return std::move(changes_);
  }

 private:
  void mergeFields(const NameParts& parent, const Schema& fields, const Schema& source) {
    for (const StructField& given : source) {
      const auto own = std::ranges::find_if(
          fields, [&](const StructField& field) { return resolver_(field.name, given.name); });
      if (own != fields.end()) {
        mergeField(parent, *own, given.type);
        continue;
      }
      const CatalogColumn column{.name = given.name,
                                 .type = DeclaredType::of(given.type).asNullable(),
                                 .comment = commentOf(given.metadata)};
      changes_.emplace_back(change::AddColumn{parent, column});
    }
  }

  void mergeField(NameParts path, const StructField& field, const DataType& given) {
    path.push_back(field.name);
    const DataType& type = field.type;
    if (type.isNested() && type.kind() == given.kind()) {
      mergeFields(path, type.fields(), given.fields());
    } else if (type == given || given == kNullType) {
      return;
    } else if (widens(type, given)) {
      changes_.emplace_back(change::UpdateColumnType{path, DeclaredType::of(given).asNullable()});
    } else if (castsNothing_ && !widens(given, type)) {
      throw errors::deltaCannotMerge(path, type, given);
    }
  }

  bool widens(const DataType& from, const DataType& to) const {
    if (!isDelta_) return icebergWidens(from, to);
    return from == kNullType || (hasTypeWidening_ && deltaWidens(from, to)) ||
           (castsNothing_ && isWiderIntegral(from, to) && to != kLongType);
  }

  NameResolver resolver_;
  bool isDelta_;
  bool hasTypeWidening_;
  bool castsNothing_;
  TableChanges changes_;
};

}  // namespace

TableChanges evolveSchema(const Table& table, const Schema& source, NameResolver resolver) {
  return SchemaMerger(table, resolver, /*castsNothing=*/false).merge(table.schema(), source);
}

TableChanges mergeSchema(const Table& table, const Schema& source, NameResolver resolver) {
  return SchemaMerger(table, resolver, /*castsNothing=*/true).merge(table.schema(), source);
}

}  // namespace cerium
