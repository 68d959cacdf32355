// CREATE TABLE, DROP TABLE, TRUNCATE and REFRESH TABLE.

#include <absl/strings/match.h>

#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/partitioning.h"
#include "catalyst/catalog/table_errors.h"
#include "catalyst/parser/alter_statements.h"
#include "catalyst/parser/column_definitions.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/hive_clauses.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/statements.h"
#include "catalyst/parser/transforms.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/view_commands.h"

namespace cerium {
namespace {

constexpr std::string_view kTableName = "the name of a table";

/// The first column may be named as a query starts: `(from DATE, to DATE)`.
bool atColumnDefinitions(const TokenStream& tokens) {
  if (!tokens.atParenthesizedQuery()) return tokens.at("(");
  return !tokens.at("SELECT", 1) && tokens.atName(1) && tokens.atName(2) &&
         (tokens.atBoundary(3) || tokens.atAny({"NOT", "COMMENT", "DEFAULT", "<"}, 3) ||
          (tokens.at("(", 3) && tokens.at(TokenKind::kNumber, 4)));
}

CatalogColumns parseColumnDefinitions(AstBuilder& parser) {
  parser.expect("(");
  CatalogColumns columns;
  do {
    if (parser.at("CONSTRAINT") && parser.atAny({"CHECK", "PRIMARY", "UNIQUE", "FOREIGN"}, 2)) {
      parser.refuse("constraints in CREATE TABLE");
    }
    columns.push_back(parseColumnDefinition(parser));
  } while (parser.accept(","));
  parser.expect(")");
  return columns;
}

/// Reads what follows the name and the columns of a new table.
class TableClauses {
 public:
  TableClauses(AstBuilder& parser, CatalogTable& table)
      : parser_(parser), table_(table), clauses_(parser), hive_(parser) {}

  /// A table that is LIKE another takes ROW FORMAT only together with STORED AS.
  UnresolvedTableSpec parse(bool isLike) {
    const uint32_t start = parser_.mark();
    while (hive_.accept() || acceptLayout() || acceptOther()) {
    }
    const Origin origin = parser_.since(start);
    if (!hive_.empty() && !table_.provider.empty()) throw errors::twoTableFormats().at(origin);
    if (isLike ? hive_.hasStoredAs() : !hive_.empty()) hive_.applyTo(table_);
    // Hive's metastore takes this property for the comment. For other tables, the format decides.
    if (table_.hiveStorage || isLike) {
      const auto comment = table_.properties.extract("comment");
      if (comment && table_.hiveStorage && !table_.comment) table_.comment = comment.mapped();
    }
    if (!spec_.clusteringColumns.empty()) {
      if (table_.bucketSpec) throw errors::clusteringWithBuckets().at(origin);
      if (!spec_.partitioning.empty()) throw errors::clusteringWithPartitions().at(origin);
    }
    return spec_;
  }

 private:
  bool acceptLayout() {
    if (clauses_.accept({"PARTITIONED", "BY"})) {
      parsePartitioning();
    } else if (clauses_.accept({"CLUSTERED", "BY"})) {
      setBuckets(parseBucketSpec(parser_));
    } else if (clauses_.accept({"CLUSTER", "BY"})) {
      parser_.expect("(");
      spec_.clusteringColumns = parseColumnPaths(parser_);
      parser_.expect(")");
    } else if (parser_.atSequence({"SKEWED", "BY"})) {
      throw errors::invalidClause("SKEWED BY").at(parser_.here());
    } else {
      return false;
    }
    return true;
  }

  bool acceptOther() {
    if (clauses_.accept({"USING"})) {
      table_.provider = parseProvider(parser_);
    } else if (clauses_.accept({"OPTIONS"})) {
      parseOptions();
    } else if (clauses_.accept({"LOCATION"})) {
      setLocation(parseLocation(parser_));
    } else if (clauses_.accept({"COMMENT"})) {
      table_.comment = parseString(parser_);
    } else if (clauses_.accept({"TBLPROPERTIES"})) {
      table_.properties = parseTableProperties(parser_);
    } else if (clauses_.accept({"DEFAULT", "COLLATION"})) {
      parseDefaultCollation(parser_);
    } else {
      return false;
    }
    return true;
  }

  void parseOptions() {
    const Properties options = parseProperties(parser_, [&](const std::string& key) {
      spec_.options.push_back({key, parseExpressionText(parser_)});
    });
    for (const auto& [key, value] : options) {
      if (absl::EqualsIgnoreCase(key, "path")) {
        setLocation(value);
      } else {
        table_.options[key] = value;
      }
    }
  }

  void setBuckets(BucketSpec spec) {
    if (table_.bucketSpec) throw errors::multipleBucketSpecs().at(parser_.here());
    table_.bucketSpec = std::move(spec);
  }

  void setLocation(const std::string& location) {
    if (location.empty()) throw errors::emptyLocation().at(parser_.here());
    if (!table_.location.empty()) throw errors::twoTableLocations().at(parser_.here());
    table_.location = location;
    table_.type = CatalogTableType::kExternal;
  }

  /// `(a, b)` names columns of the table, and `(a INT, b STRING)` adds them.
  void parsePartitioning() {
    const uint32_t start = parser_.mark();
    const size_t numColumns = table_.columns.size();
    parser_.expect("(");
    do {
      if (std::optional<BucketSpec> buckets = acceptBucketOfColumns(parser_)) {
        setBuckets(*std::move(buckets));
      } else if (parser_.atBoundary(1) || parser_.atAny({"(", "."}, 1)) {
        spec_.partitioning.push_back(parseTransform(parser_));
      } else {
        table_.columns.push_back(parseColumnDefinition(parser_));
        spec_.partitioning.push_back({"identity", {table_.columns.back().name}});
      }
    } while (parser_.accept(","));
    parser_.expect(")");
    const size_t numAdded = table_.columns.size() - numColumns;
    if (numAdded != 0 && numAdded != spec_.partitioning.size()) {
      throw errors::operationNotAllowed("PARTITIONED BY gives types to all its columns, or to none")
          .at(parser_.since(start));
    }
  }

  AstBuilder& parser_;
  CatalogTable& table_;
  ClauseSet clauses_;
  HiveFormatClauses hive_;
  UnresolvedTableSpec spec_;
};

/// CREATE TEMPORARY TABLE is an older way to make a temporary view of files.
PlanPtr asTemporaryView(const Origin& origin, const NameParts& name, CatalogTable table,
                        bool hasQueryOrCondition) {
  if (hasQueryOrCondition) {
    throw errors::operationNotAllowed(
        "A temporary table can have neither a query nor IF NOT EXISTS. Use CREATE TEMPORARY VIEW")
        .at(origin);
  }
  if (table.provider.empty()) throw errors::temporaryTableWithoutFormat().at(origin);
  if (!table.location.empty()) table.options["path"] = table.location;
  return makeAt<CreateTempViewUsing>(origin, name,
                                     std::make_shared<CatalogTable>(std::move(table)));
}

}  // namespace

PlanPtr parseCreateTable(AstBuilder& parser, const CreateHeader& header) {
  const auto table = std::make_shared<CatalogTable>();
  if (parser.accept("EXTERNAL")) table->type = CatalogTableType::kExternal;
  parser.expect("TABLE");
  const bool ifNotExists = !header.replace && parser.acceptSequence({"IF", "NOT", "EXISTS"});
  const PlanPtr name = parseObjectName<UnresolvedIdentifier>(parser, kTableName);
  PlanPtr source;
  if (!header.temporary && !header.replace && parser.accept("LIKE")) {
    source = parseObjectName<UnresolvedTableOrView>(parser, kTableName);
  } else if (atColumnDefinitions(parser)) {
    table->columns = parseColumnDefinitions(parser);
  }
  const UnresolvedTableSpec spec = TableClauses(parser, *table).parse(source != nullptr);
  const bool hasQuery = !source && (parser.accept("AS") || parser.atQuery());
  const PlanPtr query = hasQuery ? parser.parseQuery() : nullptr;

  const Origin origin = parser.since(header.start);
  if ((query || source) && !table->columns.empty()) {
    throw errors::operationNotAllowed("A table that takes its columns from elsewhere can list none")
        .at(origin);
  }
  if (header.replace) {
    return query ? PlanPtr(makeAt<ReplaceTableAsSelect>(origin, name, query, table, header.orCreate,
                                                        spec))
                 : makeAt<ReplaceTable>(origin, name, table, header.orCreate, spec);
  }
  if ((header.temporary || source) && (!spec.options.empty() || !spec.clusteringColumns.empty())) {
    throw errors::operationNotAllowed(
        "This form of CREATE TABLE takes no CLUSTER BY, and no expression as an option")
        .at(origin);
  }
  if (header.temporary || source) applyTransforms(spec.partitioning, *table);
  if (header.temporary) {
    return asTemporaryView(origin, name->to<UnresolvedIdentifier>().nameParts, *table,
                           hasQuery || ifNotExists);
  }
  if (source) return makeAt<CreateTableLike>(origin, name, source, table, ifNotExists);
  if (query) return makeAt<CreateTableAsSelect>(origin, name, query, table, ifNotExists, spec);
  return makeAt<CreateTable>(origin, name, table, ifNotExists, spec);
}

PlanPtr acceptTableStatement(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (parser.acceptSequence({"DROP", "TABLE"})) {
    const bool ifExists = parser.acceptSequence({"IF", "EXISTS"});
    const PlanPtr name = parseObjectName<UnresolvedIdentifier>(parser, kTableName, true);
    const bool purge = parser.accept("PURGE");
    return makeAt<DropTable>(parser.since(start), name, ifExists, purge);
  }
  if (parser.accept("TRUNCATE")) {
    parser.expect("TABLE");
    const PlanPtr table = withPartitionSpec(
        parser, parseObjectName<UnresolvedTable>(parser, kTableName, "TRUNCATE TABLE"));
    return makeAt<TruncateTable>(parser.since(start), table);
  }
  if (parser.acceptSequence({"REFRESH", "TABLE"})) {
    const PlanPtr table = parseObjectName<UnresolvedTableOrView>(parser, kTableName);
    return makeAt<RefreshTable>(parser.since(start), table);
  }
  return acceptAlterStatement(parser);
}

}  // namespace cerium
