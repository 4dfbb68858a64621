#pragma once

#include <vector>

#include "compute/backends/pacer.hpp"
#include "compute/backends/plain_function.hpp"
#include "compute/backends/problem.hpp"
#include "compute/model/block.hpp"

namespace speedlab {

/// How many numbers, rows or items a problem can be cut between: 1 if it cannot be cut.
Index units_of(const Workload& workload, const Input& input);

/// The most of them that one grid of such blocks covers, with a thread for each number or cell.
inline Index most_units_in_a_launch(Shape shape, const Block& block) {
  return shape == Shape::square ? Block::most_rows * block.rows
                                : Block::most_in_a_row * block.threads();
}

/// `wanted` is what suits the device.
PortionSizes allowed_portions(const Problem& problem, PortionSizes wanted);

/// The arguments of `solve`, for a whole problem or for a portion of it.
class SolveArguments {
 public:
  /// On the problem's own buffers.
  explicit SolveArguments(const Problem& problem);
  /// On copies of them, in the same order.
  SolveArguments(const Problem& problem, const std::vector<void*>& buffers);

  /// Adds one after the workload's own.
  void append(Argument argument);

  [[nodiscard]] Index units() const { return units_; }
  [[nodiscard]] const Argument* whole() const { return whole_.data(); }
  /// Valid until the next call.
  [[nodiscard]] const Argument* portion(Range units);

 private:
  const std::vector<Parameter>& parameters_;
  Index units_;
  Index first_ = 0;  ///< The number that the first unit stands for.
  std::vector<Index> bytes_per_unit_;
  std::vector<Argument> whole_;
  std::vector<Argument> portion_;
};

}  // namespace speedlab
