#include "sources/delta/field_tree.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include <ranges>

#include "catalyst/parser/schema_text.h"
#include "sources/parquet/spark_schema.h"
#include "text/json/metadata_json.h"

namespace cerium::delta {
namespace {

/// Spark stores CHAR and VARCHAR as STRING, and the column's whole type under this key.
constexpr std::string_view kRawTypeKey = "__CHAR_VARCHAR_TYPE_STRING";

void applyDeclared(FieldTree& tree, const DeclaredType& declared) {
  if (tree.type.kind() != declared.dataType.kind()) return;
  if (declared.maxLength) {
    tree.maxLength = declared.maxLength;
    tree.padded = declared.padded;
  }
  for (const auto& [field, inner] : std::views::zip(declared.dataType.fields(), declared.fields)) {
    FieldTree* child = tree.findChild(field.name);
    if (child == nullptr) continue;
    if (inner.comment) child->metadata.set(keys::kComment, quoteJson(*inner.comment));
    applyDeclared(*child, inner);
  }
}

FieldTree treeOf(const StructField& field) {
  FieldTree tree{field.name, field.type, field.nullable,
                 JsonObject::parse(field.metadata.json()).value_or(JsonObject())};
  for (const StructField& child : field.type.fields()) tree.children.push_back(treeOf(child));
  if (const std::optional<std::string> raw = tree.metadata.findString(kRawTypeKey)) {
    try {
      applyDeclared(tree, parseDataTypeString(*raw, {}));
      tree.metadata.erase(kRawTypeKey);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // Spark does not quote the names in it. Such a text stays as it is.
    }
  }
  return tree;
}

StructField fieldOf(const FieldTree& tree) {
  return {tree.name, tree.dataType(), tree.nullable, Metadata(tree.metadata.toString())};
}

void visitFields(FieldTree& parent, NameParts& path,
                 absl::FunctionRef<void(const NameParts&, FieldTree&)> visit) {
  for (FieldTree& child : parent.children) {
    path.push_back(child.name);
    if (parent.isStruct()) visit(path, child);
    visitFields(child, path, visit);
    path.pop_back();
  }
}

void eraseInternalKeys(JsonObject& metadata) {
  const auto members = metadata.members();
  for (const auto& [key, value] : members) {
    if (key.starts_with("delta.")) metadata.erase(key);
  }
}

}  // namespace

FieldTree FieldTree::of(const Schema& stored) { return treeOf({"", DataType::structOf(stored)}); }

FieldTree FieldTree::of(const CatalogColumn& column) {
  FieldTree tree = treeOf({column.name, column.type.dataType, column.nullable, column.metadata});
  applyDeclared(tree, column.type);
  const auto note = [&](std::string_view key, const std::optional<std::string>& text) {
    if (text) tree.metadata.set(key, quoteJson(*text));
  };
  note(keys::kComment, column.comment);
  note(keys::kDefault, column.defaultValue);
  note(keys::kGenerationExpression, column.generationExpression);
  return tree;
}

DataType FieldTree::dataType() const {
  if (type.is(TypeKind::kArray))
    return DataType::array(children[0].dataType(), children[0].nullable);
  if (type.is(TypeKind::kMap)) {
    return DataType::map(children[0].dataType(), children[1].dataType(), children[1].nullable);
  }
  if (!isStruct()) return type;
  return DataType::structOf(children | std::views::transform(fieldOf) | std::ranges::to<Schema>());
}

DeclaredType FieldTree::declaredType() const {
  DeclaredType declared{dataType(), maxLength, padded};
  for (const FieldTree& child : children) {
    declared.fields.emplace_back(child.declaredType()).comment =
        child.metadata.findString(keys::kComment);
  }
  return declared;
}

Schema FieldTree::toSchema() const {
  Schema schema;
  for (FieldTree column : children) {
    if (const DeclaredType declared = column.declaredType(); declared.limitsLength()) {
      column.metadata.set(kRawTypeKey, quoteJson(declared.simpleString()));
    }
    schema.push_back(fieldOf(column));
  }
  return schema;
}

CatalogColumn FieldTree::toColumn() const {
  FieldTree visible = *this;
  visible.removeInternalMetadata();
  visible.metadata.erase(keys::kComment).erase(keys::kDefault).erase("EXISTS_DEFAULT");
  return {.name = name,
          .type = visible.declaredType(),
          .nullable = nullable,
          .comment = metadata.findString(keys::kComment),
          .defaultValue = metadata.findString(keys::kDefault),
          .generationExpression = metadata.findString(keys::kGenerationExpression),
          .metadata = Metadata(visible.metadata.toString())};
}

FieldTree* FieldTree::findChild(std::string_view child) {
  const auto found = std::ranges::find_if(
      children, [&](const FieldTree& field) { return absl::EqualsIgnoreCase(field.name, child); });
  return found == children.end() ? nullptr : &*found;
}

FieldTree* FieldTree::find(std::span<const std::string> path) {
  if (path.empty()) return this;
  FieldTree* child = findChild(path.front());
  return child ? child->find(path.subspan(1)) : nullptr;
}

void FieldTree::forEachField(absl::FunctionRef<void(const NameParts&, FieldTree&)> visit) {
  NameParts path;
  visitFields(*this, path, visit);
}

void FieldTree::removeInternalMetadata() {
  eraseInternalKeys(metadata);
  for (FieldTree& child : children) child.removeInternalMetadata();
}

std::string typeToJson(const DataType& type) {
  if (type.is(TypeKind::kArray)) {
    return fmt::format(R"({{"type":"array","elementType":{},"containsNull":{}}})",
                       typeToJson(type.elementType()), type.containsNull());
  }
  if (type.is(TypeKind::kMap)) {
    return fmt::format(R"({{"type":"map","keyType":{},"valueType":{},"valueContainsNull":{}}})",
                       typeToJson(type.keyType()), typeToJson(type.valueType()),
                       type.containsNull());
  }
  if (!type.is(TypeKind::kStruct)) return parquet::toSparkJson(type);
  std::vector<std::string> fields;
  for (const StructField& field : type.fields()) fields.push_back(fieldToJson(field));
  return fmt::format(R"({{"type":"struct","fields":{}}})", jsonArray(fields));
}

std::string fieldToJson(const StructField& field) {
  return fmt::format(R"({{"name":{},"type":{},"nullable":{},"metadata":{}}})",
                     quoteJson(field.name), typeToJson(field.type), field.nullable,
                     field.metadata.json());
}

bool anyField(const Schema& schema, absl::FunctionRef<bool(const StructField&)> test) {
  const auto within = [&](this const auto& self, const DataType& type) -> bool {
    if (type.is(TypeKind::kStruct)) return anyField(type.fields(), test);
    return std::ranges::any_of(type.fields(), self, &StructField::type);
  };
  return std::ranges::any_of(
      schema, [&](const StructField& field) { return test(field) || within(field.type); });
}

bool hasMetadata(const StructField& field, std::string_view key) {
  return metadataMember(field.metadata, key).has_value();
}

bool leadsTo(std::span<const std::string> prefix, std::span<const std::string> path) {
  return prefix.size() <= path.size() &&
         std::ranges::equal(prefix, path.first(prefix.size()), absl::EqualsIgnoreCase);
}

}  // namespace cerium::delta
