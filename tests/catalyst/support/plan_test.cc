#include "catalyst/support/plan_test.h"

#include <absl/strings/str_split.h>

#include "catalyst/optimizer/replace_expressions.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

PlanPtr find(const std::map<std::string, PlanPtr>& plans, const NameParts& name) {
  const auto plan = plans.find(absl::AsciiStrToLower(absl::StrJoin(name, ".")));
  return plan == plans.end() ? nullptr : plan->second;
}

size_t closingParenthesis(std::string_view text, size_t position) {
  for (int depth = 1; depth > 0;) {
    const char letter = text.at(++position);
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
  }
  return position;
}

Ptr<TreeNode> dropAliases(const TreeNode& node) {
  if (const auto* alias = node.as<SubqueryAlias>()) return dropAliases(*alias->child);
  return node.mapFieldNodes(dropAliases);
}

std::string namesAndTypes(const QueryPlan& plan) {
  std::string text;
  for (const AttributePtr& column : plan.output()) {
    text += fmt::format("{} {}, ", column->name, column->type.sql());
  }
  return text;
}

}  // namespace

TestCatalog::TestCatalog(std::string_view tables) {
  for (size_t start = 0; (start = tables.find_first_not_of(", \n", start)) < tables.size();) {
    const size_t open = tables.find('(', start);
    const size_t close = closingParenthesis(tables, open);
    const Schema schema = parseTableSchema(tables.substr(open + 1, close - open - 1));
    addTable(std::string(tables.substr(start, open - start)),
             make<LocalRelation>(toAttributes(schema)));
    start = close + 1;
  }
}

void TestCatalog::addTable(const std::string& name, const PlanPtr& relation) {
  const NameParts parts = absl::StrSplit(name, '.');
  tables_[absl::AsciiStrToLower(name)] = make<SubqueryAlias>(parts, relation);
}

void TestCatalog::addTempView(const std::string& name, std::string_view sql, const SqlConf& conf) {
  PlanPtr view = analyze(*this, sql, conf);
  views_[absl::AsciiStrToLower(name)] = std::move(view);
}

PlanPtr TestCatalog::lookupTempView(const NameParts& name) const { return find(views_, name); }
PlanPtr TestCatalog::lookupRelation(const NameParts& name) const { return find(tables_, name); }

std::vector<std::string> TestCatalog::relationNames() const {
  std::vector<std::string> names;
  for (const auto& [name, plan] : tables_) names.push_back(name);
  for (const auto& [name, plan] : views_) names.push_back(name);
  return names;
}

PlanPtr analyze(const SessionCatalog& catalog, std::string_view sql, const SqlConf& conf) {
  return Analyzer(catalog, conf).executeAndCheck(parsePlan(sql, conf));
}

PlanPtr analyze(std::string_view tables, std::string_view sql, const SqlConf& conf) {
  return analyze(TestCatalog(tables), sql, conf);
}

PlanPtr withoutSubqueryAliases(const PlanPtr& plan) {
  return &dropAliases(*plan)->to<LogicalPlan>();
}

std::string planText(const QueryPlan& plan) {
  const std::string tree = plan.treeString();
  std::map<std::string, size_t> columnIds;
  std::map<std::string, size_t> cteIds;
  std::string text;
  for (size_t i = 0; i < tree.size();) {
    const bool isCte = text.ends_with("CTERelationDef ") || text.ends_with("CTERelationRef ");
    if (!absl::ascii_isdigit(tree[i]) || (!isCte && !text.ends_with('#'))) {
      text += tree[i++];
      continue;
    }
    const size_t end = tree.find_first_not_of("0123456789", i);
    auto& ids = isCte ? cteIds : columnIds;
    text += std::to_string(ids.emplace(tree.substr(i, end - i), ids.size() + 1).first->second);
    i = end;
  }
  return text;
}

std::string stripIndent(std::string_view text) {
  std::string stripped;
  std::optional<size_t> indent;
  for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const size_t blanks = line.find_first_not_of(' ');
    if (!indent) indent = blanks;
    stripped += line.substr(std::min(*indent, blanks));
    stripped += '\n';
  }
  return stripped;
}

void expectPlan(const QueryPlan& plan, std::string_view expected) {
  const std::string actual = planText(plan);
  EXPECT_TRUE(actual == stripIndent(expected)) << "Expected:\n"
                                               << stripIndent(expected) << "Actual:\n"
                                               << actual;
}

void expectRewrite(const Rule& rule, const RewriteCase& test) {
  SCOPED_TRACE(test.sql);
  const PlanPtr before =
      replaceExpressions().apply(withoutSubqueryAliases(analyze(test.tables, test.sql)));
  if (!test.before.empty()) expectPlan(*before, test.before);

  const PlanPtr after = rule.apply(before);
  expectPlan(*after, test.after.empty() ? planText(*before) : std::string(test.after));
  EXPECT_EQ(namesAndTypes(*after), namesAndTypes(*before));
  after->forEach([](const LogicalPlan& each) {
    EXPECT_TRUE(each.resolved() && each.missingInput().empty()) << each.simpleString();
  });
  expectPlan(*rule.apply(after), planText(*after));
}

}  // namespace cerium
