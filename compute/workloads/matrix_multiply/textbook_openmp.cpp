// Each thread computes rows of C of its own. Variables declared inside the loop are private to a
// thread; a `sum` or a `k` declared before the pragma would be shared, and a race.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"

namespace speedlab::matrix_multiply {

void textbook_openmp(Matrices& m, Cpu& cpu) {
  const Index n = m.n;
  const Pieces pieces = cpu.split(n, n);

#pragma omp parallel for num_threads(cpu.threads()) schedule(static)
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
