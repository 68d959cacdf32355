#include "connect/session_clone.h"

namespace cerium::connect {
namespace {

void copySettings(const SqlConf& from, Session& to) {
  const SqlConf initial = to.conf();
  for (const auto& [key, value] : initial.all()) to.unsetConf(key);
  for (const auto& [key, value] : from.all()) to.setConf(key, value);
}

void copyViews(const TempViews& from, TempViews& to) {
  for (const TableIdentifier& name : from.names()) {
    if (const ParsedViewPtr view = from.find(name.table)) to.add(*view, /*replace=*/true);
  }
}

void copyResources(const SessionResources& from, SessionResources& to) {
  for (const std::string& name : from.functionNames()) {
    if (const auto function = from.findFunction(name)) to.addFunction(*function, /*replace=*/true);
    if (const auto function = from.findTableFunction(name)) to.addTableFunction(name, function);
  }
  for (const char* type : {"jar", "file", "archive"}) {
    for (const std::string& uri : from.uris(type)) to.add({type, uri});
  }
}

}  // namespace

void copySessionState(Session& from, Session& to) {
  copySettings(from.conf(), to);
  CatalogState& source = from.catalogState();
  CatalogState& target = to.catalogState();
  target.setCurrentDatabase(source.currentDatabase());
  if (const NameParts current = source.catalogAndNamespace(from.conf());
      current != target.catalogAndNamespace(to.conf())) {
    target.setCatalogAndNamespace(current);
  }
  copyViews(source.tempViews(), target.tempViews());
  copyResources(source.resources(), target.resources());
}

}  // namespace cerium::connect
