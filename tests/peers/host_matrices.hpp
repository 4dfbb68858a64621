// matrix-add's input and check, for the programs that time it without Speedlab.
#pragma once

#include <cstring>
#include <random>

#include "compute/backends/cpu/aligned_array.hpp"

namespace speedlab::peers {

namespace {
bool stopped() { return false; }
#include "compute/workloads/common/fill_matrices.cpp"
}  // namespace

/// Aligned and filled as Speedlab's own are.
struct HostMatrices {
  explicit HostMatrices(int n) : cells(Index{n} * n), a(cells), b(cells), c(cells) {
    fill(a.data(), b.data(), c.data(), n, n, "course");
    std::memset(c.data(), -1, bytes());
  }

  [[nodiscard]] std::size_t bytes() const { return cells * sizeof(int); }

  [[nodiscard]] bool holds_the_sum() const {
    for (Index cell = 0; cell < cells; ++cell) {
      if (c.data()[cell] != a.data()[cell] + b.data()[cell]) return false;
    }
    return true;
  }

  Index cells;
  AlignedArray<int> a;
  AlignedArray<int> b;
  AlignedArray<int> c;
};

}  // namespace speedlab::peers
