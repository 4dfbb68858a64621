// The loops as a bare program has them, with no pieces, progress or stop. They have internal
// linkage because two files compile them, with different flags.
#pragma once

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/common/matrices.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab::peers {

static void plain_search(square_search::Search& search, Cpu& cpu) {
  const Index n = search.n;
  const Index target = search.target;
  Count count = 0;
#pragma omp parallel for num_threads(cpu.threads()) schedule(static) reduction(+ : count)
  for (Index i = -n; i < n; ++i) {
    if (i * i == target) ++count;
  }
  search.count = count;
}

static void plain_add(Matrices& m, Cpu& cpu) {
  const Cell* a = m.a;
  const Cell* b = m.b;
  Cell* c = m.c;
  const Index cells = m.cells();
#pragma omp parallel for num_threads(cpu.threads()) schedule(static)
  for (Index cell = 0; cell < cells; ++cell) c[cell] = a[cell] + b[cell];
}

}  // namespace speedlab::peers
