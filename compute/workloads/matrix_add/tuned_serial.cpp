// Whole vectors at a time, and stores that bypass the cache when the matrices do not fit in it.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_add/tuned.hpp"
#include "compute/workloads/matrix_add/vector_add.hpp"

namespace speedlab::matrix_add {

void tuned_serial(Matrices& m, Cpu& cpu) {
  const Pieces pieces = cpu.split(count_stretches(m), stretch_cells);

  for (int index = 0; index < pieces.count(); ++index) {
    add_stretches(m, pieces[index], cpu.caches());
  }
}

}  // namespace speedlab::matrix_add
