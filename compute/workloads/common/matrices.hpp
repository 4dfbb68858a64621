#pragma once

#include <cstdint>

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab {

/// Tuned code and the checks hold cells unsigned, whose arithmetic wraps modulo 2³² by definition.
using Cell = std::uint32_t;

constexpr std::int32_t as_signed(Cell cell) { return static_cast<std::int32_t>(cell); }

/// A view of a problem's two row-major n×n inputs and its output.
struct Matrices {
  explicit Matrices(const Problem& problem);

  [[nodiscard]] Index cells() const { return n * n; }

  const Index n;
  const Cell* const a;
  const Cell* const b;
  Cell* const c;
};

}  // namespace speedlab
