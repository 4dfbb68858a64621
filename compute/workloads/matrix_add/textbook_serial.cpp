// Add cell by cell. One addition moves 12 bytes, so once the matrices outgrow the cache, the time
// is that of the memory and not of the arithmetic.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_add/matrix_add.hpp"

namespace speedlab::matrix_add {

void textbook_serial(Matrices& m, Cpu& cpu) {
  const Index n = m.n;
  const Pieces pieces = cpu.split(n, n);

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
