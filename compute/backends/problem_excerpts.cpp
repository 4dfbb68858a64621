// The corners of a problem's matrices, for the Data tab.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstring>

#include "compute/backends/problem.hpp"

namespace speedlab {
namespace {

template <class T>
bool read_if_of_type(const Problem::Buffer& buffer, Index position, Index& cell) {
  if (buffer.parameter->type != type_of<T>) return false;
  T own{};
  std::memcpy(&own, buffer.memory.data() + position * Index{sizeof(T)}, sizeof(T));
  if constexpr (std::is_floating_point_v<T>) {
    if (!(std::abs(own) < 1e15) || own != std::round(own)) return false;
  }
  cell = static_cast<Index>(own);
  return true;
}

/// Nothing for a number that an excerpt cannot hold.
std::optional<Index> cell_at(const Problem::Buffer& buffer, Index position) {
  Index cell = 0;
  const bool read = read_if_of_type<int>(buffer, position, cell) ||
                    read_if_of_type<unsigned>(buffer, position, cell) ||
                    read_if_of_type<float>(buffer, position, cell) ||
                    read_if_of_type<unsigned char>(buffer, position, cell);
  return read ? std::optional(cell) : std::nullopt;
}

/// The square that holds the wrong cell, or else the first.
std::optional<Excerpt> excerpt_of(const Problem::Buffer& buffer, Index n,
                                  const std::optional<WrongCell>& wrong) {
  const Index side = std::min(n, Excerpt::most_rows);
  const WrongCell focus = wrong.value_or(WrongCell{});
  Excerpt part{buffer.parameter->name, std::min(focus.row / side * side, n - side),
               std::min(focus.column / side * side, n - side)};
  part.name.front() = static_cast<char>(std::toupper(part.name.front()));
  part.wrong = wrong;
  for (Index row = part.first_row; row < part.first_row + side; ++row) {
    std::vector<Index>& cells = part.rows.emplace_back();
    for (Index column = part.first_column; column < part.first_column + side; ++column) {
      const std::optional<Index> cell = cell_at(buffer, row * n + column);
      if (!cell) return std::nullopt;
      cells.push_back(*cell);
    }
  }
  return part;
}

}  // namespace

std::vector<Excerpt> Problem::excerpts() const {
  std::vector<Excerpt> parts;
  if (workload_.size.shape != Shape::square || !pictures_.empty()) return parts;
  const Index n = input_.size;
  std::optional<WrongCell> wrong = wrong_cell_;
  for (const Buffer& buffer : buffers_) {
    const Parameter& parameter = *buffer.parameter;
    if (buffer.bytes != n * n * parameter.type.bytes) continue;
    const std::optional<Excerpt> part =
        excerpt_of(buffer, n, parameter.is_output() ? std::exchange(wrong, {}) : std::nullopt);
    if (part) parts.push_back(*part);
  }
  return parts;
}

}  // namespace speedlab
