// The vector code on several threads, since one core cannot ask for memory as fast as it can come.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_add/tuned.hpp"
#include "compute/workloads/matrix_add/vector_add.hpp"

namespace speedlab::matrix_add {

void tuned_openmp(Matrices& m, Cpu& cpu) {
  const Pieces pieces = cpu.split(count_stretches(m), stretch_cells);

#pragma omp parallel for num_threads(cpu.threads()) schedule(static)
  for (int index = 0; index < pieces.count(); ++index) {
    add_stretches(m, pieces[index], cpu.caches());
  }
}

}  // namespace speedlab::matrix_add
