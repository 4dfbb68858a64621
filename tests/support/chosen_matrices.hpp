#pragma once

#include <functional>

#include "compute/workloads/common/matrices.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::testing {

/// Matrix multiply, on the cells that `fill` writes into A and B.
inline WorkloadCode product_of(std::function<void(Cell* a, Cell* b, Index cells)> fill) {
  WorkloadCode workload = find_workload("matrix-multiply");
  workload.rules.fill = [fill = std::move(fill)](const Problem& problem, const std::stop_token&) {
    const Matrices m(problem);
    fill(const_cast<Cell*>(m.a), const_cast<Cell*>(m.b), m.cells());
  };
  return workload;
}

}  // namespace speedlab::testing
