#include "catalyst/parser/column_definitions.h"

#include "catalyst/catalog/char_padding.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/literals.h"

namespace cerium {

namespace {

/// `GENERATED ALWAYS AS (a + 1)`
bool acceptGeneration(AstBuilder& parser, CatalogColumn& column) {
  const Origin option = parser.here();
  if (!parser.accept("GENERATED")) return false;
  if (parser.at("BY") || parser.at("IDENTITY", 2)) parser.refuse("identity columns");
  if (column.generationExpression) {
    throw errors::duplicateColumnOption(column.name, "GENERATED ALWAYS AS").at(option);
  }
  for (const std::string_view word : {"ALWAYS", "AS", "("}) parser.expect(word);
  column.generationExpression = parseExpressionText(parser);
  parser.expect(")");
  return true;
}

}  // namespace

DeclaredType parseColumnType(TokenStream& tokens) {
  return applyCharAsVarchar(parseDeclaredType(tokens), tokens.conf());
}

bool acceptColumnOption(AstBuilder& parser, CatalogColumn& column, RepeatedOptionError repeated) {
  const uint32_t start = parser.mark();
  const auto allowOnce = [&](bool seen) {
    const Origin option = parser.since(start);
    if (seen) throw repeated(column.name, option.fragment()).at(option);
  };
  if (parser.acceptSequence({"NOT", "NULL"})) {
    allowOnce(!column.nullable);
    column.nullable = false;
  } else if (parser.accept("COMMENT")) {
    allowOnce(column.comment.has_value());
    column.comment = parseString(parser);
  } else if (parser.accept("DEFAULT")) {
    allowOnce(column.defaultValue.has_value());
    column.defaultValue = parseExpressionText(parser);
  } else {
    return false;
  }
  return true;
}

CatalogColumn parseColumnDefinition(AstBuilder& parser) {
  CatalogColumn column{.name = parser.parseName("the name of a column")};
  column.type = parseColumnType(parser);
  while (acceptColumnOption(parser, column, errors::duplicateColumnOption) ||
         acceptGeneration(parser, column)) {
  }
  if (column.generationExpression && column.defaultValue) {
    throw errors::generatedColumnWithDefault(column.name);
  }
  return column;
}

std::string parseExpressionText(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.parseExpression();
  return parser.textSince(start);
}

std::vector<NameParts> parseColumnPaths(TokenStream& tokens) {
  std::vector<NameParts> paths;
  do {
    paths.push_back(tokens.parseQualifiedName("the name of a column"));
  } while (tokens.accept(","));
  return paths;
}

void parseDefaultCollation(TokenStream& tokens) {
  if (!tokens.accept("UTF8_BINARY")) tokens.refuse("the collation " + tokens.peek().spelling);
}

}  // namespace cerium
