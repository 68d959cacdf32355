#include "functions/adapter/aggregate_adapter.h"
#include "functions/families.h"

namespace cerium {
namespace {

/// Welford's running moments, which do not lose digits when the mean is large.
struct Moments {
  struct State {
    double count;
    double mean;
    double squares;  ///< The sum of the squared distances from the mean.
    static constexpr std::array kNames = {"n", "avg", "m2"};
    auto fields(this auto& self) { return std::tie(self.count, self.mean, self.squares); }
  };

  void update(State& state, double value) const {
    state.count += 1;
    const double distance = value - state.mean;
    const double shift = distance / state.count;
    state.mean += shift;
    state.squares += distance * (distance - shift);
  }

  void merge(State& state, const State& later) const {
    const double count = state.count + later.count;
    const double distance = later.mean - state.mean;
    const double shift = count == 0 ? 0 : distance / count;
    state = {count, state.mean + (shift * later.count),
             state.squares + later.squares + (distance * shift * state.count * later.count)};
  }
};

/// The degrees of freedom that estimating the mean takes away.
enum Estimate : uint8_t { kPopulation = 0, kSample = 1 };

template <Estimate kEstimate>
struct Variance : Moments {
  std::optional<double> finish(const State& state) const {
    const double freedom = state.count - static_cast<double>(kEstimate);
    return freedom > 0 ? std::optional(state.squares / freedom) : std::nullopt;
  }
};

template <Estimate kEstimate>
struct StandardDeviation : Moments {
  std::optional<double> finish(const State& state) const {
    return Variance<kEstimate>{}.finish(state).transform([](double x) { return std::sqrt(x); });
  }
};

}  // namespace

void registerStatisticalFunctions(FunctionRegistry& registry) {
  aggregate(registry, "var_pop", {.doc = "The variance of a population."})
      .add<Variance<kPopulation>>();
  aggregate(registry, "var_samp", {.doc = "The variance of a sample.", .aliases = {"variance"}})
      .add<Variance<kSample>>();
  aggregate(registry, "stddev_pop", {.doc = "The standard deviation of a population."})
      .add<StandardDeviation<kPopulation>>();
  aggregate(registry, "stddev_samp",
            {.doc = "The standard deviation of a sample.", .aliases = {"stddev", "std"}})
      .add<StandardDeviation<kSample>>();
}

}  // namespace cerium
