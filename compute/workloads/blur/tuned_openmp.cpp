// The vector code on several threads, each on bands of rows.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/blur/vector_blur.hpp"

namespace speedlab::blur {

void tuned_openmp(Photo& photo, Cpu& cpu) {
  // Sixteen pixels take about as long as one step of other work.
  const Pieces pieces = cpu.split(photo.n, divide_up(photo.n, 16));

#pragma omp parallel for num_threads(cpu.threads()) schedule(guided)
  for (int index = 0; index < pieces.count(); ++index)
    blur_rows(photo, pieces[index], cpu.caches());
}

}  // namespace speedlab::blur
