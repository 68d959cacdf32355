#include "sources/iceberg/rest/rest_catalog.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <set>

#include "sources/iceberg/catalog/catalog_errors.h"
#include "sources/iceberg/catalog/commit_errors.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/rest/rest_client.h"
#include "sources/iceberg/rest/rest_errors.h"

namespace cerium::iceberg {
namespace {

using StringMap = std::map<std::string, std::string>;

std::string dotted(const NameParts& name) { return absl::StrJoin(name, "."); }
std::string dotted(const Identifier& table) {
  return fmt::format("{}.{}", dotted(table.namespaceParts), table.name);
}

Json identifierJson(const Identifier& table) {
  return {{"namespace", table.namespaceParts}, {"name", table.name}};
}

/// A wrong URL gives 404 too, but not in the protocol's words.
bool isNotFound(const HttpReply& reply) {
  return reply.status == 404 && !RestFailure::of(reply).type.empty();
}

/// The credentials whose prefix is the longest that the location has.
StringMap vendedCredentials(const Json& result, const std::string& location) {
  if (!result.contains("storage-credentials")) return {};
  StringMap chosen;
  size_t longest = 0;
  for (const Json& credential : result["storage-credentials"]) {
    const std::string prefix = credential.at("prefix");
    if (!(location + "/").starts_with(prefix) || prefix.size() < longest) continue;
    longest = prefix.size();
    chosen = stringMapAt(credential, "config");
  }
  return chosen;
}

/// Keys that come later replace earlier ones as a whole, so that no old token stays with them.
void overrideProperties(StringMap& properties, const StringMap& later) {
  if (later.contains("s3.access-key-id")) properties.erase("s3.session-token");
  for (const auto& [key, value] : later) properties[key] = value;
}

class RestCatalog final : public Catalog {
 public:
  RestCatalog(RestOptions options, TableContext context)
      : given_(std::move(options)), context_(std::move(context)) {}

  std::optional<LoadedTable> loadTable(const Identifier& table) const override {
    if (table.namespaceParts.empty()) return std::nullopt;
    const HttpReply reply = client().get(pathOf(table), {{"snapshots", "all"}});
    if (isNotFound(reply)) return std::nullopt;
    return readTable(table, reply, "load the table " + dotted(table));
  }

  std::optional<std::vector<Identifier>> listTables(const NameParts& parent) const override {
    if (parent.empty()) return std::nullopt;
    std::vector<Identifier> tables;
    const auto add = [&](const Json& each) {
      tables.push_back({each.at("namespace").get<NameParts>(), each.at("name")});
    };
    const bool exists = listPages(pathOf(parent) + "/tables", "identifiers", add);
    return exists ? std::optional(std::move(tables)) : std::nullopt;
  }

  LoadedTable stageCreate(const Identifier& table, const Json& request) const override {
    const NameParts& parent = table.namespaceParts;
    if (parent.empty()) throw errors::icebergNamespaceNotFound(given_.catalog);
    checkName(table.name);
    Json staged = request;
    staged["stage-create"] = true;
    const HttpReply reply = client().post(pathOf(parent) + "/tables", staged);
    if (isNotFound(reply)) throw errors::icebergNamespaceNotFound(dotted(parent));
    if (reply.status == 409) throw errors::icebergTableExists(dotted(table));
    return readTable(table, reply, "create the table " + dotted(table));
  }

  bool commit(const Identifier& table, const TableMetadata* base,
              const TableCommit& commit) const override {
    const HttpReply reply = client().post(pathOf(table),
                                          {{"identifier", identifierJson(table)},
                                           {"requirements", commit.requirements},
                                           {"updates", commit.updates}},
                                          tokenOf(table));
    if (reply.isSuccess()) return true;
    if (reply.status == 409) return false;
    if (isNotFound(reply) && base != nullptr)
      throw errors::conflictingCommit(dotted(table), "dropped it");
    if (isNotFound(reply)) throw errors::icebergNamespaceNotFound(dotted(table.namespaceParts));
    const bool isRefused = reply.status >= 400 && reply.status < 500 && reply.status != 408;
    if (reply.wasSent && !isRefused)
      throw errors::commitStateUnknown(dotted(table), describeFailure(reply));
    throw errors::restRequestFailed(given_.catalog, "commit to the table " + dotted(table), reply);
  }

  Outcome dropTable(const Identifier& table, bool purge) const override {
    if (table.namespaceParts.empty()) return Outcome::kNoSuchTable;
    const HttpReply reply =
        client().remove(pathOf(table), {{"purgeRequested", purge ? "true" : ""}});
    return isNotFound(reply) ? Outcome::kNoSuchTable
                             : done(reply, "drop the table " + dotted(table));
  }

  Outcome renameTable(const Identifier& from, const Identifier& to) const override {
    if (to.namespaceParts.empty()) return Outcome::kNoSuchNamespace;
    checkName(to.name);
    const HttpReply reply = client().post(
        "tables/rename", {{"source", identifierJson(from)}, {"destination", identifierJson(to)}});
    if (isNotFound(reply)) {
      return RestFailure::of(reply).type.contains("Namespace") ? Outcome::kNoSuchNamespace
                                                               : Outcome::kNoSuchTable;
    }
    if (reply.status == 409) return Outcome::kAlreadyExists;
    return done(reply, "rename the table " + dotted(from));
  }

  std::optional<std::vector<NameParts>> listNamespaces(const NameParts& parent) const override {
    std::vector<NameParts> names;
    const std::string path = parent.empty() ? "namespaces" : "namespaces?parent=" + encode(parent);
    const bool exists = listPages(
        path, "namespaces", [&](const Json& each) { names.push_back(each.get<NameParts>()); });
    return exists ? std::optional(std::move(names)) : std::nullopt;
  }

  std::optional<Properties> loadNamespace(const NameParts& name) const override {
    if (name.empty()) return std::nullopt;
    const HttpReply reply = client().get(pathOf(name));
    if (isNotFound(reply)) return std::nullopt;
    Properties properties;
    client().read(reply, "load the namespace " + dotted(name),
                  [&](const Json& result) { properties = stringMapAt(result, "properties"); });
    return properties;
  }

  Outcome createNamespace(const NameParts& name, const Properties& properties) const override {
    for (const std::string& level : name) checkLevel(level);
    const HttpReply reply =
        client().post("namespaces", {{"namespace", name}, {"properties", properties}});
    if (isNotFound(reply)) return Outcome::kNoSuchNamespace;
    if (reply.status == 409) return Outcome::kAlreadyExists;
    return done(reply, "create the namespace " + dotted(name));
  }

  Outcome alterNamespace(const NameParts& name, const Properties& updates,
                         const std::vector<std::string>& removals) const override {
    if (name.empty()) return Outcome::kNoSuchNamespace;
    const HttpReply reply =
        client().post(pathOf(name) + "/properties", {{"removals", removals}, {"updates", updates}});
    if (isNotFound(reply)) return Outcome::kNoSuchNamespace;
    return done(reply, "alter the namespace " + dotted(name));
  }

  Outcome dropNamespace(const NameParts& name) const override {
    if (name.empty()) return Outcome::kNoSuchNamespace;
    const HttpReply reply = client().remove(pathOf(name));
    if (isNotFound(reply)) return Outcome::kNoSuchNamespace;
    if (reply.status == 409 || RestFailure::of(reply).type.contains("NotEmpty"))
      return Outcome::kNotEmpty;
    return done(reply, "drop the namespace " + dotted(name));
  }

 private:
  const RestClient& client() const {
    const std::scoped_lock lock(mutex_);
    if (!client_) client_ = RestClient::connect(given_);
    return *client_;
  }

  /// It is encoded already.
  std::string separator() const { return client().options().text("namespace-separator", "%1F"); }

  void checkName(const std::string& name) const {
    if (name.empty() || name == "." || name == "..")
      throw errors::invalidRestName(given_.catalog, name);
  }

  void checkLevel(const std::string& level) const {
    checkName(level);
    std::string everyByte;
    for (const char byte : level) everyByte += fmt::format("%{:02X}", static_cast<uint8_t>(byte));
    if (level.contains('\x1F') || percentEncode(level).contains(separator()) ||
        everyByte.contains(absl::AsciiStrToUpper(separator()))) {
      throw errors::invalidRestName(given_.catalog, level);
    }
  }

  std::string encode(const NameParts& name) const {
    return absl::StrJoin(name, separator(), [&](std::string* out, const std::string& level) {
      checkLevel(level);
      *out += percentEncode(level);
    });
  }

  std::string pathOf(const NameParts& name) const { return "namespaces/" + encode(name); }
  std::string pathOf(const Identifier& table) const {
    checkName(table.name);
    return fmt::format("{}/tables/{}", pathOf(table.namespaceParts), percentEncode(table.name));
  }

  Outcome done(const HttpReply& reply, std::string_view action) const {
    if (!reply.isSuccess()) throw errors::restRequestFailed(given_.catalog, action, reply);
    return Outcome::kDone;
  }

  /// Hands over the elements of `member` on each page. Returns whether the namespace exists.
  bool listPages(const std::string& path, const char* member,
                 absl::FunctionRef<void(const Json&)> add) const {
    const std::string action =
        fmt::format("list its {}", path.ends_with("/tables") ? "tables" : "namespaces");
    const std::string pageSize = client().options().text("rest-page-size");
    std::set<std::string> tokens;
    for (std::string token; tokens.insert(token).second;) {
      // An empty token tells the server that it may send pages.
      const HttpReply reply =
          client().get(fmt::format("{}{}pageToken={}", path, path.contains('?') ? '&' : '?',
                                   percentEncode(token)),
                       {{"pageSize", pageSize}});
      if (isNotFound(reply)) return false;
      client().read(reply, action, [&](Json& page) {
        for (const Json& each : page[member]) add(each);
        token = page["next-page-token"].is_null() ? "" : page["next-page-token"].get<std::string>();
      });
      if (token.empty()) return true;
    }
    throw errors::malformedRestReply(given_.catalog, action, "its pages go round in a circle");
  }

  LoadedTable readTable(const Identifier& table, const HttpReply& reply,
                        std::string_view action) const {
    LoadedTable loaded{.io = {context_.conf, client().options().properties}};
    client().read(reply, action, [&](Json& result) {
      // A table that is only staged has no file yet.
      const Json file = result["metadata-location"];
      loaded.metadata = parseTableMetadata(std::move(result.at("metadata")),
                                           file.is_null() ? "" : file.get<std::string>());
      const StringMap config = stringMapAt(result, "config");
      overrideProperties(loaded.io.properties, config);
      overrideProperties(loaded.io.properties,
                         vendedCredentials(result, loaded.metadata->location));
      const std::scoped_lock lock(mutex_);
      tableTokens_[table] = config.contains("token") ? config.at("token") : "";
    });
    const auto planning = loaded.io.properties.find("scan-planning-mode");
    if (planning != loaded.io.properties.end() &&
        absl::AsciiStrToLower(planning->second) == "server") {
      throw errors::notImplemented(
          fmt::format("scan-planning-mode=server, which {} has,", dotted(table)));
    }
    return loaded;
  }

  std::string tokenOf(const Identifier& table) const {
    const std::scoped_lock lock(mutex_);
    return tableTokens_[table];
  }

  RestOptions given_;
  TableContext context_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const RestClient> client_;
  /// Those that the server gave with the tables, for their commits.
  mutable std::map<Identifier, std::string> tableTokens_;
};

}  // namespace

CatalogPtr makeRestCatalog(const std::string& name, const Properties& options,
                           TableContext context) {
  RestOptions given{name, options};
  given.url("uri");
  return std::make_shared<RestCatalog>(std::move(given), std::move(context));
}

}  // namespace cerium::iceberg
