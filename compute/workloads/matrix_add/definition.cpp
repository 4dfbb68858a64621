#include "compute/workloads/definition.hpp"

#include "compute/base/errors.hpp"
#include "compute/workloads/common/matrix_workload.hpp"

namespace speedlab::matrix_add {

static Judgement check_sum(const Matrices& m, const std::stop_token& cancel) {
  Judgement judgement{true, "", "", ""};
  std::int64_t answer = 0;
  std::int64_t expected = 0;
  for (Index row = 0; row < m.n; ++row) {
    throw_if_cancelled(cancel);
    answer += sum_of_row(m, m.c + row * m.n);
    for (Index column = 0; column < m.n; ++column) {
      const Index cell = row * m.n + column;
      const Cell right = m.a[cell] + m.b[cell];
      expected += as_signed(right);
      if (m.c[cell] != right && judgement.correct) blame_cell(judgement, m, row, column, right);
    }
  }
  judgement.answer = std::to_string(answer);
  judgement.expected = std::to_string(expected);
  return judgement;
}

WorkloadDefinition define() {
  const Effort effort{Formula("n*n"), Formula("12*n*n")};
  return {
      .workload = {.id = "matrix-add",
                   .title = "Matrix add",
                   .description = "C = A + B on 32-bit integers",
                   .answer_title = "Sum of C",
                   .size = matrix_sizes(4096, {64, 256, 1024, 2048, 4096, 8192, 16'384}),
                   .parameters = matrix_parameters(Cut::along),
                   .options = {matrix_data_option()},
                   .levels = {{textbook_level, "Textbook", "two nested loops", effort},
                              {pinned_level, "Pinned",
                               "the same kernel, with copies from pinned memory", effort},
                              tuned_with_pinning("vector units", effort)}},
      .fill = "fill_matrices.cpp",
      .make_judge =
          [](const Problem& problem) { return std::bind_front(check_sum, Matrices(problem)); },
  };
}

}  // namespace speedlab::matrix_add
