// The corners of a problem's matrices, for the Data tab.
#include <algorithm>
#include <cctype>
#include <cstring>

#include "compute/backends/problem.hpp"

namespace speedlab {
namespace {

template <class T>
bool read_if_of_type(const Problem::Buffer& buffer, Index position, Index& cell) {
  if (buffer.parameter->type != type_of<T>) return false;
  T own{};
  std::memcpy(&own, buffer.memory.data() + position * Index{sizeof(T)}, sizeof(T));
  cell = own;
  return true;
}

/// Nothing for a type that an excerpt cannot hold.
std::optional<Index> cell_at(const Problem::Buffer& buffer, Index position) {
  Index cell = 0;
  const bool read = read_if_of_type<int>(buffer, position, cell) ||
                    read_if_of_type<unsigned>(buffer, position, cell) ||
                    read_if_of_type<unsigned char>(buffer, position, cell);
  return read ? std::optional(cell) : std::nullopt;
}

/// The square that holds the wrong cell, or else the first.
Excerpt excerpt_of(const Problem::Buffer& buffer, Index n, const std::optional<WrongCell>& wrong) {
  const Index side = std::min(n, Excerpt::most_rows);
  const WrongCell focus = wrong.value_or(WrongCell{});
  Excerpt part{buffer.parameter->name, std::min(focus.row / side * side, n - side),
               std::min(focus.column / side * side, n - side)};
  part.name.front() = static_cast<char>(std::toupper(part.name.front()));
  part.wrong = wrong;
  for (Index row = part.first_row; row < part.first_row + side; ++row) {
    std::vector<Index>& cells = part.rows.emplace_back();
    for (Index column = part.first_column; column < part.first_column + side; ++column) {
      cells.push_back(*cell_at(buffer, row * n + column));
    }
  }
  return part;
}

}  // namespace

std::vector<Excerpt> Problem::excerpts() const {
  std::vector<Excerpt> parts;
  if (workload_.size.shape != Shape::square) return parts;
  const Index n = input_.size;
  std::optional<WrongCell> wrong = wrong_cell_;
  for (const Buffer& buffer : buffers_) {
    const Parameter& parameter = *buffer.parameter;
    if (buffer.bytes != n * n * parameter.type.bytes || !cell_at(buffer, 0)) continue;
    parts.push_back(
        excerpt_of(buffer, n, parameter.is_output() ? std::exchange(wrong, {}) : std::nullopt));
  }
  return parts;
}

}  // namespace speedlab
