#include "catalog/temp_views.h"

namespace cerium {

TempViewPtr TempViews::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = views_.find(name);
  return found == views_.end() ? nullptr : found->second;
}

bool TempViews::add(const std::string& name, TempView view, bool replace) {
  const std::scoped_lock lock(mutex_);
  if (!replace && views_.contains(name)) return false;
  views_[name] = std::make_shared<const TempView>(std::move(view));
  return true;
}

bool TempViews::remove(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return views_.erase(name) > 0;
}

std::vector<std::string> TempViews::names() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names;
  for (const auto& [name, view] : views_) names.push_back(name);
  return names;
}

}  // namespace cerium
