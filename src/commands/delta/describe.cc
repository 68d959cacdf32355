// DESCRIBE HISTORY and DESCRIBE DETAIL.

#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/delta/delta_commands.h"
#include "sources/delta/history.h"
#include "sources/delta/table_features.h"

namespace cerium::delta {
namespace {

// Each makes a value of a column's type from what the log has.

Value valueOf(const DataType& /*type*/, const std::string& text) { return Value::ofString(text); }

/// The log counts time in milliseconds.
Value valueOf(const DataType& type, int64_t number) {
  return Value::ofInteger(type, Int128{number} * (type == kTimestampType ? 1000 : 1));
}

template <class T>
Value valueOf(const DataType& type, const std::optional<T>& value);

Value valueOf(const DataType& type, const std::vector<std::string>& texts) {
  return Value::ofNested(type, {std::from_range, std::views::transform(texts, Value::ofString)});
}

/// A map, or a struct of the entries that its fields name.
template <class T>
Value valueOf(const DataType& type, const std::map<std::string, T>& entries) {
  std::vector<Value> values;
  if (type.is(TypeKind::kMap)) {
    for (const auto& [key, value] : entries) {
      values.push_back(Value::ofString(key));
      values.push_back(valueOf(kStringType, value));
    }
    return Value::ofNested(type, std::move(values));
  }
  for (const StructField& field : type.fields()) {
    const auto found = entries.find(field.name);
    values.push_back(found == entries.end() ? Value::null(field.type)
                                            : valueOf(field.type, found->second));
  }
  return Value::ofNested(type, std::move(values));
}

template <class T>
Value valueOf(const DataType& type, const std::optional<T>& value) {
  return value ? valueOf(type, *value) : Value::null(type);
}

std::vector<Value> rowOf(const Schema& schema, const auto&... values) {
  auto column = schema.begin();
  return {valueOf((column++)->type, values)...};
}

}  // namespace

CommandRows describeHistory(const DescribeDeltaHistory& command, CommandContext& /*context*/) {
  const DeltaTableV2& table = deltaTableOf(command.table);
  const Schema schema = command.resultSchema();
  CommandRows rows;
  for (const auto& [version, timestamp, info] :
       getHistory(*table.log(), *table.snapshot(), command.limit)) {
    rows.push_back(rowOf(schema, version, timestamp, info.userId, info.userName, info.operation,
                         info.operationParameters, info.job, info.notebook, info.clusterId,
                         info.readVersion, info.isolationLevel, info.isBlindAppend,
                         info.operationMetrics, info.userMetadata, info.engineInfo));
  }
  return rows;
}

CommandRows describeDetail(const DescribeDeltaDetail& command, CommandContext& /*context*/) {
  const DeltaTableV2& table = deltaTableOf(command.table);
  const Snapshot& snapshot = *table.snapshot();
  const TableMetadata& metadata = snapshot.metadata();
  const Protocol& protocol = snapshot.protocol();
  const bool isByPath = isPathIdentifier(command.table->to<ResolvedV2Table>().identifier);
  std::vector<std::string> clustering;
  for (const NameParts& column : table.clusteringColumns()) {
    clustering.push_back(quoteNameParts(column));
  }
  return {rowOf(command.resultSchema(), table.formatName(), metadata.id,
                isByPath ? metadata.name : table.name(), metadata.description,
                asUrl(table.location()), metadata.createdTime,
                commitTimestampOf(*table.log(), snapshot), metadata.partitionColumns, clustering,
                std::ssize(snapshot.allFiles()), snapshot.sizeInBytes(), metadata.configuration,
                protocol.minReaderVersion, protocol.minWriterVersion, supportedFeatures(protocol))};
}

CommandRows isDeltaTable(const IsDeltaTable& command, CommandContext& context) {
  const CatalogManager& manager = *context.catalog().catalogManager();
  const TablePtr table = manager.loadTable(manager.resolveSource("delta", command.path));
  return {{Value::ofBoolean(table != nullptr)}};
}

}  // namespace cerium::delta
