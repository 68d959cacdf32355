#pragma once

// The statements that are not queries, by the file that reads them. An `accept` function gives null
// if none of its statements is next.

#include "catalyst/parser/ast_builder.h"

namespace cerium {

/// What stands before the word TABLE or VIEW.
struct CreateHeader {
  uint32_t start = 0;
  bool replace = false;
  /// CREATE OR REPLACE, and not REPLACE alone.
  bool orCreate = false;
  bool global = false;
  bool temporary = false;
};

// database_statements.cc
bool atDatabaseKeyword(const TokenStream& tokens, size_t ahead = 0);
PlanPtr parseCreateDatabase(AstBuilder& parser, uint32_t start);
PlanPtr acceptDatabaseStatement(AstBuilder& parser);

// table_statements.cc
PlanPtr parseCreateTable(AstBuilder& parser, const CreateHeader& header);
PlanPtr acceptTableStatement(AstBuilder& parser);

// view_statements.cc
PlanPtr parseCreateView(AstBuilder& parser, const CreateHeader& header);
PlanPtr acceptViewStatement(AstBuilder& parser);

// insert_statements.cc
/// Whether an INSERT is next, perhaps after a WITH or a FROM clause.
bool atInsert(const TokenStream& tokens);
PlanPtr parseInsert(AstBuilder& parser);

// show_statements.cc
PlanPtr acceptShow(AstBuilder& parser);
PlanPtr parseDescribe(AstBuilder& parser);

}  // namespace cerium
