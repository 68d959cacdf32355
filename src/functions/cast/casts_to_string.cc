#include <fmt/format.h>
#include <fmt/ranges.h>

#include "functions/cast/value_cast.h"
#include "types/datetime_text.h"
#include "types/decimal.h"
#include "types/interval_text.h"
#include "types/number_text.h"

namespace cerium {
namespace {

/// Prints an array, a map or a struct from the texts of what it holds.
class NestedToString final : public ScalarKernel {
 public:
  explicit NestedToString(const CastSite& site) : site_(site) {
    for (const StructField& field : site.from.fields()) {
      children_.push_back(makeCastToString({field.type, site.to, site.context}));
    }
  }

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    VectorPtr flat = flatten(arguments.front(), rows);
    const std::vector<Row> live = nonNullRows(*flat, rows);
    Selection childRows(live, rows.extent());
    if (!isStruct()) {
      flat = compactElements(*flat, rows, site_.from);
      childRows = Selection::all(countElements(*flat, rows.extent()));
    }
    std::vector<VectorPtr> texts;
    for (size_t i = 0; i < children_.size(); ++i) {
      texts.push_back(children_[i]->apply({&flat->children()[i], 1}, childRows));
    }
    const MutableVectorPtr result = Vector::makeFlat(site_.to, rows.extent());
    if (flat->nulls()) std::copy_n(flat->nulls(), rows.extent(), result->mutableNulls());
    for (const Row row : live) {
      cast::write(*result, row,
                  isStruct() ? formatStruct(texts, row)
                             : formatList(texts, flat->values<ListRange>()[row]));
    }
    return result;
  }

 private:
  bool isStruct() const { return site_.from.is(TypeKind::kStruct); }

  static std::string textAt(const VectorPtr& texts, Row row) {
    return std::string(texts->isNull(row) ? "null" : cast::read<std::string_view>(*texts, row));
  }

  /// `{1, a}`
  static std::string formatStruct(std::span<const VectorPtr> texts, Row row) {
    std::vector<std::string> entries;
    for (const VectorPtr& field : texts) entries.push_back(textAt(field, row));
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
  }

  /// `[a, null]` or `{1 -> b}`
  std::string formatList(std::span<const VectorPtr> texts, ListRange range) const {
    const bool isMap = site_.from.is(TypeKind::kMap);
    std::vector<std::string> entries;
    for (Row i = range.offset; i < range.offset + range.size; ++i) {
      entries.push_back(textAt(texts[0], i));
      if (isMap) entries.back() += " -> " + textAt(texts[1], i);
    }
    return fmt::format("{}{}{}", isMap ? '{' : '[', fmt::join(entries, ", "), isMap ? '}' : ']');
  }

  CastSite site_;
  std::vector<KernelPtr> children_;
};

}  // namespace

KernelPtr makeCastToString(const CastSite& site) {
  const DataType& from = site.from;
  switch (from.kind()) {
    case TypeKind::kBoolean:
      return castEach<Int128>(site, [](Int128 value) { return value != 0 ? "true" : "false"; });
    case TypeKind::kFloat:
      return castEach<double>(site, formatFloat);
    case TypeKind::kDouble:
      return castEach<double>(site, formatDouble);
    case TypeKind::kDecimal:
      return castEach<Int128>(
          site, [scale = from.scale(), ansi = site.context.ansi()](Int128 value) {
            return ansi ? formatDecimal({value, scale}) : formatDecimalScientific({value, scale});
          });
    case TypeKind::kString:
    case TypeKind::kBinary:
      return castEach<std::string_view>(site, std::identity{});
    case TypeKind::kDate:
      return castEach<Date>(site, formatDate);
    case TypeKind::kTimestamp:
      return castEach<Timestamp>(site,
                                 [zone = TimeZone::of(site.context.timeZone)](Timestamp time) {
                                   return formatTimestamp(zone.toLocal(time));
                                 });
    case TypeKind::kTimestampNtz:
      return castEach<TimestampNtz>(site, formatTimestamp);
    case TypeKind::kYearMonthInterval:
      return castEach<YearMonthInterval>(
          site, [=](YearMonthInterval value) { return formatInterval(value, from); });
    case TypeKind::kDayTimeInterval:
      return castEach<DayTimeInterval>(
          site, [=](DayTimeInterval value) { return formatInterval(value, from); });
    case TypeKind::kCalendarInterval:
      return castEach<CalendarInterval>(
          site, [](CalendarInterval value) { return formatInterval(value); });
    case TypeKind::kArray:
    case TypeKind::kMap:
    case TypeKind::kStruct:
      return std::make_unique<NestedToString>(site);
    default:
      return castEach<Int128>(
          site, [](Int128 value) { return std::to_string(static_cast<int64_t>(value)); });
  }
}

}  // namespace cerium
