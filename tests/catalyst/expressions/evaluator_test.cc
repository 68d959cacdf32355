#include "catalyst/expressions/evaluator.h"

#include <gtest/gtest.h>

#include "base/condition.h"
#include "catalyst/expressions/builders.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "functions/adapter/scalar_adapter.h"
#include "vector/random_vectors.h"

namespace cerium::builders {
namespace {

/// Random expressions over INT columns, in which parts repeat and some rows divide by zero.
class RandomExpressions {
 public:
  RandomExpressions(RandomVectors& random, Attributes columns)
      : random_(random), integers_(toExpressions(columns)) {}

  ExprPtr number(int depth) {
    if (depth == 0) {
      return random_.below(4) == 0 ? constant() : integers_[random_.below(integers_.size())];
    }
    const ExprPtr left = number(depth - 1);
    const ExprPtr right = number(random_.below(depth));
    const std::array<ExprPtr, 6> choices{
        plus(left, right),
        plus(right, left),
        modulo(left, right),
        make<Coalesce>(Expressions{left, right, number(0)}),
        make<If>(condition(depth - 1), left, right),
        make<CaseWhen>(std::vector<CaseWhen::Branch>{{condition(0), left}, {condition(0), right}})};
    const ExprPtr& chosen = choices[random_.below(choices.size())];
    if (depth == 1 && random_.below(4) == 0) integers_.push_back(chosen);
    return chosen;
  }

  ExprPtr condition(int depth) {
    switch (random_.below(depth == 0 ? 4 : 9)) {
      case 0:
        return less(number(depth), number(0));
      case 1:
        return make<IsNull>(number(depth));
      case 2:
        return make<In>(number(depth), Expressions{constant(), constant()});
      case 3:
        return make<In>(number(0), Expressions{number(0), number(depth)});
      case 4:
        return make<Not>(condition(depth - 1));
      case 5:
      case 6:
        return conjunction({condition(depth - 1), condition(depth - 1), condition(0)});
      default:
        return disjunction({condition(depth - 1), condition(depth - 1), condition(0)});
    }
  }

 private:
  ExprPtr constant() { return literal(random_.value(kIntegerType)); }

  RandomVectors& random_;
  Expressions integers_;
};

/// Evaluates those expressions for one row, in Spark's order. Booleans are 0 and 1.
struct Interpreter {
  using Result = std::optional<int64_t>;

  Result operator()(const ExprPtr& node) const {
    const std::span<const ExprPtr> children = node->children();
    if (const auto* constant = node->as<Literal>()) return unbox(constant->value);
    if (const auto* attribute = node->as<AttributeReference>()) {
      return unbox(batch.columns[std::to_underlying(attribute->exprId)]->valueAt(row));
    }
    if (node->is<IsNull>()) return !(*this)(children[0]);
    if (node->is<Not>()) return (*this)(children[0]).transform(std::logical_not{});
    if (node->is<And, Or>()) return connect(children, node->is<Or>());
    if (node->is<If, CaseWhen>()) return choose(children);
    if (const auto* in = node->as<In>()) {
      Expressions equalities;
      for (const ExprPtr& member : in->list) equalities.push_back(equalTo(in->value, member));
      return connect(equalities, true);
    }
    if (!node->is<Coalesce>()) return binary(*node);
    for (const ExprPtr& child : children) {
      if (const Result value = (*this)(child)) return value;
    }
    return std::nullopt;
  }

  Result connect(std::span<const ExprPtr> operands, bool decisive) const {
    Result result = !decisive;
    for (const ExprPtr& operand : operands) {
      const Result value = (*this)(operand);
      if (value == decisive) return value;
      if (!value) result = std::nullopt;
    }
    return result;
  }

  Result choose(std::span<const ExprPtr> children) const {
    if (children.size() < 2) return children.empty() ? std::nullopt : (*this)(children[0]);
    return (*this)(children[0]) == 1 ? (*this)(children[1]) : choose(children.subspan(2));
  }

  Result binary(const Expression& node) const {
    const auto* arithmetic = node.as<BinaryArithmetic>();
    const bool divides = arithmetic && arithmetic->op == ArithmeticOp::kRemainder;
    const Result first = (*this)(node.children()[divides ? 1 : 0]);
    const Result second = first ? (*this)(node.children()[divides ? 0 : 1]) : std::nullopt;
    if (!second) return std::nullopt;
    if (divides && first == 0) throw std::domain_error("Division by zero");
    if (arithmetic) return divides ? *second % *first : *first + *second;
    return node.to<BinaryComparison>().op == ComparisonOp::kLess ? first < second : first == second;
  }

  static Result unbox(const Value& value) { return value.isNull() ? Result() : value.asInt64(); }

  const Batch& batch;
  Row row;
};

/// Some of the rows for which Spark would raise no error.
std::vector<Row> safeRows(const Expressions& expressions, const Batch& batch,
                          RandomVectors& random) {
  std::vector<Row> rows = random.subset(batch.numRows);
  std::erase_if(rows, [&](Row row) {
    try {
      std::ranges::for_each(expressions, Interpreter{batch, row});
      return false;
    } catch (const std::domain_error&) {
      return true;
    }
  });
  return rows;
}

TEST(Evaluator, AgreesWithARowAtATimeAndAddsNoError) {
  const Attributes input{column("a", 0), column("b", 1)};
  for (int seed = 0; seed < 400; ++seed) {
    RandomVectors random(seed);
    RandomExpressions generate(random, {input[0], input[seed % 4 == 0 ? 0 : 1]});
    const Expressions list{generate.condition(2), generate.number(2), generate.number(2)};
    SCOPED_TRACE(formatAll(list));
    Projection projection(list, input);
    RowFilter filter(list.front(), input);
    for (const Row size : {5, 43, 16}) {
      const Batch batch{{random.vector(kIntegerType, size), random.vector(kIntegerType, size)},
                        size};
      const std::vector<Row> rows = safeRows(list, batch, random);
      const Batch result = projection.evaluate(batch, {rows, size});
      std::vector<Row> expected;
      for (const Row row : rows) {
        const Interpreter interpret{batch, row};
        for (size_t i = 0; i < list.size(); ++i) {
          ASSERT_EQ(Interpreter::unbox(result.columns[i]->valueAt(row)), interpret(list[i]));
        }
        if (interpret(list.front()) == 1) expected.push_back(row);
      }
      std::vector<Row> passed;
      filter.select(batch, {rows, size}).forEach([&](Row row) { passed.push_back(row); });
      ASSERT_EQ(passed, expected);
    }
  }
}

TEST(Evaluator, InFindsMembersOfEveryType) {
  RandomVectors random(6);
  for (const DataType& type : RandomVectors::types()) {
    for (int round = 0; round < 20 && type.isOrderable(); ++round) {
      const VectorPtr values = random.vector(type, 10);
      Expressions list;
      for (int i = 0; i <= round; ++i) list.push_back(literal(random.value(type)));
      const Attributes input{column("a", 0, type)};
      const Batch found = Projection({make<In>(input[0], list)}, input).evaluate({{values}, 10});
      for (Row row = 0; row < 10; ++row) {
        const bool isMember = std::ranges::any_of(list, [&](const ExprPtr& member) {
          return compare(member->to<Literal>().value, values->valueAt(row)) == 0;
        });
        EXPECT_EQ(found.columns[0]->valueAt(row) == Value::ofBoolean(true),
                  isMember && !values->isNull(row))
            << type.sql();
      }
    }
  }
}

int numCalls = 0;

int32_t counted(int32_t value) {
  ++numCalls;
  return value;
}

class EvaluatorWork : public testing::Test {
 protected:
  EvaluatorWork() {
    scalar(registry_, "counted", {}).add<counted>();
    numCalls = 0;
  }

  ExprPtr countedCall(const ExprPtr& argument) const {
    return make<ScalarFunctionCall>(
        std::static_pointer_cast<const ScalarFunction>(registry_.find("counted")),
        Expressions{argument});
  }

  /// 100 rows that all have one entry of the dictionary 0, 1, 2.
  Batch rowsOf(Row entry) const {
    const MutableVectorPtr encoded = Vector::makeDictionary(dictionary_, 100);
    std::fill_n(encoded->mutableIndices(), 100, entry);
    return {{encoded, encoded}, 100};
  }

  AttributePtr a = column("a", 0);
  AttributePtr b = column("b", 1);

 private:
  FunctionRegistry registry_;
  VectorPtr dictionary_ = Vector::fromValues(
      kIntegerType, std::array{Value::ofInt(0), Value::ofInt(1), Value::ofInt(2)});
};

TEST_F(EvaluatorWork, ACommonSubexpressionIsComputedOnce) {
  const auto common = [&] { return countedCall(plus(a, b)); };
  Projection({common(), plus(common(), b), make<If>(less(a, b), a, common())}, {a, b})
      .evaluate(rowsOf(1));
  EXPECT_EQ(numCalls, 100);
}

TEST_F(EvaluatorWork, ADictionaryIsEvaluatedOnceForAllItsBatches) {
  RowFilter filter(less(countedCall(plus(a, a)), integer(3)), {a, b});
  EXPECT_EQ(filter.select(rowsOf(1), Selection::all(100)).size(), 100);
  EXPECT_EQ(filter.select(rowsOf(2), Selection::all(100)).size(), 0);
  EXPECT_EQ(numCalls, 3);
}

TEST_F(EvaluatorWork, AnErrorWaitsForALiveRowAndNamesItsPlace) {
  const Origin origin{std::make_shared<const std::string>("1 + 7 % a"), 4, 9};
  Projection projection({plus(integer(1), modulo(integer(7), a)->withOrigin(origin))}, {a, b});
  EXPECT_EQ(projection.evaluate(rowsOf(2)).columns[0]->valueAt(99), Value::ofInt(2));
  try {
    projection.evaluate(rowsOf(0));
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.condition(), "REMAINDER_BY_ZERO");
    EXPECT_EQ(error.origin().fragment(), "7 % a");
  }
}

TEST(Evaluator, FoldsConstantsWithTheSameKernels) {
  EXPECT_EQ(evaluateConstant(*plus(integer(1), integer(2))), Value::ofInt(3));
  EXPECT_EQ(conditionRaisedBy([] { evaluateConstant(*plus(integer(INT32_MAX), integer(1))); }),
            "ARITHMETIC_OVERFLOW");
}

}  // namespace
}  // namespace cerium::builders
