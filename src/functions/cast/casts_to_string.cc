#include <fmt/format.h>
#include <fmt/ranges.h>

#include "functions/cast/cast.h"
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
  NestedToString(const CastSite& site, TextStyle style) : site_(site), style_(style) {
    for (const StructField& field : site.from.fields()) {
      children_.push_back(makeCastToString({field.type, site.to, site.context}, style));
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
  bool isDisplay() const { return style_ == TextStyle::kDisplay; }
  std::string_view separator() const { return isDisplay() ? "," : ", "; }

  std::string textAt(std::span<const VectorPtr> texts, size_t field, Row row) const {
    if (texts[field]->isNull(row)) return "null";
    const std::string text(cast::read<std::string_view>(*texts[field], row));
    return isDisplay() && site_.from.fields()[field].type.isString() ? '"' + text + '"' : text;
  }

  std::string formatStruct(std::span<const VectorPtr> texts, Row row) const {
    std::vector<std::string> entries;
    for (size_t i = 0; i < texts.size(); ++i) {
      const std::string label = isDisplay() ? '"' + site_.from.fields()[i].name + "\":" : "";
      entries.push_back(label + textAt(texts, i, row));
    }
    return fmt::format("{{{}}}", fmt::join(entries, separator()));
  }

  std::string formatList(std::span<const VectorPtr> texts, ListRange range) const {
    const bool isMap = site_.from.is(TypeKind::kMap);
    std::vector<std::string> entries;
    for (Row i = range.offset; i < range.offset + range.size; ++i) {
      entries.push_back(textAt(texts, 0, i));
      if (isMap) entries.back() += (isDisplay() ? ":" : " -> ") + textAt(texts, 1, i);
    }
    if (!isMap) return fmt::format("[{}]", fmt::join(entries, separator()));
    if (isDisplay()) std::ranges::sort(entries);
    return fmt::format("{{{}}}", fmt::join(entries, separator()));
  }

  CastSite site_;
  TextStyle style_;
  std::vector<KernelPtr> children_;
};

}  // namespace

KernelPtr makeCastToString(const CastSite& site, TextStyle style) {
  const DataType& from = site.from;
  const IntervalStyle intervals =
      style == TextStyle::kDisplay ? IntervalStyle::kHive : IntervalStyle::kAnsi;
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
          site, [=](YearMonthInterval value) { return formatInterval(value, from, intervals); });
    case TypeKind::kDayTimeInterval:
      return castEach<DayTimeInterval>(
          site, [=](DayTimeInterval value) { return formatInterval(value, from, intervals); });
    case TypeKind::kCalendarInterval:
      return castEach<CalendarInterval>(
          site, [](CalendarInterval value) { return formatInterval(value); });
    case TypeKind::kArray:
    case TypeKind::kMap:
    case TypeKind::kStruct:
      return std::make_unique<NestedToString>(site, style);
    default:
      return castEach<Int128>(
          site, [](Int128 value) { return std::to_string(static_cast<int64_t>(value)); });
  }
}

VectorPtr formatForDisplay(const VectorPtr& vector, Row numRows, const std::string& timeZone) {
  const CastSite site{vector->type(), kStringType, {.timeZone = timeZone}};
  return makeCastToString(site, TextStyle::kDisplay)->apply({&vector, 1}, Selection::all(numRows));
}

}  // namespace cerium
