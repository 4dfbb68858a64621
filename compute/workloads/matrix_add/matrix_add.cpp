#include "compute/workloads/matrix_add/matrix_add.hpp"

#include "compute/base/errors.hpp"

namespace speedlab::matrix_add {
namespace {

Effort sum_effort(double n) { return {n * n, 3 * sizeof(Cell) * n * n}; }

class Sum final : public Matrices {
 public:
  using Matrices::Matrices;

  Verdict check(const std::stop_token& cancel) override {
    std::int64_t answer = 0;
    std::int64_t expected = 0;
    std::string detail;
    for (Index row = 0; row < n; ++row) {
      throw_if_cancelled(cancel);
      answer += sum_of_row(c + row * n);
      for (Index column = 0; column < n; ++column) {
        const Cell right = a[row * n + column] + b[row * n + column];
        expected += as_signed(right);
        if (c[row * n + column] != right && detail.empty()) {
          detail = note_wrong_cell(row, column, right);
        }
      }
    }
    return {detail.empty(), std::to_string(answer), std::to_string(expected), detail};
  }
};

}  // namespace

Workload workload() {
  return {
      .id = "matrix-add",
      .title = "Matrix add",
      .description = "C = A + B on 32-bit integers",
      .answer_title = "Sum of C",
      .size = matrix_sizes(4096, {64, 256, 1024, 2048, 4096, 8192, 16'384}),
      .options = {matrix_data_option()},
      .levels = {{textbook_level, "Textbook", "two nested loops", sum_effort},
                 {tuned_level, "Tuned", "vector units, and copies that overlap", sum_effort}},
      .variants = {serial_variant<textbook_serial>(textbook_level),
                   openmp_variant<textbook_openmp>(textbook_level),
                   cuda_variant<textbook_cuda>(textbook_level),
                   serial_variant<tuned_serial>(tuned_level),
                   openmp_variant<tuned_openmp>(tuned_level),
                   cuda_variant<tuned_cuda>(tuned_level, BlockChoice::own)},
      .make_problem =
          [](const Input& input, const std::stop_token& cancel) {
            return std::make_unique<Sum>(input, cancel);
          },
  };
}

}  // namespace speedlab::matrix_add
