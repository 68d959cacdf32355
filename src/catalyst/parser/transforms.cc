#include "catalyst/parser/transforms.h"

#include <absl/strings/ascii.h>

#include "catalyst/catalog/table_errors.h"
#include "catalyst/catalog/table_settings.h"
#include "catalyst/parser/command_errors.h"

namespace cerium {
namespace {

constexpr std::string_view kTransformedColumn = "the name of a column";

/// Iceberg knows the transforms of time under several names.
std::string mainTransformName(std::string name) {
  absl::AsciiStrToLower(&name);
  if (name == "date") return "days";
  if (name == "date_hour") return "hours";
  const bool isSingular = name == "year" || name == "month" || name == "day" || name == "hour";
  return isSingular ? name + "s" : name;
}

int parseBucketCount(TokenStream& tokens) {
  const Origin origin = tokens.here();
  const int64_t count = tokens.parseInteger();
  const int64_t limit = tokens.conf().get(kMaxBuckets);
  if (count < 1 || count > limit) throw errors::invalidBucketCount(count, limit).at(origin);
  return static_cast<int>(count);
}

}  // namespace

Transform parseTransform(TokenStream& tokens) {
  if (!tokens.at("(", 1)) return {"identity", tokens.parseQualifiedName(kTransformedColumn)};
  const uint32_t start = tokens.mark();
  Transform transform{mainTransformName(tokens.parseName("the name of a transform"))};
  tokens.expect("(");
  if (transform.name == "bucket" && !tokens.at(TokenKind::kNumber)) {
    throw errors::bucketTransformWithoutCount().at(tokens.here());
  }
  do {
    if (tokens.at(TokenKind::kNumber) && !transform.argument) {
      transform.argument = tokens.parseInteger();
    } else if (tokens.atName() && transform.column.empty()) {
      transform.column = tokens.parseQualifiedName(kTransformedColumn);
    } else {
      throw errors::tooManyTransformArguments(transform.name).at(tokens.here());
    }
  } while (tokens.accept(","));
  tokens.expect(")");
  if (transform.column.empty()) {
    throw errors::transformWithoutColumn(transform.name).at(tokens.since(start));
  }
  if (transform.argument && transform.name != "bucket" && transform.name != "truncate") {
    throw errors::tooManyTransformArguments(transform.name).at(tokens.since(start));
  }
  return transform;
}

std::optional<BucketSpec> acceptBucketOfColumns(TokenStream& tokens) {
  if (!tokens.at(",", 3) || !tokens.at(",", 5) || !tokens.acceptSequence({"BUCKET", "("})) {
    return std::nullopt;
  }
  BucketSpec spec{.numBuckets = parseBucketCount(tokens)};
  do {
    tokens.expect(",");
    spec.bucketColumnNames.push_back(tokens.parseName(kTransformedColumn));
  } while (!tokens.accept(")"));
  return spec;
}

BucketSpec parseBucketSpec(TokenStream& tokens) {
  BucketSpec spec{.bucketColumnNames = tokens.parseNameList()};
  if (tokens.acceptSequence({"SORTED", "BY"})) {
    tokens.expect("(");
    do {
      spec.sortColumnNames.push_back(tokens.parseName(kTransformedColumn));
      if (tokens.at("DESC")) {
        throw errors::operationNotAllowed("Buckets are sorted in ascending order")
            .at(tokens.here());
      }
      tokens.accept("ASC");
    } while (tokens.accept(","));
    tokens.expect(")");
  }
  tokens.expect("INTO");
  spec.numBuckets = parseBucketCount(tokens);
  tokens.expect("BUCKETS");
  return spec;
}

}  // namespace cerium
