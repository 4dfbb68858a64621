// A point that has escaped never comes back. So a pixel takes 32 steps without a test, and takes
// those again with tests only if it has escaped meanwhile. A warp has a patch of 8 × 4 pixels,
// which are more alike than 32 in a row.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"

namespace speedlab::mandelbrot {

constexpr int patch_columns = 8;
constexpr int block_rows = 32;
constexpr int quick_steps = 3;  // Half of the pixels need no more.
constexpr int first_steps = 8;  // Nor do three in four.
constexpr int steps_per_test = 32;

struct Orbit {
  float cx;
  float cy;
  float x = cx;  // The first step, from 0, leads to c.
  float y = cy;

  __device__ void step() {
    const float rest = fmaf(-y, y, cx);
    y = fmaf(x + x, y, cy);
    x = fmaf(x, x, rest);
  }

  /// Seven instructions for eight: the first step gives half its y, and so needs no doubling.
  /// Scaling by a power of two changes no rounding.
  __device__ void step_twice() {
    const float half_y = fmaf(x, y, cy / 2);
    x = fmaf(x, x, fmaf(-y, y, cx));
    const float twice_y = __fmul_rn(4, half_y);  // With `*`, nvcc 13 also multiplies by −4.
    y = fmaf(twice_y, x, cy);
    x = fmaf(x, x, fmaf(-twice_y, half_y, cx));
  }

  /// NaN, which follows an overflow, is outside.
  [[nodiscard]] __device__ bool is_inside() const { return fmaf(x, x, y * y) <= 4; }
};

static __device__ int count_steps(Orbit orbit, int limit) {
  int count = 1;
#pragma unroll
  for (int step = 1; step < first_steps; ++step, orbit.step()) {
    if (step == quick_steps && !orbit.is_inside()) return min(count, limit);
    count = orbit.is_inside() ? step + 1 : count;
  }
  if (!orbit.is_inside()) return min(count, limit);
  for (; count + steps_per_test <= limit; count += steps_per_test) {
    Orbit ahead = orbit;
#pragma unroll
    for (int step = 0; step < steps_per_test; step += 2) ahead.step_twice();
    if (!ahead.is_inside()) break;
    orbit = ahead;
  }
  for (; count < limit && orbit.is_inside(); ++count) orbit.step();
  return min(count, limit);
}

static __global__ void draw_pixels(int* counts, int n, int first_row, float step, int limit) {
  const auto column = static_cast<int>(blockIdx.x * patch_columns + threadIdx.x % patch_columns);
  const int row =
      first_row + static_cast<int>(blockIdx.y * block_rows + threadIdx.x / patch_columns);
  if (column >= n || row >= n) return;
  counts[Index{row} * n + column] = count_steps({Fractal::left + static_cast<float>(column) * step,
                                                 Fractal::top + static_cast<float>(row) * step},
                                                limit);
}

Execution tuned_cuda(Fractal& fractal, Gpu& gpu) {
  const Index n = fractal.n;
  auto* counts = gpu.allocate<int>(n * n);
  gpu.pin(fractal.counts, n * n);
  const dim3 block = gpu.own_block(draw_pixels, patch_columns * block_rows);
  const Index across = divide_up(n, patch_columns);

  return [=, &fractal, &gpu] {
    gpu.in_portions(divide_up(n, block_rows), {divide_up(gpu.wave(), across)}, [&](Range bands) {
      gpu.launch([&] {
        draw_pixels<<<dim3(static_cast<unsigned>(across), static_cast<unsigned>(bands.size())),
                      block>>>(counts, static_cast<int>(n),
                               static_cast<int>(bands.begin) * block_rows, fractal.step,
                               fractal.limit);
      });
    });
    gpu.copy_out(fractal.counts, counts, n * n);
  };
}

}  // namespace speedlab::mandelbrot
