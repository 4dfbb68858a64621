// Tiles overlap, so the threads need to meet only once in 12 steps.
#include <memory>

#include "compute/workloads/heat/wavefront.hpp"

namespace speedlab::heat {

Execution tuned_openmp(Plate& plate, Cpu& cpu) {
  return [fronts = std::make_shared<std::vector<Wavefront>>(cpu.threads()), &plate, &cpu] {
    in_passes(plate, cpu, [&](const Pass& pass, const Pieces& pieces, Index tile_rows) {
#pragma omp parallel for num_threads(cpu.threads()) schedule(dynamic)
      for (int index = 0; index < pieces.count(); ++index) {
        (*fronts)[omp_get_thread_num()].sweep(pass, pieces[index], tile_rows);
      }
    });
  };
}

}  // namespace speedlab::heat
