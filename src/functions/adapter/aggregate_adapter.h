#pragma once

// Makes an aggregate function from a struct that says what one row does to one group's state:
//
//     struct Body {
//       struct State {  // All zeros before the first row.
//         double sum;
//         int64_t count;
//         static constexpr std::array kNames = {"sum", "count"};  // For plans. Optional.
//         auto fields(this auto& self) { return std::tie(self.sum, self.count); }
//       };
//       void update(State& state, double value);
//       void merge(State& state, const State& later);
//       std::optional<double> finish(const State& state);
//     };
//
// Parameters and results follow the rules of scalar_adapter.h, and a row with a NULL argument is
// skipped. The fields are the plain columns in which a state is shuffled and spilled. A body is
// built from `(const CallSite&, MemoryTrackerPtr)` or `(const CallSite&)`, if it has either
// constructor. It may also have a `bool updateBatch(std::span<State>, const UpdateBatch&)`, which
// is asked first and says whether it took the batch.

#include "functions/adapter/declarations.h"
#include "functions/function_registry.h"
#include "types/decimal.h"

namespace cerium {

/// A 128-bit field of a state. It needs no more alignment than the others, which keeps states
/// small.
class WideInteger {
 public:
  WideInteger() = default;
  explicit WideInteger(Int128 value) : words_(std::bit_cast<Words>(value)) {}
  Int128 get() const { return std::bit_cast<Int128>(words_); }

 private:
  using Words = std::array<uint64_t, 2>;
  Words words_;
};

/// Rows that all count, in flat vectors. Decimals have the storage that they came in.
struct UpdateBatch {
  std::span<const VectorPtr> arguments;
  const GroupId* groups;  ///< Null puts every row in group 0.
  Row size;
};

/// A body's loops, over an array of its states.
class StateLoops {
 public:
  virtual ~StateLoops() = default;

  virtual bool updateBatch(void* states, size_t numGroups, const UpdateBatch& batch) = 0;
  virtual void update(void* states, const UpdateBatch& batch) = 0;
  virtual void merge(void* states, const void* others, const GroupId* groups, Row size) = 0;
  virtual void mergeGroups(void* states, const GroupId* from, const GroupId* into, size_t size) = 0;
  virtual Fallible<void> finish(const void* states, bool failureGivesNull, Vector& result) = 0;
};

struct StateLayout {
  struct Field {
    Parameter type;
    size_t offset;
    /// Empty for a field that is named after its function.
    std::string_view name;
  };

  size_t size;
  std::vector<Field> fields;
};

/// The code behind one overload of an aggregate function.
struct AggregateOverload {
  virtual Schema stateSchema(const CallSite& site) const = 0;
  virtual std::unique_ptr<Accumulator> makeAccumulator(const Overload& overload,
                                                       const CallSite& site,
                                                       MemoryTrackerPtr memory) const = 0;

 protected:
  ~AggregateOverload() = default;
};

namespace adapter {

Schema schemaOf(const StateLayout& layout);
std::unique_ptr<Accumulator> makeAccumulator(const Overload& overload, const CallSite& site,
                                             StateLayout layout, std::unique_ptr<StateLoops> loops,
                                             MemoryTrackerPtr memory);

template <class State>
StateLayout layoutOf() {
  const State state{};
  const auto describe = [&]<class T>(const T& field) {
    using Column = std::conditional_t<std::same_as<T, WideInteger>, Decimal128, T>;
    const auto offset = reinterpret_cast<uintptr_t>(&field) - reinterpret_cast<uintptr_t>(&state);
    return StateLayout::Field{parameterOf<Column>(), offset};
  };
  StateLayout layout = std::apply(
      [&](const auto&... fields) { return StateLayout{sizeof(State), {describe(fields)...}}; },
      state.fields());
  if constexpr (requires { State::kNames; }) {
    for (size_t i = 0; i < State::kNames.size(); ++i) layout.fields[i].name = State::kNames[i];
  }
  return layout;
}

template <class Body>
Body makeAggregateBody(const CallSite& site, const MemoryTrackerPtr& memory) {
  if constexpr (std::is_aggregate_v<Body>) {
    return {};
  } else if constexpr (std::constructible_from<Body, CallSite, MemoryTrackerPtr>) {
    return Body(site, memory);
  } else {
    return Body(site);
  }
}

template <class Body, class... Arguments>
class BodyLoops final : public StateLoops {
  using State = Body::State;
  using Result = decltype(std::declval<Body>().finish(State{}));
  static_assert(std::is_trivially_copyable_v<State>);

 public:
  BodyLoops(const CallSite& site, const MemoryTrackerPtr& memory)
      : body_(makeAggregateBody<Body>(site, memory)) {}

  static Overload overload() {
    static constexpr Code kCode;
    return {.parameters = kParametersOf<Arguments...>,
            .result = Writer<Result>::kParameter,
            .fallible = Writer<Result>::kFallible,
            .aggregate = &kCode};
  }

  bool updateBatch(void* states, size_t numGroups, const UpdateBatch& batch) override {
    if constexpr (requires { &Body::updateBatch; }) {
      return body_.updateBatch({static_cast<State*>(states), numGroups}, batch);
    }
    return false;
  }

  void update(void* states, const UpdateBatch& batch) override {
    auto* typed = static_cast<State*>(states);
    withReaders<Arguments...>(batch.arguments, [this, typed, batch](auto... readers) {
      if (batch.groups == nullptr) {
        State state = *typed;  // A local copy can stay in registers.
        for (Row row = 0; row < batch.size; ++row) body_.update(state, readers[row]...);
        *typed = state;
        return;
      }
      for (Row row = 0; row < batch.size; ++row) {
        body_.update(typed[batch.groups[row]], readers[row]...);
      }
    });
  }

  void merge(void* states, const void* others, const GroupId* groups, Row size) override {
#pragma clang loop unroll(disable)
    for (Row row = 0; row < size; ++row) {
      body_.merge(static_cast<State*>(states)[groups ? groups[row] : 0],
                  static_cast<const State*>(others)[row]);
    }
  }

  void mergeGroups(void* states, const GroupId* from, const GroupId* into, size_t size) override {
    auto* typed = static_cast<State*>(states);
#pragma clang loop unroll(disable)
    for (size_t i = 0; i < size; ++i) body_.merge(typed[into[i]], typed[from[i]]);
  }

  Fallible<void> finish(const void* states, bool failureGivesNull, Vector& result) override {
    const Writer<Result> writer(result);
    for (Row row = 0; row < result.size(); ++row) {
      const Result value = body_.finish(static_cast<const State*>(states)[row]);
      if (const Failure* failure = writeResult(writer, result, row, value, failureGivesNull)) {
        return Failed(*failure);
      }
    }
    return {};
  }

 private:
  struct Code final : AggregateOverload {
    Schema stateSchema(const CallSite&) const override { return schemaOf(layoutOf<State>()); }
    std::unique_ptr<Accumulator> makeAccumulator(const Overload& overload, const CallSite& site,
                                                 MemoryTrackerPtr memory) const override {
      return adapter::makeAccumulator(overload, site, layoutOf<State>(),
                                      std::unique_ptr<StateLoops>(new BodyLoops(site, memory)),
                                      memory);
    }
  };

  Body body_;
};

/// Finds the loops for a body from the signature of its `update`.
template <class Body, class Owner, class State, class... Arguments>
BodyLoops<Body, Arguments...> loopsFor(void (Owner::*)(State&, Arguments...));
template <class Body, class Owner, class State, class... Arguments>
BodyLoops<Body, Arguments...> loopsFor(void (Owner::*)(State&, Arguments...) const);

}  // namespace adapter

/// An aggregate function that is being registered.
class AggregateOverloads {
 public:
  AggregateOverloads(FunctionRegistry& registry, std::string_view name, Declaration declaration);

  template <class... Bodies>
  AggregateOverloads& add(const Typing& typing = {}) {
    definition_->add({decltype(adapter::loopsFor<Bodies>(&Bodies::update))::overload()...}, typing);
    return *this;
  }

  /// Adds `Body<T>` for each of the types.
  template <template <class> class Body, class... Types>
  AggregateOverloads& add(const Typing& typing = {}) {
    return add<Body<Types>...>(typing);
  }

  /// Adds an overload with an Accumulator of its own.
  AggregateOverloads& add(const Overload& overload, const Typing& typing) {
    definition_->add({overload}, typing);
    return *this;
  }

 private:
  std::shared_ptr<Definition> definition_;
};

/// Registers a function, whose bodies follow.
inline AggregateOverloads aggregate(FunctionRegistry& registry, std::string_view name,
                                    Declaration declaration) {
  return {registry, name, std::move(declaration)};
}

}  // namespace cerium
