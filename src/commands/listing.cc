#include "commands/listing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "catalyst/catalog/description_errors.h"

namespace cerium {
namespace {

constexpr ConfEntry<std::string> kRedactedOptions{"spark.sql.redaction.options.regex"};
constexpr ConfEntry<std::string> kRedactedSecrets{"spark.redaction.regex"};

}  // namespace

NamePattern::NamePattern(std::string_view pattern) {
  for (const std::string_view part : absl::StrSplit(absl::StripAsciiWhitespace(pattern), '|')) {
    try {
      alternatives_.emplace_back(
          fmt::format(R"((?i)\A(?:{})\z)", absl::StrReplaceAll(part, {{"*", ".*"}})), "SHOW");
    } catch (const Error&) {
      continue;
    }
  }
}

bool NamePattern::matches(std::string_view name) {
  return std::ranges::any_of(alternatives_, [&](JavaRegex& each) { return each.find(name); });
}

Redactor::Redactor(const SqlConf& conf)
    : options_(conf.get(kRedactedOptions), kRedactedOptions.key),
      secrets_(conf.get(kRedactedSecrets), kRedactedSecrets.key) {}

std::string_view Redactor::operator()(std::string_view key, std::string_view value) {
  const auto isSecret = [&](std::string_view text) {
    return options_.find(text) || secrets_.find(text);
  };
  // Spark's pattern misses these two ways of signing in to a REST catalog, and keys of encryption.
  const bool signsIn = absl::EndsWithIgnoreCase(key, ".credential") ||
                       absl::EndsWithIgnoreCase(key, ".header.Authorization");
  const bool encrypts = key.ends_with("encryption.key") || key.ends_with("s3.sse.key");
  return signsIn || encrypts || isSecret(key) || isSecret(value) ? "*********(redacted)" : value;
}

Properties Redactor::operator()(const Properties& properties) {
  Properties redacted;
  for (const auto& [key, value] : properties) redacted.emplace(key, (*this)(key, value));
  return redacted;
}

std::string databaseNamed(const PlanPtr& name, const Catalog& catalog) {
  const NameParts& parts = name->to<ResolvedNamespace>().parts;
  if (parts.empty()) throw errors::databaseNotNamed().at(name->origin());
  if (parts.size() > 1) throw errors::nestedDatabase(quoteNameParts(parts)).at(name->origin());
  return catalog.normalize(parts.front());
}

}  // namespace cerium
