#include "sources/modified_time_filter.h"

#include <sys/stat.h>

#include "base/hash.h"
#include "sources/input_file.h"
#include "sources/source_errors.h"
#include "types/datetime_text.h"
#include "types/time_zone.h"

namespace cerium {
namespace {

std::optional<int64_t> thresholdOf(std::string_view option, const SourceOptions& options,
                                   const SqlConf& conf) {
  return options.get(option).transform([&](const std::string& text) {
    const TimeZone zone =
        TimeZone::of(options.get("timeZone").value_or(conf.get(conf::kSessionTimeZone)));
    const std::optional<Timestamp> instant = parseTimestamp(text, zone);
    if (!instant) throw errors::invalidOptionValue(option, text);
    return instant->micros;
  });
}

}  // namespace

ModifiedTimeFilter::ModifiedTimeFilter(const SourceOptions& options, const SqlConf& conf)
    : before_(thresholdOf("modifiedBefore", options, conf)),
      after_(thresholdOf("modifiedAfter", options, conf)) {}

// Spark sees a file's time to the millisecond.
bool ModifiedTimeFilter::passes(int64_t modifiedMillis) const {
  const int64_t modified = modifiedMillis * 1000;
  return (!before_ || modified < *before_) && (!after_ || modified > *after_);
}

FolderTreePtr ModifiedTimeFilter::apply(FolderTreePtr tree) const {
  if (!before_ && !after_) return tree;
  const auto fails = [&](const DataFile& file) {
    struct stat status{};
    return stat(file.path.c_str(), &status) != 0 || !passes(toNanos(status.st_mtim) / 1'000'000);
  };
  const auto filtered = std::make_shared<FolderTree>(*tree);
  for (Folder& folder : filtered->folders) {
    std::erase_if(folder.files, fails);
    for (const DataFile& file : folder.files) {
      filtered->fingerprint = combineHashes(filtered->fingerprint, hashBytes(file.path));
    }
  }
  filtered->fingerprint = combineHashes(filtered->fingerprint, 1);
  return filtered;
}

}  // namespace cerium
