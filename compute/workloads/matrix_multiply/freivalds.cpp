// Freivalds' test: if C = A·B then C·r = A·(B·r) for every vector r, which takes n² steps to see
// and not n³. Modulo 2³² a random r misses an error of 2³¹ half the time. So one vector is all odd,
// which catches any single wrong cell, and 31 random ones leave other errors a chance of 2⁻³¹.
#include <array>
#include <random>
#include <vector>

#include "compute/base/errors.hpp"
#include "compute/workloads/common/matrix_workload.hpp"
#include "compute/workloads/matrix_multiply/freivalds.hpp"

namespace speedlab::matrix_multiply {
namespace {

/// One position of all 32 vectors, so that a single pass over a matrix serves them all.
using Entries = std::array<Cell, 32>;
using Vectors = std::vector<Entries>;

/// Wrong rows are recomputed for the expected sum, up to about two seconds' worth.
constexpr Index most_repair_steps = Index{1} << 33;

Vectors test_vectors(Index n) {
  std::mt19937 random(1977);
  Vectors vectors(static_cast<std::size_t>(n));
  for (Entries& entries : vectors) {
    for (Cell& entry : entries) entry = static_cast<Cell>(random());
    entries[0] |= 1U;
  }
  return vectors;
}

Entries row_times(const Cell* row, const Vectors& vectors) {
  Entries sums{};
  for (const Entries& entries : vectors) {
    const Cell cell = *row++;
    for (std::size_t index = 0; index < sums.size(); ++index) sums[index] += cell * entries[index];
  }
  return sums;
}

class FreivaldsJudge : private Matrices {
 public:
  explicit FreivaldsJudge(const Problem& problem) : Matrices(problem) {}

  Judgement operator()(const std::stop_token& cancel) {
    if (expected_.empty()) expected_ = times(a, times(b, vectors_, cancel), cancel);
    std::int64_t answer = 0;
    std::vector<Index> wrong_rows;
    for (Index row = 0; row < n; ++row) {
      throw_if_cancelled(cancel);
      answer += sum_of_row(*this, c + row * n);
      if (row_times(c + row * n, vectors_) != expected_[static_cast<std::size_t>(row)]) {
        wrong_rows.push_back(row);
      }
    }
    if (wrong_rows.empty()) return {true, std::to_string(answer), std::to_string(answer), ""};
    return explain(answer, wrong_rows, cancel);
  }

 private:
  Vectors times(const Cell* matrix, const Vectors& vectors, const std::stop_token& cancel) const {
    Vectors product;
    for (Index row = 0; row < n; ++row) {
      throw_if_cancelled(cancel);
      product.push_back(row_times(matrix + row * n, vectors));
    }
    return product;
  }

  [[nodiscard]] std::vector<Cell> right_row(Index row, const std::stop_token& cancel) const {
    std::vector<Cell> cells(static_cast<std::size_t>(n));
    for (Index k = 0; k < n; ++k) {
      throw_if_cancelled(cancel);
      const Cell factor = a[row * n + k];
      const Cell* of_b = b + k * n;
      for (Cell& cell : cells) cell += factor * *of_b++;
    }
    return cells;
  }

  [[nodiscard]] Judgement explain(std::int64_t answer, const std::vector<Index>& wrong_rows,
                                  const std::stop_token& cancel) const {
    const Index first = wrong_rows.front();
    const std::vector<Cell> right = right_row(first, cancel);
    const auto wrong = std::mismatch(right.begin(), right.end(), c + first * n).first;
    Judgement judgement{false, std::to_string(answer), "another sum", ""};
    blame_cell(judgement, *this, first, wrong - right.begin(), *wrong);
    if (std::ssize(wrong_rows) * n * n <= most_repair_steps) {
      for (const Index row : wrong_rows) {
        answer += sum_of_row(*this, right_row(row, cancel).data()) - sum_of_row(*this, c + row * n);
      }
      judgement.expected = std::to_string(answer);
    }
    return judgement;
  }

  Vectors vectors_ = test_vectors(n);
  Vectors expected_;  ///< A·(B·r), from the first check on.
};

}  // namespace

Judge freivalds_judge(const Problem& problem) { return FreivaldsJudge(problem); }

}  // namespace speedlab::matrix_multiply
