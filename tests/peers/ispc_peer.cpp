// mandelbrot.ispc, with rows dealt out as threads become free.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"
#include "tests/peers/contest.hpp"

extern "C" void ispc_mandelbrot_row(int* counts, int columns, float left, float cy, float step,
                                    int limit);

namespace speedlab::peers {

static void draw_with_ispc(mandelbrot::Fractal& fractal, Cpu& cpu) {
  using mandelbrot::Fractal;
#pragma omp parallel for num_threads(cpu.threads()) schedule(dynamic)
  for (Index row = 0; row < fractal.n; ++row) {
    ispc_mandelbrot_row(fractal.counts + row * fractal.n, static_cast<int>(fractal.n),
                        Fractal::left, Fractal::top + static_cast<float>(row) * fractal.step,
                        fractal.step, fractal.limit);
  }
}

void add_ispc(std::vector<Contest>& contests) {
  add_cpu_contests(contests, "mandelbrot", {8192, {{"limit", "1000"}}}, "ISPC", draw_with_ispc,
                   draw_with_ispc);
}

}  // namespace speedlab::peers
