// Each thread adds rows of its own, so no two write the same cell. They do share the way to memory:
// once that is full, more threads bring nothing.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_add/matrix_add.hpp"

namespace speedlab::matrix_add {

void textbook_openmp(Matrices& m, Cpu& cpu) {
  const Index n = m.n;
  const Pieces pieces = cpu.split(n, n);

#pragma omp parallel for num_threads(cpu.threads()) schedule(static)
  for (int index = 0; index < pieces.count(); ++index) {
    const Piece rows = pieces[index];
    for (Index row = rows.begin; row < rows.end; ++row) {
      for (Index column = 0; column < n; ++column) {
        m.c[row * n + column] = m.a[row * n + column] + m.b[row * n + column];
      }
    }
  }
}

}  // namespace speedlab::matrix_add
