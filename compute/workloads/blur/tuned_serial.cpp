// Two passes, each on a whole vector of pixels at a time.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/blur/vector_blur.hpp"

namespace speedlab::blur {

void tuned_serial(Photo& photo, Cpu& cpu) {
  // Sixteen pixels take about as long as one step of other work.
  const Pieces pieces = cpu.split(photo.n, divide_up(photo.n, 16));

  for (int index = 0; index < pieces.count(); ++index)
    blur_rows(photo, pieces[index], cpu.caches());
}

}  // namespace speedlab::blur
