#include "sources/avro/avro_schema.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "sources/avro/avro_errors.h"
#include "sources/stored_types.h"
#include "types/decimal.h"

namespace cerium::avro {
namespace {

/// In the order of Kind.
constexpr auto kKindNames =
    std::to_array<std::string_view>({"null", "boolean", "int", "long", "float", "double", "bytes",
                                     "string", "record", "enum", "fixed", "array", "map", "union"});

std::optional<Kind> kindNamed(std::string_view name) {
  if (name == "error") return Kind::kRecord;
  const auto* const found = std::ranges::find(kKindNames, name);
  if (found == kKindNames.end() || name == "union") return std::nullopt;
  return static_cast<Kind>(found - kKindNames.begin());
}

struct LogicalName {
  std::string_view name;
  Kind kind;
  Logical logical;
};

constexpr auto kLogicalNames = std::to_array<LogicalName>({
    {"decimal", Kind::kBytes, Logical::kDecimal},
    {"decimal", Kind::kFixed, Logical::kDecimal},
    {"custom-decimal", Kind::kLong, Logical::kDecimal},
    {"date", Kind::kInt, Logical::kDate},
    {"timestamp-millis", Kind::kLong, Logical::kTimestampMillis},
    {"timestamp-micros", Kind::kLong, Logical::kTimestampMicros},
    {"local-timestamp-millis", Kind::kLong, Logical::kLocalTimestampMillis},
    {"local-timestamp-micros", Kind::kLong, Logical::kLocalTimestampMicros},
    {"time-micros", Kind::kLong, Logical::kOther},
    {"timestamp-nanos", Kind::kLong, Logical::kOther},
    {"local-timestamp-nanos", Kind::kLong, Logical::kOther},
});

void readLogicalType(const JsonTree& json, AvroType& type) {
  type.catalystType = json.findString(kCatalystTypeAttribute);
  const std::optional<std::string> name = json.findString("logicalType");
  for (const LogicalName& known : kLogicalNames) {
    if (known.name == name && known.kind == type.kind) type.logical = known.logical;
  }
  if (type.logical != Logical::kDecimal) return;
  type.precision = json.findInt("precision").value_or(0);
  type.scale = json.findInt("scale").value_or(0);
  if (type.precision <= 0 || type.scale < 0 || type.scale > type.precision ||
      (type.is(Kind::kFixed) &&
       type.size < bytesForPrecision(std::min(type.precision, kMaxDecimalPrecision)))) {
    type.logical = Logical::kNone;
  }
}

std::string qualifiedName(const std::string& name, std::string_view space) {
  if (name.starts_with('.')) return name.substr(1);
  return name.contains('.') || space.empty() ? name : fmt::format("{}.{}", space, name);
}

std::string_view namespaceOf(std::string_view fullName) {
  const size_t dot = fullName.rfind('.');
  return fullName.substr(0, dot == std::string_view::npos ? 0 : dot);
}

const JsonTree& requiredMember(const JsonTree& json, std::string_view key, std::string_view owner) {
  const JsonTree* member = json.find(key);
  if (member == nullptr) throw Problem(fmt::format(R"({} has no "{}")", owner, key));
  return *member;
}

std::vector<std::string> stringsOf(const JsonTree* list) {
  std::vector<std::string> strings;
  if (list == nullptr) return strings;
  check(list->isArray() && std::ranges::all_of(list->items, &JsonTree::isString),
        "aliases or symbols are not a list of strings");
  for (const JsonTree& item : list->items) strings.push_back(item.text);
  return strings;
}

class SchemaParser {
 public:
  explicit SchemaParser(std::deque<AvroType>& types) : types_(types) {}

  /// `space` is the namespace of the nearest record around it.
  const AvroType* parse(const JsonTree& json, std::string_view space) {
    if (json.isArray()) return parseUnion(json, space);
    const std::optional<std::string> name = json.isString() ? json.text : json.findString("type");
    check(name.has_value(), R"(a type is neither a name, a union, nor an object with a "type")");
    const std::optional<Kind> kind = kindNamed(*name);
    if (!kind || (json.isString() && *kind > Kind::kString)) return lookUp(*name, space);

    AvroType& type = types_.emplace_back(*kind);
    if (type.is(Kind::kArray)) {
      type.items = parse(requiredMember(json, "items", "an array"), space);
    } else if (type.is(Kind::kMap)) {
      type.items = parse(requiredMember(json, "values", "a map"), space);
    } else if (*kind > Kind::kString) {
      parseNamed(json, space, type);
    }
    readLogicalType(json, type);
    return &type;
  }

 private:
  const AvroType* lookUp(const std::string& name, std::string_view space) const {
    auto found = named_.find(qualifiedName(name, space));
    if (found == named_.end()) found = named_.find(name);
    if (found == named_.end()) throw Problem(fmt::format("the type `{}` is not defined", name));
    return found->second;
  }

  const AvroType* parseUnion(const JsonTree& json, std::string_view space) {
    AvroType& type = types_.emplace_back(Kind::kUnion);
    absl::flat_hash_set<std::pair<Kind, std::string_view>> seen;
    for (const JsonTree& item : json.items) {
      const AvroType* branch = parse(item, space);
      check(!branch->is(Kind::kUnion), "a union lies directly in another");
      if (!seen.emplace(branch->kind, branch->fullName).second) {
        throw Problem(fmt::format("a union has `{}` twice", branch->name()));
      }
      type.branches.push_back(branch);
    }
    return &type;
  }

  void parseNamed(const JsonTree& json, std::string_view outerSpace, AvroType& type) {
    const std::string& name = requiredMember(json, "name", "a record, an enum or a fixed").text;
    type.fullName =
        qualifiedName(name, json.findString("namespace").value_or(std::string(outerSpace)));
    if (!named_.emplace(type.fullName, &type).second) {
      throw Problem(fmt::format("the type `{}` is defined twice", type.fullName));
    }
    const std::string_view space = namespaceOf(type.fullName);
    for (const std::string& alias : stringsOf(json.find("aliases"))) {
      type.aliases.push_back(qualifiedName(alias, space));
    }
    const std::string owner = fmt::format("`{}`", type.fullName);
    if (type.is(Kind::kEnum)) {
      type.symbols = stringsOf(&requiredMember(json, "symbols", owner));
      type.defaultSymbol = json.findString("default");
    } else if (type.is(Kind::kFixed)) {
      const int32_t size = json.findInt("size").value_or(-1);
      if (size < 0) throw Problem(owner + " has no valid size");
      type.size = size;
    } else {
      parseFields(requiredMember(json, "fields", owner), space, type);
    }
  }

  void parseFields(const JsonTree& list, std::string_view space, AvroType& record) {
    check(list.isArray(), "a record's fields are not a list");
    absl::flat_hash_set<std::string_view> seen;
    for (const JsonTree& field : list.items) {
      const std::string& name = requiredMember(field, "name", "a field").text;
      if (!seen.insert(name).second) {
        throw Problem(fmt::format("`{}` has two fields named `{}`", record.fullName, name));
      }
      const AvroType* type =
          parse(requiredMember(field, "type", fmt::format("the field `{}`", name)), space);
      record.fields.push_back({name, stringsOf(field.find("aliases")), type, field.find("default"),
                               field.findInt("field-id")});
    }
  }

  std::deque<AvroType>& types_;
  absl::flat_hash_map<std::string, const AvroType*> named_;
};

}  // namespace

std::string_view AvroType::name() const {
  if (fullName.empty()) return kKindNames[std::to_underlying(kind)];
  return std::string_view(fullName).substr(fullName.rfind('.') + 1);
}

std::vector<const AvroType*> AvroType::valueBranches() const {
  std::vector<const AvroType*> values = branches;
  std::erase_if(values, [](const AvroType* branch) { return branch->is(Kind::kNull); });
  return values;
}

const AvroType* AvroType::widerBranch() const {
  const std::vector<const AvroType*> values = valueBranches();
  if (values.size() != 2) return nullptr;
  const auto [narrower, wider] = std::ranges::minmax(values, {}, &AvroType::kind);
  const bool isPair = (narrower->is(Kind::kInt) && wider->is(Kind::kLong)) ||
                      (narrower->is(Kind::kFloat) && wider->is(Kind::kDouble));
  return isPair ? wider : nullptr;
}

AvroSchema::AvroSchema(std::string_view json)
    : tree_(JsonTree::parse(json)), root_(SchemaParser(types_).parse(tree_, "")) {}

std::string AvroSchema::json() const {
  std::string text;
  tree_.print(text);
  return text;
}

}  // namespace cerium::avro
