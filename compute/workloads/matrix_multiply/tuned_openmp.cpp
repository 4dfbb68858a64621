// The blocked product on several threads. They scan and pack each slab together, since a serial
// stage would soon be the longest, and then share that one copy. Each task has tiles of C of its
// own, and tasks are dealt as threads fall idle, so a slow core holds nobody up for long.
#include <memory>

#include "compute/workloads/matrix_multiply/cpu/blocked_product.hpp"
#include "compute/workloads/matrix_multiply/tuned.hpp"

namespace speedlab::matrix_multiply {

Execution blocked_openmp(Matrices& m, Cpu& cpu, const Microkernel& kernel) {
  return [product = std::make_shared<BlockedProduct>(m, cpu, kernel), &m, &cpu] {
    const Pieces pieces = cpu.split(product->work_items());

    for (Index index = 0; index < product->slabs(); ++index) {
      Slab slab = product->slab(index);
      bool small = true;

      // After a stop the stages are empty, and not worth waking the threads for.
#pragma omp parallel num_threads(cpu.threads()) firstprivate(slab) if (!cpu.stopped())
      {
#pragma omp for schedule(static) reduction(&& : small)
        for (Index part = 0; part < m.n; ++part) {
          small = small && product->can_use_low_halves(slab, part);
        }
        if (small) slab.form = Form::low_halves;

#pragma omp for schedule(static) nowait
        for (Index panel = 0; panel < product->panels(); ++panel)
          product->pack_panel_of_b(slab, panel);
#pragma omp for schedule(static)
        for (Index row = 0; row < m.n; ++row) product->pack_row_of_a(slab, row);

#pragma omp for schedule(dynamic) nowait
        for (Index task = 0; task < product->tasks(); ++task) product->multiply(slab, task, pieces);
      }
    }
  };
}

Execution tuned_openmp(Matrices& m, Cpu& cpu) {
  return blocked_openmp(m, cpu, usable_microkernels().front());
}

}  // namespace speedlab::matrix_multiply
