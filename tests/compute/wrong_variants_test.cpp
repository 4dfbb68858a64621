// Deliberately wrong variants, which prove that each check can fail.
#include <array>
#include <functional>

#include "compute/workloads/common/matrices.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

/// What a wrong variant does with its problem, given the right variant's execution.
using Mistake = std::function<void(const Problem&, const Execution&)>;

/// Runs the wrong variant after a right one, whose output it must not profit from.
Result expect_caught(const std::string& id, Index size, const Mistake& mistake) {
  SCOPED_TRACE(id);
  WorkloadCode workload = find_workload(id);
  const VariantCode right = *workload.find_code("textbook", Backend::serial);
  VariantCode wrong = right;
  wrong.backend = Backend::openmp;
  wrong.prepare_cpu = [&](Problem& problem, Cpu& cpu) -> Execution {
    return [&, solve = right.prepare_cpu(problem, cpu)] { mistake(problem, solve); };
  };
  workload.set_code({right, wrong});

  Plan plan = quick_plan(workload, {size}, {Backend::serial, Backend::openmp});
  plan.threads = {1};
  plan.runs = 3;
  const std::vector<Result> results = run_plan(workload, plan, Machine{}).results;
  EXPECT_TRUE(has_status(results.at(0), Status::passed));
  EXPECT_TRUE(has_status(results.at(1), Status::wrong));
  EXPECT_FALSE(results.at(1).measurement());
  EXPECT_FALSE(results.at(1).expected.empty());
  return results.at(1);
}

/// Lets `spoil` at the matrices after each right execution.
Result expect_caught_in_matrix(const std::string& id, Index size,
                               const std::function<void(const Matrices&)>& spoil) {
  return expect_caught(id, size, [&](const Problem& problem, const Execution& solve) {
    solve();
    spoil(Matrices(problem));
  });
}

constexpr std::array matrix_workloads{"matrix-add", "matrix-multiply"};
constexpr Cell top_bit = Cell{1} << 31;

TEST(WrongMatrix, AnyOneCellOffBy2To31) {
  for (const char* id : matrix_workloads) {
    for (Index column = 0; column < 33; ++column) {
      const Result result = expect_caught_in_matrix(
          id, 33, [&](const Matrices& m) { m.c[32 * m.n + column] += top_bit; });
      EXPECT_TRUE(contains(result.message, "C[32][" + std::to_string(column) + "]"));
      EXPECT_EQ(result.expected, id == matrix_workloads[0] ? "539812" : "-1069993");
    }
  }
}

// The two errors cancel against the all-odd vector, so only the random ones can catch them.
TEST(WrongMatrix, TwoCellsInARowOffBy2To31) {
  for (const char* id : matrix_workloads) {
    for (Index column = 1; column < 33; ++column) {
      expect_caught_in_matrix(id, 33, [&](const Matrices& m) {
        m.c[0] += top_bit;
        m.c[column] += top_bit;
      });
    }
  }
}

TEST(WrongMatrix, TransposedThoughItsSumIsRight) {
  for (const char* id : matrix_workloads) {
    const Result result = expect_caught_in_matrix(id, 8, [](const Matrices& m) {
      for (Index row = 0; row < m.n; ++row) {
        for (Index column = 0; column < row; ++column) {
          std::swap(m.c[row * m.n + column], m.c[column * m.n + row]);
        }
      }
    });
    EXPECT_EQ(result.answer, result.expected);
    EXPECT_TRUE(contains(result.message, "C[0][1]"));
  }
}

TEST(WrongMatrix, ZeroedInputsThatMatchAZeroOutput) {
  for (const char* id : matrix_workloads) {
    const Result result = expect_caught_in_matrix(id, 8, [](const Matrices& m) {
      for (const Cell* matrix : std::array<const Cell*, 3>{m.a, m.b, m.c}) {
        std::fill_n(const_cast<Cell*>(matrix), m.cells(), 0);
      }
    });
    EXPECT_TRUE(contains(result.message, "It changed its input a"));
  }
}

TEST(WrongVariant, NoOutput) {
  for (const Workload& workload : catalog()) {
    expect_caught(workload.id, 8, [](const Problem&, const auto&) {});
  }
}

TEST(WrongVariant, OutputInTheWarmUpAlone) {
  for (const Workload& workload : catalog()) {
    bool first = true;
    expect_caught(workload.id, 8, [&](const Problem&, const auto& solve) {
      if (std::exchange(first, false)) solve();
    });
  }
}

TEST(WrongCount, AlwaysZero) {
  const auto zero = [](const Problem& problem, const auto&) {
    *problem.out<long long>("count") = 0;
  };
  EXPECT_EQ(expect_caught("prime-count", 1000, zero).expected, "168");
  // Zero is the right answer for the default target.
  EXPECT_TRUE(contains(expect_caught("square-search", 1000, zero).message, "untimed"));
}

TEST(CourseData, StartsAsInTheAssignment) {
  const auto problem = find_workload("matrix-multiply").make_problem({8, {{"data", "course"}}}, {});
  const Matrices m(*problem);
  EXPECT_EQ(std::vector<int>(m.a, m.a + 4), (std::vector{-3, -1, 1, 1}));
  EXPECT_EQ(std::vector<int>(m.b, m.b + 4), (std::vector{857, 285, 745, 837}));
  Cell first = 0;
  for (Index k = 0; k < 8; ++k) first += m.a[k] * m.b[k * 8];
  EXPECT_EQ(as_signed(first), -5566);
}

}  // namespace
}  // namespace speedlab::testing
