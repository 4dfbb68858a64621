// The vector code on several threads, each of which takes the next rows when it is free.
#include "compute/workloads/mandelbrot/vector_orbits.hpp"

namespace speedlab::mandelbrot {

void tuned_openmp(Fractal& fractal, Cpu& cpu) {
  const Pieces pieces = cpu.split(fractal.n, 16 * fractal.n);
  short* threads = cpu.progress().note_row_threads(fractal.n);

#pragma omp parallel for num_threads(cpu.threads()) schedule(dynamic)
  for (int index = 0; index < pieces.count(); ++index) {
    const Piece rows = pieces[index];
    std::fill(threads + rows.begin, threads + rows.end, static_cast<short>(omp_get_thread_num()));
    draw_rows(fractal, rows);
  }
}

}  // namespace speedlab::mandelbrot
