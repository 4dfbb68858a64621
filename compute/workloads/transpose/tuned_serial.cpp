// Tiles are turned in the cache, so that memory is read and written in long runs.
#include <memory>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/transpose/flipped_tile.hpp"

namespace speedlab::transpose {

Execution tuned_serial(Flip& flip, Cpu& cpu) {
  return [room = std::make_shared<FlippedTile>(), &flip, &cpu] {
    const Pieces pieces =
        cpu.split(FlippedTile::count(flip), FlippedTile::rows * FlippedTile::columns);
    for (int index = 0; index < pieces.count(); ++index)
      room->move(flip, pieces[index], cpu.caches());
  };
}

}  // namespace speedlab::transpose
