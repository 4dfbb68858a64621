// Whole vectors at a time, while the next stretch is already on its way from memory.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/prefix_sum/vector_scan.hpp"

namespace speedlab::prefix_sum {

void tuned_serial(Series& series, Cpu& cpu) {
  const Pieces pieces = cpu.split(count_stretches(series), stretch_values);
  unsigned before = 0;
  unsigned own = scan_stretch(series, -1, 0, 0, cpu.caches());

  for (int index = 0; index < pieces.count(); ++index) {
    const Piece piece = pieces[index];
    for (Index stretch = piece.begin; stretch < piece.end; ++stretch) {
      const unsigned next = scan_stretch(series, stretch, before, stretch + 1, cpu.caches());
      before += own;
      own = next;
    }
  }
}

}  // namespace speedlab::prefix_sum
