// Four vectors of pixels side by side, with one test of escape in 16 steps.
#include "compute/workloads/mandelbrot/vector_orbits.hpp"

namespace speedlab::mandelbrot {

void tuned_serial(Fractal& fractal, Cpu& cpu) {
  const Pieces pieces = cpu.split(fractal.n, 16 * fractal.n);

  for (int index = 0; index < pieces.count(); ++index) draw_rows(fractal, pieces[index]);
}

}  // namespace speedlab::mandelbrot
