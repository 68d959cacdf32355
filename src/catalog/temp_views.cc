#include "catalog/temp_views.h"

#include "catalyst/catalog/catalog_errors.h"

namespace cerium {

ParsedViewPtr TempViews::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = views_.find(name);
  return found == views_.end() ? nullptr : found->second;
}

void TempViews::add(ParsedView view, bool replace) {
  const TableIdentifier name = view.desc->identifier;
  const std::scoped_lock lock(mutex_);
  if (!replace && views_.contains(name.table)) throw errors::tempViewAlreadyExists(name);
  views_[name.table] = std::make_shared<const ParsedView>(std::move(view));
}

bool TempViews::remove(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return views_.erase(name) > 0;
}

std::vector<TableIdentifier> TempViews::names() const {
  const std::scoped_lock lock(mutex_);
  std::vector<TableIdentifier> names;
  for (const auto& [name, view] : views_) names.push_back(view->desc->identifier);
  return names;
}

}  // namespace cerium
