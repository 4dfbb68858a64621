// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"

namespace speedlab::mandelbrot {

void tuned_opencl(StepWriter& writer) {
  const Fractal fractal(writer.problem());
  const Index group = writer.group_up_to(128);
  const Index columns = std::min<Index>(8, group);
  const Index rows = group / columns;
  // Most work-groups end within a few steps, and cost more to start than to run. So where each
  // compute unit has hundreds of them, an item draws several pixels.
  const Index groups_each = fractal.n * fractal.n / group / writer.device().compute_units;
  const Index pixels = std::clamp<Index>(groups_each / 500, 1, 4);

  const ClBuffer counts = writer.allocate_for("counts");
  writer.pin();
  writer.launch("draw_pixels", {fractal.n, divide_up(fractal.n, rows * pixels) * rows},
                {columns, rows}, counts, static_cast<int>(fractal.n), static_cast<int>(pixels),
                Fractal::left, Fractal::top, fractal.step, fractal.limit);
  writer.copy_out("counts", counts);
}

}  // namespace speedlab::mandelbrot
