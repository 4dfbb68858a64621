// Each cell of C is a row of A times a column of B. Walking down a column jumps a whole row through
// memory at each step, so the core spends most of its time waiting for the cache.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"

namespace speedlab::matrix_multiply {

void textbook_serial(Matrices& m, Cpu& cpu) {
  const Index n = m.n;
  const Pieces pieces = cpu.split(n, n);

  for (int index = 0; index < pieces.count(); ++index) {
    Piece rows = pieces[index];
    for (Index row = rows.begin; row < rows.end; ++row) {
      for (Index column = 0; column < n && rows.go_on(); ++column) {
        Cell sum = 0;
        for (Index k = 0; k < n; ++k) sum += m.a[row * n + k] * m.b[k * n + column];
        m.c[row * n + column] = sum;
      }
    }
  }
}

}  // namespace speedlab::matrix_multiply
