#include <random>

#include "functions/adapter/scalar_adapter.h"
#include "functions/families.h"

namespace cerium {
namespace {

double squareRoot(double value) { return std::sqrt(value); }

double exponential(double value) { return std::exp(value); }

/// Java gives NaN for 1 or -1 to a power that is not finite, where C gives 1.
double power(double base, double exponent) {
  if (std::abs(base) == 1 && !std::isfinite(exponent)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::pow(base, exponent);
}

std::optional<double> naturalLogarithm(double value) {
  return value <= 0 ? std::nullopt : std::optional(std::log(value));
}

std::optional<double> commonLogarithm(double value) {
  return value <= 0 ? std::nullopt : std::optional(std::log10(value));
}

/// NULL for a negative n, and above 20, where the result outgrows BIGINT.
std::optional<int64_t> factorial(int32_t n) {
  if (n < 0 || n > 20) return std::nullopt;
  int64_t product = 1;
  for (int32_t factor = 2; factor <= n; ++factor) product *= factor;
  return product;
}

template <std::floating_point T>
bool isNaN(std::optional<T> value) {
  return value && std::isnan(*value);
}

/// The 32-bit Murmur3 hash of a number's bytes, the most significant first.
uint32_t murmur3(uint64_t value, uint32_t hash) {
  for (const uint32_t word : std::bit_cast<std::array<uint32_t, 2>>(std::byteswap(value))) {
    hash ^= std::rotl(word * 0xCC9E2D51, 15) * 0x1B873593;
    hash = (std::rotl(hash, 13) * 5) + 0xE6546B64;
  }
  hash ^= sizeof(value);
  hash = (hash ^ (hash >> 16)) * 0x85EBCA6B;
  hash = (hash ^ (hash >> 13)) * 0xC2B2AE35;
  return hash ^ (hash >> 16);
}

/// The xorshift generator behind Spark's random numbers.
class Random {
 public:
  explicit Random(const CallSite& site) {
    const Value* given = constantAt(site, 0);
    const uint64_t seed = site.arguments.empty() ? freshSeed() : given ? given->asInt64() : 0;
    const uint32_t low = murmur3(seed, 0x3C074A61);
    state_ = (uint64_t{murmur3(seed, low)} << 32) | low;
  }

  double operator()() {
    const uint64_t high = nextBits(26);
    return static_cast<double>((high << 27) + nextBits(27)) * 0x1p-53;
  }

 private:
  static uint64_t freshSeed() {
    std::random_device device;
    return std::uniform_int_distribution<uint64_t>()(device);
  }

  uint64_t nextBits(int count) {
    state_ ^= state_ << 21;
    state_ ^= state_ >> 35;
    state_ ^= state_ << 4;
    return state_ & ((uint64_t{1} << count) - 1);
  }

  uint64_t state_;
};

template <class T>
struct SeededRandom : Random {
  using Random::Random;
  double operator()(std::optional<T>) { return Random::operator()(); }
};

}  // namespace

void registerMathFunctions(FunctionRegistry& registry) {
  constexpr Typing kNullable{.nullable = alwaysNullable};
  scalar(registry, "sqrt", {.doc = "The square root.", .format = printedInCapitals("sqrt")})
      .add<squareRoot>(kNullable);
  scalar(registry, "exp", {.doc = "e to a power.", .format = printedInCapitals("exp")})
      .add<exponential>(kNullable);
  scalar(registry, "power",
         {.doc = "The first number to the power of the second.",
          .aliases = {"pow"},
          .format = printedInCapitals("power")})
      .add<power>();
  scalar(registry, "ln", {.doc = "The logarithm to base e, or NULL unless the number is positive."})
      .add<naturalLogarithm>();
  scalar(registry, "log10",
         {.doc = "The logarithm to base 10, or NULL unless the number is positive.",
          .format = printedInCapitals("log10")})
      .add<commonLogarithm>();
  scalar(registry, "factorial", {.doc = "The product of 1 to n, or NULL unless n is from 0 to 20."})
      .add<factorial>();
  scalar(registry, "isnan", {.doc = "Whether the value is NaN. FALSE for NULL."})
      .add<isNaN<double>, isNaN<float>>();
  scalar(registry, "rand",
         {.doc = "A random number that is at least 0 and below 1, from a seed if one is given.",
          .aliases = {"random"},
          .constant = {0},
          .format = printedAs({}, "rand"),
          .deterministic = false})
      .add<Random, SeededRandom<int64_t>, SeededRandom<int32_t>>();
}

}  // namespace cerium
