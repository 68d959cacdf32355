#pragma once

// A table's schema as the log stores it, and as a tree that is easy to change.

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/expressions/named_expressions.h"
#include "sources/delta/json_text.h"

namespace cerium::delta {

/// The keys of a field's metadata.
namespace keys {

inline constexpr std::string_view kColumnId = "delta.columnMapping.id";
inline constexpr std::string_view kComment = "comment";
inline constexpr std::string_view kDefault = "CURRENT_DEFAULT";
inline constexpr std::string_view kGenerationExpression = "delta.generationExpression";
inline constexpr std::string_view kIdentityStart = "delta.identity.start";
inline constexpr std::string_view kInvariants = "delta.invariants";
inline constexpr std::string_view kPhysicalName = "delta.columnMapping.physicalName";
inline constexpr std::string_view kTypeChanges = "delta.typeChanges";

}  // namespace keys

/// A whole schema, a column, a struct's field, an array's element, or a map's key or value.
struct FieldTree {
  static FieldTree of(const Schema& stored);
  static FieldTree of(const CatalogColumn& column);

  std::string name;
  /// Of a nested type, only the kind counts.
  DataType type;
  bool nullable = true;
  /// Only the fields of structs keep any.
  JsonObject metadata;
  /// As in DeclaredType.
  std::optional<int> maxLength;
  bool padded = false;
  std::vector<FieldTree> children;

  bool isStruct() const { return type.is(TypeKind::kStruct); }
  DataType dataType() const;
  DeclaredType declaredType() const;
  /// Of the root.
  Schema toSchema() const;
  CatalogColumn toColumn() const;

  /// These ignore case, as Delta does, and give null if there is none.
  FieldTree* findChild(std::string_view child);
  FieldTree* find(std::span<const std::string> path);

  /// Visits the fields of all structs in it, parents first.
  void forEachField(absl::FunctionRef<void(const NameParts& path, FieldTree& field)> visit);
  /// Takes out what Delta notes for itself, at any depth.
  void removeInternalMetadata();
};

/// As Spark's `DataType.json`.
std::string typeToJson(const DataType& type);
std::string fieldToJson(const StructField& field);

/// Whether one of the fields of any struct in the schema passes the test.
bool anyField(const Schema& schema, absl::FunctionRef<bool(const StructField&)> test);
bool hasMetadata(const StructField& field, std::string_view key);

/// Whether `prefix` is the path or leads to it, in any case.
bool leadsTo(std::span<const std::string> prefix, std::span<const std::string> path);

}  // namespace cerium::delta
