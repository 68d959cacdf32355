#include "session/input_files.h"

#include "catalyst/estimation/analyzed_relation.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/v2_relations.h"
#include "sources/indexed_relation.h"
#include "sources/metadata_column.h"

namespace cerium {

std::set<std::string> inputFiles(const LogicalPlan& plan) {
  std::set<std::string> uris;
  plan.forEach<LogicalRelation>([&](const LogicalRelation& table) {
    const FileRelationPtr relation = withoutCatalogStatistics(table.relation);
    for (const DataFile& file : sourceOf(*relation).index->files) {
      uris.insert((isLocalPath(file.path) ? "file://" : "") + quoteForUri(file.path));
    }
  });
  plan.forEach<DataSourceV2ScanRelation>(
      [&](const DataSourceV2ScanRelation& read) { uris.insert_range(read.table->inputFiles()); });
  return uris;
}

}  // namespace cerium
