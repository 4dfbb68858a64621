#include "compute/workloads/common/matrix_workload.hpp"

#include <fmt/format.h>

#include "compute/base/quantities.hpp"

namespace speedlab {

SizeSpec matrix_sizes(Index initial, std::vector<Index> presets) {
  return {Shape::square, initial, 65'536, std::move(presets)};
}

std::vector<Parameter> matrix_parameters(Cut of_b) {
  return {buffer<int>("a", Role::in, "n*n", Cut::along), buffer<int>("b", Role::in, "n*n", of_b),
          buffer<int>("c", Role::out, "n*n", Cut::along), value<int>("rows", "n", Cut::count),
          value<int>("n", "n")};
}

OptionSpec matrix_data_option() {
  return {"data", "Data", "Small numbers, or random 32-bit ones", "course", {"course", "random"}};
}

std::int64_t sum_of_row(const Matrices& m, const Cell* row) {
  std::int64_t sum = 0;
  for (Index column = 0; column < m.n; ++column) sum += as_signed(row[column]);
  return sum;
}

void blame_cell(Judgement& judgement, const Matrices& m, Index row, Index column, Cell expected) {
  judgement.correct = false;
  judgement.wrong_cell = {row, column, as_signed(expected)};
  judgement.detail = fmt::format("The first wrong cell is C[{}][{}]: it holds {} instead of {}.",
                                 row, column, group_digits(as_signed(m.c[row * m.n + column])),
                                 group_digits(as_signed(expected)));
}

}  // namespace speedlab
