// Each thread turns tiles of its own, in its own cache.
#include <memory>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/transpose/flipped_tile.hpp"

namespace speedlab::transpose {

Execution tuned_openmp(Flip& flip, Cpu& cpu) {
  return [rooms = std::make_shared<std::vector<FlippedTile>>(cpu.threads()), &flip, &cpu] {
    const Pieces pieces =
        cpu.split(FlippedTile::count(flip), FlippedTile::rows * FlippedTile::columns);
#pragma omp parallel for num_threads(cpu.threads()) schedule(guided)
    for (int index = 0; index < pieces.count(); ++index) {
      (*rooms)[omp_get_thread_num()].move(flip, pieces[index], cpu.caches());
    }
  };
}

}  // namespace speedlab::transpose
