#include "functions/cast/cast.h"

#include "functions/cast/value_cast.h"

namespace cerium {
namespace {

class IdentityCast final : public ScalarKernel {
 public:
  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection&) override {
    return arguments.front();
  }
};

class CastToNull final : public ScalarKernel {
 public:
  explicit CastToNull(DataType type) : type_(std::move(type)) {}

  VectorPtr apply(std::span<const VectorPtr>, const Selection& rows) override {
    return Vector::makeConstant(Value::null(type_), rows.extent());
  }

 private:
  DataType type_;
};

/// Casts each element of an array, each key and value of a map, or each field of a struct.
class NestedCast final : public ScalarKernel {
 public:
  explicit NestedCast(const CastSite& site) : type_(site.to) {
    for (size_t i = 0; i < type_.fields().size(); ++i) {
      children_.push_back(
          makeCastKernel(site.from.fields()[i].type, type_.fields()[i].type, site.context));
    }
  }

  VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
    const VectorPtr flat = flatten(arguments.front(), rows);
    if (!type_.is(TypeKind::kStruct)) {
      const MutableVectorPtr result = compactElements(*flat, rows, type_);
      const Selection elements = Selection::all(countElements(*result, rows.extent()));
      result->setChildren(castChildren(*result, elements));
      return result;
    }
    const std::vector<Row> live = nonNullRows(*flat, rows);
    const Selection liveRows(live, rows.extent());
    const MutableVectorPtr result = Vector::makeFlat(type_, rows.extent());
    if (flat->nulls()) std::copy_n(flat->nulls(), rows.extent(), result->mutableNulls());
    // A NULL struct's fields are copied along with it, so they must be defined too.
    std::vector<VectorPtr> fields = castChildren(*flat, liveRows);
    for (VectorPtr& field : fields) {
      const VectorPart part{field, liveRows};
      if (!liveRows.isAll()) field = interleave(field->type(), {&part, 1}, rows.extent());
    }
    result->setChildren(std::move(fields));
    return result;
  }

 private:
  std::vector<VectorPtr> castChildren(const Vector& source, const Selection& rows) {
    std::vector<VectorPtr> results;
    for (size_t i = 0; i < children_.size(); ++i) {
      results.push_back(children_[i]->apply({&source.children()[i], 1}, rows));
    }
    return results;
  }

  DataType type_;
  std::vector<KernelPtr> children_;
};

/// The integer's bytes, the most significant first.
KernelPtr makeIntegerToBinary(const CastSite& site) {
  return castEach<Int128>(site, [width = widthOf(site.from.storage())](Int128 value) {
    std::string bytes;
    for (size_t i = width; i-- > 0;) bytes.push_back(static_cast<char>(value >> (8 * i)));
    return bytes;
  });
}

}  // namespace

KernelPtr makeCastKernel(const DataType& from, const DataType& to, const EvalContext& context) {
  require(canCast(from, to, context.mode), "There is no such cast");
  const CastSite site{from, to, context};
  if (from == to) return std::make_unique<IdentityCast>();
  if (from.is(TypeKind::kNull)) return std::make_unique<CastToNull>(to);
  if (to.is(TypeKind::kBinary) && from.isIntegral()) return makeIntegerToBinary(site);
  if (to.storage() == Storage::kString) return makeCastToString(site);
  if (from.isString()) return makeCastFromString(site);
  if (from.isNested()) return std::make_unique<NestedCast>(site);
  if (from.is(TypeKind::kDate) && !to.isDatetime()) return std::make_unique<CastToNull>(to);
  return makeNumericCast(site);
}

}  // namespace cerium
