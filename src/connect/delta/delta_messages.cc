#include "connect/delta/delta_messages.h"

#include "catalyst/parser/parser.h"
#include "catalyst/plans/delta_commands.h"
#include "connect/planner/refusals.h"

namespace cerium::connect {

void unpackExtension(const google::protobuf::Any& extension, google::protobuf::Message& message) {
  const std::string& url = extension.type_url();
  const std::string type = url.substr(url.rfind('/') + 1);
  if (type != message.GetTypeName()) {
    throw errors::notImplemented("the Spark Connect plug-in of " + toValidUtf8(type));
  }
  parseMessage(extension.value(), message);
  refuseUnsupportedParts(message);
}

PlanPtr transformDeltaTable(const delta_proto::Table& table, std::string commandName,
                            const SqlConf& conf) {
  if (!table.has_path()) {
    return make<UnresolvedDeltaTable>(std::nullopt, parseMultipartIdentifier(table.name(), conf),
                                      std::move(commandName));
  }
  if (!table.path().hadoop_conf().empty()) {
    throw errors::notImplemented("the hadoopConf of DeltaTable.forPath");
  }
  return make<UnresolvedDeltaTable>(table.path().path(), NameParts(), std::move(commandName));
}

}  // namespace cerium::connect
