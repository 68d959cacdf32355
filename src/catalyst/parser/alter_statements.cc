#include "catalyst/parser/alter_statements.h"

#include <fmt/format.h>

#include "catalyst/catalog/table_errors.h"
#include "catalyst/parser/column_definitions.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/statements.h"
#include "catalyst/parser/transforms.h"
#include "catalyst/plans/alter_commands.h"

namespace cerium {
namespace {

constexpr std::string_view kAlteredTable = "the name of a table";

/// Reads ALTER TABLE or ALTER VIEW, from the name on.
class AlterParser {
 public:
  AlterParser(AstBuilder& parser, uint32_t start, bool isView)
      : parser_(parser),
        start_(start),
        isView_(isView),
        tableOrView_(parseObjectName<UnresolvedTableOrView>(parser, kAlteredTable)),
        table_(makeAt<UnresolvedTable>(
            tableOrView_->origin(), tableOrView_->to<UnresolvedTableOrView>().multipartIdentifier,
            "This form of ALTER TABLE")) {}

  PlanPtr parse() {
    if (PlanPtr command = acceptSharedWithViews()) return command;
    if (isView_ && parser_.atAny({"ADD", "DROP"})) refuseHiveForm();
    if (isView_) parser_.fail("RENAME TO, SET TBLPROPERTIES or UNSET TBLPROPERTIES");
    if (parser_.at("PARTITION")) return parseChangeOfPartition();
    if (PlanPtr command = acceptColumnChange(parser_, start_, table_)) return command;
    if (PlanPtr command = acceptStorageChange(tableOrView_, table_)) return command;
    if (PlanPtr command = acceptIcebergChange()) return command;
    if (parser_.accept("ADD")) return parseAddPartitions();
    if (parser_.accept("DROP")) return parseDropPartitions();
    if (parser_.acceptSequence({"RECOVER", "PARTITIONS"})) return finish<RepairTable>(table_);
    if (parser_.acceptSequence({"CLUSTER", "BY"})) return parseClusterBy();
    if (parser_.acceptSequence({"DEFAULT", "COLLATION"})) {
      parseDefaultCollation(parser_);
      return finish<SetTableProperties>(table_, std::make_shared<Properties>());
    }
    failAtChange();
  }

 private:
  /// The arguments must have been read.
  template <class Statement, class... Arguments>
  PlanPtr finish(Arguments... arguments) const {
    return makeAt<Statement>(parser_.since(start_), std::move(arguments)...);
  }

  [[noreturn]] void refuseHiveForm() const {
    const std::string form =
        fmt::format("ALTER {} ... {}{}", isView_ ? "VIEW" : "TABLE", parser_.peek().spelling,
                    parser_.at("SET") || isView_ ? " " + parser_.peek(1).spelling : "");
    throw errors::invalidClause(form).at(parser_.here());
  }

  [[noreturn]] void failAtChange() const {
    if (parser_.atAny({"NOT", "CLUSTERED", "SKEWED", "EXCHANGE", "ARCHIVE", "UNARCHIVE", "TOUCH",
                       "COMPACT", "CONCATENATE", "CHANGE", "REPLACE"}) ||
        (parser_.at("SET") && parser_.atAny({"FILEFORMAT", "SKEWED"}, 1))) {
      refuseHiveForm();
    }
    parser_.fail("a change, such as ADD, RENAME or SET");
  }

  PlanPtr acceptSharedWithViews() {
    if (parser_.acceptSequence({"RENAME", "TO"})) {
      return finish<RenameTable>(tableOrView_, parser_.parseQualifiedName("a new name"), isView_);
    }
    if (parser_.acceptSequence({"SET", "TBLPROPERTIES"})) {
      return finish<SetTableProperties>(
          tableOrView_, std::make_shared<Properties>(parseTableProperties(parser_)), isView_);
    }
    if (!parser_.acceptSequence({"UNSET", "TBLPROPERTIES"})) return nullptr;
    parser_.acceptSequence({"IF", "EXISTS"});  // A missing key is no error without it either.
    parser_.expect("(");
    std::vector<std::string> keys;
    do {
      const Origin key = parser_.here();
      checkTablePropertyKey(keys.emplace_back(parsePropertyKey(parser_)), key);
      if (!parser_.atBoundary())
        throw errors::operationNotAllowed("UNSET takes keys without values").at(key);
    } while (parser_.accept(","));
    parser_.expect(")");
    return finish<UnsetTableProperties>(tableOrView_, std::move(keys), isView_);
  }

  /// As in Spark, SET SERDE and SET LOCATION refuse a view in different words.
  PlanPtr acceptStorageChange(const PlanPtr& ofSerde, const PlanPtr& ofLocation) {
    if (parser_.acceptSequence({"SET", "LOCATION"}))
      return finish<SetTableLocation>(ofLocation, parseLocation(parser_));
    std::optional<std::string> serde;
    if (parser_.acceptSequence({"SET", "SERDE"})) serde = parseString(parser_);
    const bool hasProperties = parser_.acceptSequence({serde ? "WITH" : "SET", "SERDEPROPERTIES"});
    if (!serde && !hasProperties) return nullptr;
    return finish<SetTableSerDeProperties>(
        ofSerde, serde,
        std::make_shared<Properties>(hasProperties ? parseProperties(parser_) : Properties()));
  }

  /// The clauses that Iceberg's extensions add to Spark's.
  PlanPtr acceptIcebergChange() {
    if (parser_.at("WRITE")) parser_.refuse("ALTER TABLE ... WRITE ORDERED BY or DISTRIBUTED BY");
    if (parser_.at("IDENTIFIER", 1) && parser_.at("FIELDS", 2)) parser_.refuse("IDENTIFIER FIELDS");
    if (parser_.atAny({"BRANCH", "TAG"}, parser_.atSequence({"CREATE", "OR"}) ? 3 : 1)) {
      parser_.refuse("changes to branches and tags");
    }
    const bool drops = parser_.atAny({"DROP", "REPLACE"});
    const bool adds = parser_.atAny({"ADD", "REPLACE"});
    if (!(drops || adds) ||
        !parser_.acceptSequence({parser_.peek().spelling, "PARTITION", "FIELD"})) {
      return nullptr;
    }
    std::optional<Transform> dropped;
    std::optional<Transform> added;
    std::optional<std::string> name;
    if (drops) dropped = parseTransform(parser_);
    if (drops && adds) parser_.expect("WITH");
    if (adds) added = parseTransform(parser_);
    if (adds && parser_.accept("AS")) name = parser_.parseName("the name of a partition field");
    return finish<AlterPartitionField>(table_, dropped, added, name);
  }

  PlanPtr parsePartition() {
    if (!parser_.atSequence({"PARTITION", "("})) parser_.fail("PARTITION and its values");
    return withPartitionSpec(parser_, table_);
  }

  PlanPtr parseChangeOfPartition() {
    const PlanPtr partition = parsePartition();
    if (parser_.acceptSequence({"RENAME", "TO"}))
      return finish<RenamePartitions>(partition, parsePartition());
    if (PlanPtr command = acceptStorageChange(partition, partition)) return command;
    failAtChange();
  }

  PlanPtr parseAddPartitions() {
    const bool ifNotExists = parser_.acceptSequence({"IF", "NOT", "EXISTS"});
    Plans partitions;
    std::vector<std::optional<std::string>> locations;
    do {
      partitions.push_back(parsePartition());
      locations.emplace_back();
      if (parser_.accept("LOCATION")) locations.back() = parseLocation(parser_);
    } while (parser_.at("PARTITION"));
    return finish<AddPartitions>(table_, std::move(partitions), std::move(locations), ifNotExists);
  }

  PlanPtr parseDropPartitions() {
    const bool ifExists = parser_.acceptSequence({"IF", "EXISTS"});
    Plans partitions;
    do {
      partitions.push_back(parsePartition());
    } while (parser_.accept(","));
    parser_.accept("PURGE");  // There is no trash to pass by.
    return finish<DropPartitions>(table_, std::move(partitions), ifExists);
  }

  PlanPtr parseClusterBy() {
    if (parser_.accept("NONE")) return finish<AlterTableClusterBy>(table_);
    parser_.expect("(");
    std::vector<NameParts> columns = parseColumnPaths(parser_);
    parser_.expect(")");
    return finish<AlterTableClusterBy>(table_, std::move(columns));
  }

  AstBuilder& parser_;
  uint32_t start_;
  bool isView_;
  PlanPtr tableOrView_;
  PlanPtr table_;
};

/// Whether ALTER VIEW is next, in a form that ALTER TABLE has too.
bool atAlterViewLikeTable(const TokenStream& tokens) {
  if (!tokens.atSequence({"ALTER", "VIEW"})) return false;
  size_t ahead = 1;
  do {
    ++ahead;
    ahead = tokens.at("IDENTIFIER", ahead) && tokens.at("(", ahead + 1)
                ? tokens.pastParentheses(ahead + 1)
                : ahead + 1;
  } while (tokens.at(".", ahead));
  return tokens.atAny({"RENAME", "SET", "UNSET", "ADD", "DROP"}, ahead);
}

/// As in Spark, NULL is the empty comment.
std::string parseCommentText(TokenStream& tokens) {
  tokens.expect("IS");
  return tokens.accept("NULL") ? std::string() : parseString(tokens);
}

PlanPtr parseCommentOn(AstBuilder& parser, uint32_t start) {
  if (atDatabaseKeyword(parser)) {
    parser.advance();
    const PlanPtr name = parseObjectName<UnresolvedNamespace>(parser, "the name of a database");
    const std::string comment = parseCommentText(parser);
    return makeAt<CommentOnNamespace>(parser.since(start), name, comment);
  }
  if (!parser.accept("TABLE")) parser.fail("TABLE or DATABASE");
  const PlanPtr table = parseObjectName<UnresolvedTable>(parser, kAlteredTable, "COMMENT ON TABLE");
  const auto properties =
      std::make_shared<Properties>(Properties{{"comment", parseCommentText(parser)}});
  return makeAt<SetTableProperties>(parser.since(start), table, properties);
}

PlanPtr parseRepair(AstBuilder& parser, uint32_t start) {
  const PlanPtr table = parseObjectName<UnresolvedTable>(parser, kAlteredTable, "REPAIR TABLE");
  const bool adds = !parser.at("DROP");
  const bool drops = parser.atAny({"DROP", "SYNC"});
  if (parser.acceptAny({"ADD", "DROP", "SYNC"})) parser.expect("PARTITIONS");
  return makeAt<RepairTable>(parser.since(start), table, adds, drops);
}

PlanPtr parseLoadData(AstBuilder& parser, uint32_t start) {
  const bool isLocal = parser.accept("LOCAL");
  parser.expect("INPATH");
  const std::string path = parseLocation(parser);
  const bool isOverwrite = parser.accept("OVERWRITE");
  parser.expect("INTO");
  parser.expect("TABLE");
  const PlanPtr table = withPartitionSpec(
      parser, parseObjectName<UnresolvedTable>(parser, kAlteredTable, "LOAD DATA"));
  return makeAt<LoadData>(parser.since(start), table, path, isLocal, isOverwrite);
}

}  // namespace

PlanPtr acceptAlterStatement(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (parser.acceptSequence({"ALTER", "TABLE"})) return AlterParser(parser, start, false).parse();
  if (atAlterViewLikeTable(parser) && parser.acceptSequence({"ALTER", "VIEW"})) {
    return AlterParser(parser, start, true).parse();
  }
  if (parser.acceptSequence({"COMMENT", "ON"})) return parseCommentOn(parser, start);
  if (parser.acceptSequence({"MSCK", "REPAIR", "TABLE"}) ||
      parser.acceptSequence({"REPAIR", "TABLE"})) {
    return parseRepair(parser, start);
  }
  if (parser.acceptSequence({"LOAD", "DATA"})) return parseLoadData(parser, start);
  return nullptr;
}

}  // namespace cerium
