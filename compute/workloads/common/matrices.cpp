#include "compute/workloads/common/matrices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

constexpr unsigned data_seed = 1325;

/// The generator of a university CUDA assignment. It repeats every 16,384 cells.
void fill_with_course_data(Matrices& m, const std::stop_token& cancel) {
  int state = data_seed;
  for (Index row = 0; row < m.n; ++row) {
    throw_if_cancelled(cancel);
    for (Index cell = row * m.n; cell < (row + 1) * m.n; ++cell) {
      state = 3125 * state % 65536;
      m.a[cell] = static_cast<Cell>((state - 32768) / 6553);
      m.b[cell] = static_cast<Cell>(state % 1000);
    }
  }
}

void fill_with_random_data(Matrices& m, const std::stop_token& cancel) {
  std::mt19937 random(data_seed);
  for (Cell* matrix : {m.a, m.b}) {
    for (Index row = 0; row < m.n; ++row) {
      throw_if_cancelled(cancel);
      std::generate_n(matrix + row * m.n, m.n, [&] { return static_cast<Cell>(random()); });
    }
  }
}

}  // namespace

Matrices::Matrices(const Input& input, const std::stop_token& cancel)
    : a_(input.size * input.size),
      b_(input.size * input.size),
      c_(input.size * input.size),
      n(input.size) {
  if (input.options.at("data") == "random") {
    fill_with_random_data(*this, cancel);
  } else {
    fill_with_course_data(*this, cancel);
  }
  Matrices::poison(cancel);  // Touches the output's pages, so that pinning them is quick.
}

void Matrices::poison(const std::stop_token& cancel) {
  wrong_cell_.reset();
  for (Index row = 0; row < n; ++row) {
    throw_if_cancelled(cancel);
    std::memset(c + row * n, poison_byte, static_cast<std::size_t>(n) * sizeof(Cell));
  }
}

std::int64_t Matrices::sum_of_row(const Cell* row) const {
  std::int64_t sum = 0;
  for (Index column = 0; column < n; ++column) sum += as_signed(row[column]);
  return sum;
}

/// The square that holds the given cell.
Excerpt Matrices::excerpt(const char* name, const Cell* matrix, Index row, Index column) const {
  const Index side = std::min(n, Excerpt::most_rows);
  Excerpt part{name, std::min(row / side * side, n - side),
               std::min(column / side * side, n - side)};
  for (Index down = 0; down < side; ++down) {
    const Cell* first = matrix + (part.first_row + down) * n + part.first_column;
    std::transform(first, first + side, std::back_inserter(part.rows.emplace_back()), as_signed);
  }
  return part;
}

std::vector<Excerpt> Matrices::excerpts() const {
  const WrongCell focus = wrong_cell_.value_or(WrongCell{});
  std::vector<Excerpt> parts{excerpt("A", a, 0, 0), excerpt("B", b, 0, 0),
                             excerpt("C", c, focus.row, focus.column)};
  parts.back().wrong = wrong_cell_;
  return parts;
}

std::string Matrices::note_wrong_cell(Index row, Index column, Cell expected) {
  wrong_cell_ = {row, column, as_signed(expected)};
  return fmt::format("The first wrong cell is C[{}][{}]: it holds {} instead of {}.", row, column,
                     group_digits(as_signed(c[row * n + column])),
                     group_digits(as_signed(expected)));
}

SizeSpec matrix_sizes(Index initial, std::vector<Index> presets) {
  return {Shape::square, initial, 65'536, std::move(presets), 3 * sizeof(Cell)};
}

OptionSpec matrix_data_option() {
  return {
      "data", "Data", "course: small values; random: all 32 bits", "course", {"course", "random"}};
}

}  // namespace speedlab
