// ALTER TABLE ... ADD, ALTER, CHANGE, RENAME, DROP and REPLACE of columns.

#include <absl/strings/match.h>

#include "catalyst/catalog/alter_errors.h"
#include "catalyst/parser/alter_statements.h"
#include "catalyst/parser/column_definitions.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/literals.h"
#include "catalyst/plans/alter_commands.h"

namespace cerium {
namespace {

constexpr std::string_view kAlteredColumn = "the name of a column";

class ColumnChangeParser {
 public:
  ColumnChangeParser(AstBuilder& parser, uint32_t start, PlanPtr table)
      : parser_(parser), start_(start), table_(std::move(table)) {}

  PlanPtr accept() {
    if (acceptOnColumns("ADD")) {
      std::vector<QualifiedColType> columns = parseNewColumns();
      return makeAt<AddColumns>(parser_.since(start_), table_, std::move(columns));
    }
    if (parser_.acceptSequence({"REPLACE", "COLUMNS"})) {
      return parseReplace();
    }
    if (parser_.acceptSequence({"RENAME", "COLUMN"})) {
      const NameParts column = parser_.parseQualifiedName(kAlteredColumn);
      parser_.expect("TO");
      const std::string newName = parser_.parseName(kAlteredColumn);
      return makeAt<RenameColumn>(parser_.since(start_), table_, column, newName);
    }
    if (acceptOnColumns("DROP")) return parseDrop();
    if (parser_.atAny({"ALTER", "CHANGE"})) return parseAlter();
    if (parser_.acceptSequence({"DROP", "CONSTRAINT"})) return parseDropConstraint();
    if (parser_.atAny({"CONSTRAINT", "CHECK", "PRIMARY", "UNIQUE", "FOREIGN"}, 1) &&
        parser_.accept("ADD")) {
      return parseAddConstraint();
    }
    return nullptr;
  }

 private:
  bool acceptOnColumns(std::string_view verb) {
    return parser_.acceptSequence({verb, "COLUMN"}) || parser_.acceptSequence({verb, "COLUMNS"});
  }

  /// FIRST, or AFTER and a name.
  bool acceptPosition(std::optional<change::ColumnPosition>& position) {
    if (!parser_.atAny({"FIRST", "AFTER"})) return false;
    position.emplace();
    if (parser_.advance().spelling == "AFTER") position->after = parser_.parseName(kAlteredColumn);
    return true;
  }

  std::vector<QualifiedColType> parseNewColumns() {
    const bool parenthesized = parser_.accept("(");
    std::vector<QualifiedColType> columns;
    do {
      columns.push_back(parseNewColumn());
    } while (parser_.accept(","));
    if (parenthesized) parser_.expect(")");
    return columns;
  }

  QualifiedColType parseNewColumn() {
    QualifiedColType added{.parent = parser_.parseQualifiedName(kAlteredColumn)};
    CatalogColumn column{.name = added.parent.back()};
    added.parent.pop_back();
    const Origin type = parser_.here();
    column.type = parseColumnType(parser_);
    if (column.type.dataType == kCalendarIntervalType)
      throw errors::calendarIntervalColumn().at(type);
    for (bool placed = false;;) {
      if (acceptColumnOption(parser_, column, errors::repeatedColumnDescriptor)) continue;
      const Origin position = parser_.here();
      if (!acceptPosition(added.position)) break;
      if (std::exchange(placed, true))
        throw errors::repeatedColumnDescriptor(column.name, "a position").at(position);
    }
    added.column = std::make_shared<CatalogColumn>(std::move(column));
    return added;
  }

  PlanPtr parseReplace() {
    std::vector<QualifiedColType> columns = parseNewColumns();
    const Origin origin = parser_.since(start_);
    for (const auto& [parent, column, position] : columns) {
      if (!column->nullable) throw errors::notInReplaceColumns("NOT NULL").at(origin);
      if (position) throw errors::notInReplaceColumns("a position").at(origin);
      if (!parent.empty()) throw errors::notInReplaceColumns("a field within a column").at(origin);
    }
    return makeAt<ReplaceColumns>(origin, table_, std::move(columns));
  }

  PlanPtr parseDrop() {
    const bool ifExists = parser_.acceptSequence({"IF", "EXISTS"});
    const bool parenthesized = parser_.accept("(");
    std::vector<NameParts> columns = parseColumnPaths(parser_);
    if (parenthesized) parser_.expect(")");
    return makeAt<DropColumns>(parser_.since(start_), table_, std::move(columns), ifExists);
  }

  PlanPtr parseAddConstraint() {
    if (!parser_.at("CHECK", 2) || !parser_.accept("CONSTRAINT")) {
      parser_.takeRemainingText();
      return makeAt<UnsupportedTableChange>(parser_.since(start_), table_,
                                            "constraints other than a CHECK with a name");
    }
    const std::string name = parser_.parseName("the name of a constraint");
    parser_.expect("CHECK");
    parser_.expect("(");
    const std::string condition = parseExpressionText(parser_);
    parser_.expect(")");
    return makeAt<AddCheckConstraint>(parser_.since(start_), table_, name, condition);
  }

  PlanPtr parseDropConstraint() {
    const bool ifExists = parser_.acceptSequence({"IF", "EXISTS"});
    const std::string name = parser_.parseName("the name of a constraint");
    parser_.acceptAny({"RESTRICT", "CASCADE"});  // Nothing depends on a CHECK.
    return makeAt<DropConstraint>(parser_.since(start_), table_, name, ifExists);
  }

  PlanPtr parseAlter() {
    const bool mayBeHiveStyle = parser_.advance().spelling == "CHANGE";
    parser_.accept("COLUMN");
    std::vector<AlterColumnSpec> specs;
    do {
      AlterColumnSpec& spec = specs.emplace_back(parser_.parseQualifiedName(kAlteredColumn));
      if (mayBeHiveStyle && atHiveStyleChange(spec.column)) {
        parseHiveStyleChange(spec);
      } else {
        parseAction(spec);
      }
    } while (parser_.accept(","));
    return makeAt<AlterColumns>(parser_.since(start_), table_, std::move(specs));
  }

  /// In `CHANGE a a INT`, the column's name comes twice. It may be one that starts an action.
  bool atHiveStyleChange(const NameParts& column) const {
    if (!parser_.atName() || parser_.atBoundary(1)) return false;
    if (!parser_.atAny({"TYPE", "COMMENT", "SET", "DROP", "AFTER"})) return true;
    return absl::EqualsIgnoreCase(parser_.peek().spelling, column.back()) && !parser_.at("TYPE") &&
           !parser_.at(TokenKind::kString, 1);
  }

  void parseHiveStyleChange(AlterColumnSpec& spec) {
    const Origin name = parser_.here();
    if (!absl::EqualsIgnoreCase(parser_.parseName(kAlteredColumn), spec.column.back())) {
      throw errors::notInHiveStyleChange("rename a column").at(name);
    }
    spec.type = std::make_shared<DeclaredType>(parseColumnType(parser_));
    if (parser_.at("NOT")) throw errors::notInHiveStyleChange("set NOT NULL").at(parser_.here());
    if (parser_.accept("COMMENT")) spec.comment = parseString(parser_);
    acceptPosition(spec.position);
  }

  void parseAction(AlterColumnSpec& spec) {
    if (parser_.accept("TYPE")) {
      spec.type = std::make_shared<DeclaredType>(parseColumnType(parser_));
    } else if (parser_.accept("COMMENT")) {
      spec.comment = parseString(parser_);
    } else if (parser_.acceptSequence({"SET", "DEFAULT"})) {
      spec.defaultValue = parseExpressionText(parser_);
    } else if (parser_.acceptSequence({"DROP", "DEFAULT"})) {
      spec.defaultValue = "";
    } else if (parser_.acceptSequence({"SET", "NOT", "NULL"})) {
      spec.nullable = false;
    } else if (parser_.acceptSequence({"DROP", "NOT", "NULL"})) {
      spec.nullable = true;
    } else if (parser_.atBoundary()) {
      throw errors::operationNotAllowed("ALTER COLUMN needs TYPE, COMMENT, SET or DROP")
          .at(parser_.since(start_));
    } else if (!acceptPosition(spec.position)) {
      parser_.fail("TYPE, COMMENT, SET or DROP");
    }
  }

  AstBuilder& parser_;
  uint32_t start_;
  PlanPtr table_;
};

}  // namespace

PlanPtr acceptColumnChange(AstBuilder& parser, uint32_t start, const PlanPtr& table) {
  return ColumnChangeParser(parser, start, table).accept();
}

}  // namespace cerium
