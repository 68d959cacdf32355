#include "sources/path_mapping.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <filesystem>

#include "base/error.h"
#include "sources/file_listing.h"
#include "sources/io/object_url.h"

namespace cerium {
namespace {

constexpr ConfEntry<std::string> kPathMapping{"cerium.paths.map"};

struct MappedPrefix {
  std::string_view prefix;
  std::string_view folder;

  /// `gs://data` covers `gs://data/a`, but not `gs://database`.
  bool covers(std::string_view url) const {
    return url.starts_with(prefix) &&
           (prefix.ends_with('/') || url.size() == prefix.size() || url[prefix.size()] == '/');
  }
};

std::vector<MappedPrefix> parseMapping(std::string_view text) {
  std::vector<MappedPrefix> mapping;
  for (const std::string_view entry : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    // Partitions put `=` into prefixes and folders alike, but only a folder starts with `/` or `.`.
    const size_t beforePath = std::min(entry.find("=/"), entry.find("=."));
    const size_t equals = beforePath == std::string_view::npos ? entry.find('=') : beforePath;
    MappedPrefix mapped{absl::StripAsciiWhitespace(entry.substr(0, equals))};
    if (equals != std::string_view::npos) {
      mapped.folder = absl::StripAsciiWhitespace(entry.substr(equals + 1));
    }
    if (mapped.prefix.empty() || mapped.folder.empty() || !isLocalPath(mapped.folder)) {
      throw Error(ErrorKind::kIllegalArgument, "INVALID_CONF_VALUE.REQUIREMENT",
                  fmt::format("The setting \"{}\" cannot hold '{}'. It takes a prefix and a local "
                              "folder, as in hdfs://namenode/data=/copy, or several with commas.",
                              kPathMapping.key, entry),
                  {{"confName", std::string(kPathMapping.key)}, {"confValue", std::string(text)}});
    }
    if (mapped.prefix.ends_with('/') && !mapped.prefix.ends_with("//")) {
      mapped.prefix.remove_suffix(1);
    }
    mapping.push_back(mapped);
  }
  return mapping;
}

}  // namespace

std::string localPathOf(std::string_view path, const SqlConf& conf) {
  const std::string text = conf.get(kPathMapping);
  std::vector<MappedPrefix> mapping = parseMapping(text);
  std::erase_if(mapping, [&](const MappedPrefix& each) { return !each.covers(path); });
  if (mapping.empty()) return qualifyPath(path);

  const auto [prefix, folder] =
      std::ranges::max(mapping, {}, [](const MappedPrefix& each) { return each.prefix.size(); });
  const std::filesystem::path rest =
      std::filesystem::path(path.substr(prefix.size())).relative_path().lexically_normal();
  if (!rest.empty() && *rest.begin() == "..") {
    throw Error(ErrorKind::kAnalysis, "PATH_NOT_FOUND",
                fmt::format("The path {} leads out of {}, which \"{}\" maps to {}.", path, prefix,
                            kPathMapping.key, folder),
                {{"path", std::string(path)}});
  }
  return qualifyPath((qualifyPath(folder) / rest).native());
}

std::optional<std::string> tryLocalPathOf(std::string_view path, const SqlConf& conf) try {
  return localPathOf(path, conf);
} catch (const Error&) {
  return std::nullopt;
}

bool isMappedPath(std::string_view path, const SqlConf& conf) {
  const std::string text = conf.get(kPathMapping);
  return std::ranges::any_of(parseMapping(text),
                             [&](const MappedPrefix& each) { return each.covers(path); });
}

std::string resolvePath(std::string_view path, const SqlConf& conf) {
  const bool isObject = isObjectUrl(path) && !isMappedPath(path, conf);
  return isObject ? normalizeObjectUrl(path) : localPathOf(path, conf);
}

std::optional<std::string> tryResolvePath(std::string_view path, const SqlConf& conf) try {
  return resolvePath(path, conf);
} catch (const Error&) {
  return std::nullopt;
}

void checkPathMapping(std::string_view key, std::string_view text) {
  if (key == kPathMapping.key) parseMapping(text);
}

}  // namespace cerium
