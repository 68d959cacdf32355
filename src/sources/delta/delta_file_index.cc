#include "sources/delta/delta_file_index.h"

#include <absl/strings/strip.h>

#include <ranges>

#include "sources/delta/column_mapping.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/statistics.h"
#include "sources/delta/type_widening.h"
#include "types/decimal.h"

namespace cerium::delta {
namespace {

/// Makes bounds sure, which writers may have cut short or rounded.
void widenBounds(Value& min, Value& max) {
  const DataType type = max.type();
  if (type == kTimestampType || type == kTimestampNtzType) {
    constexpr int kMicrosPerMilli = 1000;
    max = Value::ofInteger(type, std::min<Int128>(max.asInt128() + kMicrosPerMilli - 1, INT64_MAX));
  } else if (constexpr size_t kUsualPrefix = 32;
             type.isString() && max.asBytes().size() >= kUsualPrefix) {
    // Some end a prefix with nothing, and some with U+FFFD, which is not the greatest character.
    max = Value::ofString(std::string(absl::StripSuffix(max.asBytes(), "\uFFFD")) + '\xFF');
  } else if (type.isDecimal()) {
    // Some pass decimals through a double.
    constexpr int kDigitsOfDouble = 15;
    const auto slackOf = [](const Value& bound) {
      const int unsure = countDigits(bound.asInt128()) - kDigitsOfDouble;
      return unsure > 0 ? powerOfTen(unsure) : 0;
    };
    min = Value::ofInteger(type, min.asInt128() - slackOf(min));
    max = Value::ofInteger(type, max.asInt128() + slackOf(max));
  }
}

/// Reads what statistics say of one field.
class FieldStats {
 public:
  FieldStats(const TableDefinition& table, const NameParts& path) {
    const StructField* field = findField(table.schema, path);
    // Writers differ on what the count of NULLs means for a nested type.
    if (field == nullptr || field->type.isNested() || field->type == kVariantType) return;
    DataType type = field->type;
    for (const std::string& name : toPhysicalPath(table, path).value() | std::views::reverse) {
      type = DataType::structOf({{name, type}});
    }
    schema_ = statsSchemaFor(type.fields());
    // The shortest text of a FLOAT is another number as a DOUBLE.
    hasBounds_ = !wasWidenedFrom(*field, kFloatType);
  }

  ValueRange rangeIn(const AddFile& file) const {
    const Value stats = schema_ && file.stats ? parseStats(*file.stats, *schema_) : Value();
    if (stats.isNull()) return {};
    // Under a deletion vector, a count of NULLs tells something only if it is of none or all of
    // the file's rows. No more is made of it.
    FieldSummary summary{.lower = leafOf(stats, Stat::kMinValues),
                         .upper = leafOf(stats, Stat::kMaxValues),
                         .numValues = leafOf(stats, Stat::kNumRecords).transform(&Value::asInt64),
                         .numNulls = leafOf(stats, Stat::kNullCount).transform(&Value::asInt64)};
    if (!hasBounds_) summary.lower.reset();
    if (summary.lower && summary.upper) widenBounds(*summary.lower, *summary.upper);
    return summary.range();
  }

 private:
  static std::optional<Value> leafOf(const Value& stats, Stat stat) {
    const Value* value = &stats.asNested()[std::to_underlying(stat)];
    while (!value->isNull() && value->type().isNested()) {
      if (value->asNested().empty()) return std::nullopt;
      value = &value->asNested().front();
    }
    return value->isNull() ? std::nullopt : std::optional(*value);
  }

  std::optional<DataType> schema_;
  bool hasBounds_ = false;
};

}  // namespace

DeltaFileIndex::DeltaFileIndex(TableDefinitionPtr table, AddFiles files)
    : table_(std::move(table)), files_(std::move(files)) {}

AddFiles DeltaFileIndex::matchingFiles(FileFilter filter, const SqlConf& conf) const {
  const std::scoped_lock lock(mutex_);
  const Schema partitionSchema = table_->partitionSchema();
  const std::vector<PartitionValues::Constants>* constants = nullptr;
  std::vector<std::pair<FieldStats, Ranges*>> fields;
  for (const FileFilter::Field& field : filter.fields()) {
    if (std::ranges::contains(partitionSchema, field.path.front(), &StructField::name)) {
      constants = &partitions(conf);
    }
    fields.emplace_back(FieldStats(*table_, field.path), &ranges_[field.path]);
  }
  const bool usesStats = deltaFlag(conf, "stats.skipping", true);
  AddFiles matching;
  for (size_t file = 0; file < files_.size(); ++file) {
    const auto rangeOf = [&](size_t field) -> ValueRange {
      if (!usesStats) return {};
      auto& [stats, ranges] = fields[field];
      ranges->resize(files_.size());
      std::optional<ValueRange>& range = (*ranges)[file];
      if (!range) range = stats.rangeIn(*files_[file]);
      return *range;
    };
    if (filter.judge(constants ? (*constants)[file].get() : nullptr, rangeOf) !=
        Verdict::kNoRowPasses) {
      matching.push_back(files_[file]);
    }
  }
  return matching;
}

const std::vector<PartitionValues::Constants>& DeltaFileIndex::partitions(
    const SqlConf& conf) const {
  std::vector<PartitionValues::Constants>& known = partitions_[conf.get(conf::kSessionTimeZone)];
  PartitionValues parser(*table_, conf);
  while (known.size() < files_.size()) {
    known.push_back(parser.constantsOf(files_[known.size()]->partitionValues));
  }
  return known;
}

}  // namespace cerium::delta
