// Resolves what commands say about catalogs, databases and partitions.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/catalog_rules.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/runtime_replaceable.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/namespace_in_current_catalog.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium::analysis {
namespace {

/// The statement's catalog and namespace, even within a view.
std::pair<std::string, std::string> currentNames(const SessionCatalog& catalog) {
  const CatalogManager* manager = catalog.catalogManager();
  if (manager == nullptr) return {std::string(kSessionCatalogName), catalog.currentDatabase()};
  const auto [current, parts] = manager->sessionNamespace();
  return {current->name(), isSessionCatalog(*current) ? parts.front() : quoteNameParts(parts)};
}

Ptr<TreeNode> bindCurrentLike(const TreeNode& tree, const SessionCatalog& catalog) {
  if (!tree.mayContain<UnresolvedFunction>()) return &tree;
  if (const auto* call = tree.as<UnresolvedFunction>(); call && call->nameParts.size() == 1) {
    const std::string name = absl::AsciiStrToLower(call->nameParts[0]);
    const bool isCatalog = name == "current_catalog";
    if (isCatalog || name == "current_database" || name == "current_schema") {
      if (!call->arguments.empty()) {
        throw errors::wrongNumberOfArguments(name, 0, 0, call->arguments.size()).at(call->origin());
      }
      const auto [catalogName, parts] = currentNames(catalog);
      const Value value = Value::ofString(isCatalog ? catalogName : parts);
      return makeAt<RuntimeReplaceable>(call->origin(), isCatalog ? name : "current_schema",
                                        Expressions{}, literal(value));
    }
  }
  return tree.mapFieldNodes([&](const TreeNode& field) { return bindCurrentLike(field, catalog); });
}

/// As in Spark, a value goes through its text, so that '03' and 3 name the same partition.
Value partitionValue(const Value& written, const CatalogColumn& column,
                     const AnalysisContext& context) {
  const EvalContext casting = assignmentContext(context.catalog.conf());
  const ExprPtr text = castIfNeeded(literal(written), kStringType, casting);
  return evaluateConstant(
      *checkLength(castIfNeeded(text, column.type.dataType, casting), column.type));
}

PlanPtr namespaceNode(CatalogAndNamespace name) {
  if (isSessionCatalog(*name.catalog)) return make<ResolvedNamespace>(std::move(name.parts));
  return make<ResolvedV2Namespace>(std::move(name.catalog), std::move(name.parts));
}

}  // namespace

/// Gives `current_database()` and its kin their values. A view is analyzed again for each
/// statement, so within one they have the values of that statement.
Rule resolveCurrentLike(const AnalysisContext& context) {
  return Rule::wholePlan("ResolveCurrentLike", [&](const LogicalPlan& plan) -> Rewrite {
    return bindCurrentLike(plan, context.catalog);
  });
}

/// Takes the catalog's name off that of a namespace, and supplies the current one for none.
Rule resolveNamespace(const AnalysisContext& context) {
  const CatalogManager* manager = context.catalog.catalogManager();
  return Rule::bottomUp(
      "ResolveNamespace",
      [&context, manager](const UnresolvedNamespace& name) -> Rewrite {
        NameParts parts = name.multipartIdentifier;
        if (manager) return namespaceNode(manager->resolveNamespace(parts));
        if (parts.empty()) {
          parts.push_back(context.catalog.currentDatabase());
        } else if (absl::EqualsIgnoreCase(parts[0], kSessionCatalogName)) {
          parts.erase(parts.begin());
        }
        return make<ResolvedNamespace>(std::move(parts));
      },
      [manager](const NamespaceInCurrentCatalog& name) -> Rewrite {
        if (manager == nullptr) return make<ResolvedNamespace>(name.parts);
        return namespaceNode({manager->currentNamespace().catalog, name.parts});
      });
}

/// Completes the name of a table or a view that may not exist.
Rule resolveCatalogs(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveCatalogs", [&](const UnresolvedIdentifier& name) -> Rewrite {
    const CatalogTablePtr view =
        name.allowTemp ? context.catalog.findTempView(name.nameParts) : nullptr;
    if (view) return make<ResolvedIdentifier>(view->identifier, true);
    if (const auto table = asV2Name(name.nameParts, context.catalog)) {
      return make<ResolvedV2Identifier>(table->catalog, table->identifier);
    }
    return make<ResolvedIdentifier>(context.catalog.qualify(name.nameParts));
  });
}

/// Puts the values of a PARTITION clause in the order and the types of the partition columns. If
/// the table has none, the command says what is wrong.
Rule resolvePartitionSpec(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolvePartitionSpec", [&](const UnresolvedPartitionSpec& spec) -> Rewrite {
        if (!spec.table->is<ResolvedTable>()) return kNoChange;
        const CatalogTablePtr& table = spec.table->to<ResolvedTable>().table;
        const std::span<const CatalogColumn> columns = table->partitionColumns();
        std::vector<std::string> keys;
        std::vector<std::optional<Value>> values(columns.size());
        for (const auto& [name, value] : spec.entries) {
          keys.push_back(name);
          if (columns.empty()) continue;
          const CatalogColumn* column = findColumn(columns, name, context.resolver);
          if (column == nullptr) throw errors::notAPartitionColumn(table->identifier, name);
          if (value) values[column - columns.data()] = partitionValue(*value, *column, context);
        }
        return make<ResolvedTable>(table, std::move(keys), std::move(values));
      });
}

Rule resolveNoopDropTable(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveNoopDropTable", [&](const DropTable& drop) -> Rewrite {
    if (!drop.name->is<ResolvedIdentifier>()) return kNoChange;
    const auto& name = drop.name->to<ResolvedIdentifier>();
    if (!drop.ifExists || name.isTempView || context.catalog.findTable(name.identifier)) {
      return kNoChange;
    }
    return make<NoopCommand>("DROP TABLE " + name.identifier.quoted());
  });
}

}  // namespace cerium::analysis
