#include "sources/iceberg/catalog/hadoop_table_operations.h"

#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "base/log.h"
#include "sources/file_listing.h"
#include "sources/iceberg/catalog/catalog_errors.h"
#include "sources/iceberg/catalog/commit_errors.h"
#include "sources/iceberg/catalog/metadata_builder.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/write/file_cleanup.h"
#include "sources/iceberg/write/table_definition.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"
#include "sources/lines/text_codec.h"

namespace cerium::iceberg {
namespace {

constexpr std::string_view kVersionHint = "version-hint.text";
constexpr std::string_view kPlainSuffix = ".metadata.json";
constexpr std::string_view kGzipSuffix = ".gz.metadata.json";
/// Early releases of Iceberg wrote the last.
constexpr auto kSuffixes =
    std::to_array<std::string_view>({kPlainSuffix, kGzipSuffix, ".metadata.json.gz"});

std::optional<int64_t> versionOf(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  const size_t dot = name.find('.');
  int64_t number = 0;
  if (!name.starts_with('v') || dot == std::string_view::npos ||
      !std::ranges::contains(kSuffixes, name.substr(dot)) ||
      !absl::SimpleAtoi(name.substr(1, dot - 1), &number)) {
    return std::nullopt;
  }
  return number;
}

std::string gzipped(std::string_view text) {
  struct StringSink final : ByteSink {
    explicit StringSink(std::string& target) : out(target) {}
    void write(std::string_view bytes) override { out += bytes; }
    void close() override {}
    std::string& out;
  };
  std::string bytes;
  const ByteSinkPtr sink = compressing(std::make_unique<StringSink>(bytes), TextCodec::kGzip);
  sink->write(text);
  sink->close();
  return bytes;
}

/// Adds the file that is replaced to the metadata's log. Returns those that this pushes out.
std::vector<std::string> logPreviousFile(Json& metadata, const TableMetadata& base,
                                         const PropertyReader& properties) {
  Json& log = metadata.at("metadata-log");
  log.push_back(
      {{"timestamp-ms", base.lastUpdatedMillis}, {"metadata-file", base.metadataFileLocation}});
  const int64_t limit = std::max<int64_t>(
      1, properties.number("write.metadata.previous-versions-max", INT64_MIN).value_or(100));
  std::vector<std::string> dropped;
  while (std::cmp_greater(log.size(), limit)) {
    dropped.push_back(log.front().at("metadata-file"));
    log.erase(log.begin());
  }
  return dropped;
}

std::string_view withoutScheme(std::string_view path) {
  for (const char* scheme : {"file://", "file:", "s3:", "s3a:"}) {
    if (absl::ConsumePrefix(&path, scheme)) break;
  }
  return path.substr(0, path.find_last_not_of('/') + 1);
}

}  // namespace

bool isSameLocation(std::string_view left, std::string_view right) {
  return withoutScheme(left) == withoutScheme(right);
}

HadoopTableOperations::HadoopTableOperations(std::string folder, FileIO io)
    : folder_(std::move(folder)), io_(std::move(io)), files_(io_.fileSystem(folder_)) {}

std::string HadoopTableOperations::metadataPath(std::string_view name) const {
  return joinPath(joinPath(folder_, "metadata"), name);
}

bool HadoopTableOperations::exists() const {
  return std::ranges::any_of(
      files_->list(joinPath(folder_, "metadata")), [](const FileStatus& file) {
        return !file.isFolder && (file.path.ends_with(kPlainSuffix) || versionOf(file.path));
      });
}

std::optional<HadoopTableOperations::Version> HadoopTableOperations::findVersion(
    int64_t number) const {
  for (const std::string_view suffix : kSuffixes) {
    std::string path = metadataPath(fmt::format("v{}{}", number, suffix));
    if (files_->status(path)) return Version{number, std::move(path)};
  }
  return std::nullopt;
}

std::optional<HadoopTableOperations::Version> HadoopTableOperations::listLatestVersion() const {
  std::optional<Version> latest;
  for (const FileStatus& file : files_->list(joinPath(folder_, "metadata"), "v")) {
    const std::optional<int64_t> number = versionOf(file.path);
    if (number && (!latest || *number > latest->number)) latest = {*number, file.path};
  }
  return latest;
}

std::optional<HadoopTableOperations::Version> HadoopTableOperations::latestVersion() const {
  // The hint is written after the commit, so it may be behind, missing or cut short.
  std::optional<Version> latest;
  int32_t hint = 0;
  if (const auto text = files_->read(metadataPath(kVersionHint));
      text && absl::SimpleAtoi(*text, &hint)) {
    latest = findVersion(hint);
  }
  if (!latest) latest = listLatestVersion();
  while (latest) {
    std::optional<Version> next = findVersion(latest->number + 1);
    if (!next) break;
    latest = std::move(next);
  }
  return latest;
}

std::optional<LoadedTable> HadoopTableOperations::refresh() const {
  while (const std::optional<Version> version = latestVersion()) {
    try {
      return LoadedTable{readTableMetadata(io_, version->path), io_};
    } catch (const Error&) {
      // A later commit, or a drop, may have removed it just now.
      if (files_->status(version->path)) throw;
    }
  }
  return std::nullopt;
}

LoadedTable HadoopTableOperations::stageCreate(const Json& request) const {
  if (exists()) throw errors::icebergTableExists(folder_);
  if (const std::string given = request.value("location", folder_);
      !isSameLocation(given, folder_)) {
    throw errors::customLocationInHadoopCatalog(folder_, given);
  }
  return {newTableMetadata(request, folder_), io_};
}

/// That the next file can be made is no proof: old ones may be removed, and so may the table.
bool HadoopTableOperations::isLatest(const TableMetadata& base) const {
  return !findVersion(*versionOf(base.metadataFileLocation) + 1) &&
         files_->status(base.metadataFileLocation);
}

bool HadoopTableOperations::commit(const TableMetadata* base, const TableCommit& commit) const {
  MetadataBuilder builder(base ? *base->json : Json());
  for (const Json& update : commit.updates) builder.apply(update);
  Json metadata = builder.metadata();
  const auto tableProperties = metadata.at("properties").get<Properties>();
  const PropertyReader properties(tableProperties);
  if (const std::string location = metadata.at("location");
      base && !isSameLocation(location, base->location)) {
    throw errors::customLocationInHadoopCatalog(base->location, location);
  }
  if (properties.text("write.metadata.path")) {
    throw errors::unsupportedByIceberg("write.metadata.path for a table that is found by its path");
  }
  std::vector<std::string> dropped;
  if (base) dropped = logPreviousFile(metadata, *base, properties);
  const bool isGzip =
      properties.choice("write.metadata.compression-codec", {"none", "gzip"}) == "gzip";
  const std::string text = toJsonText(metadata);

  const int64_t number = base ? *versionOf(base->metadataFileLocation) + 1 : 1;
  const std::string name = fmt::format("v{}{}", number, isGzip ? kGzipSuffix : kPlainSuffix);
  if (base ? !isLatest(*base) : hasVersions()) return false;
  if (!publish(metadataPath(name), isGzip ? gzipped(text) : text)) return false;

  writeVersionHint(number);
  if (properties.flag("write.metadata.delete-after-commit.enabled", false)) {
    for (const std::string& path : dropped) {
      // The log of a table that was copied names the files of the original.
      if (path.ends_with(kPlainSuffix) &&
          isSameLocation(path, metadataPath(path.substr(path.rfind('/') + 1)))) {
        removeQuietly(io_, path);
      }
    }
  }
  return true;
}

bool HadoopTableOperations::publish(const std::string& path, const std::string& bytes) const {
  std::optional<Error> failure;
  try {
    if (files_->writeIfAbsent(path, bytes)) return true;
  } catch (const Error& error) {
    failure = error;
  }
  // The file may be ours all the same: an answer can be lost, and a request sent again.
  std::optional<std::string> found;
  try {
    found = files_->read(path);
  } catch (const Error& error) {
    throw errors::commitStateUnknown(folder_, failure.value_or(error).message());
  }
  if (found || !failure) return found == bytes;
  // A request to an object store may still be on its way.
  if (isLocalPath(path)) throw Error(*failure);
  throw errors::commitStateUnknown(folder_, failure->message());
}

void HadoopTableOperations::writeVersionHint(int64_t number) const {
  const std::string path = metadataPath(kVersionHint);
  try {
    // Hadoop would take the new hint for a damaged one.
    if (isLocalPath(path)) files_->remove(checksumPathOf(path));
    // Some readers trust the hint, and this one may have overwritten that of a later commit.
    do {
      files_->write(path, std::to_string(number));
    } while (findVersion(++number));
  } catch (const Error& error) {
    logWarning(fmt::format("The commit is made, but its hint is not: {}", error.message()));
  }
}

}  // namespace cerium::iceberg
