// Up to 12 steps in each pass through memory.
#include <memory>

#include "compute/workloads/heat/wavefront.hpp"

namespace speedlab::heat {

Execution tuned_serial(Plate& plate, Cpu& cpu) {
  return [front = std::make_shared<Wavefront>(), &plate, &cpu] {
    in_passes(plate, cpu, [&](const Pass& pass, const Pieces& pieces, Index tile_rows) {
      for (int index = 0; index < pieces.count(); ++index)
        front->sweep(pass, pieces[index], tile_rows);
    });
  };
}

}  // namespace speedlab::heat
