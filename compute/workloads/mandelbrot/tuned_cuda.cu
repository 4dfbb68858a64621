// A point that has escaped never comes back. So a pixel leaps many steps without a test, and takes
// those again in smaller leaps only if it has escaped meanwhile. A warp has a patch of 8 × 4
// pixels, which are more alike than 32 in a row.
#include <algorithm>

#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"

namespace speedlab::mandelbrot {

constexpr int patch_columns = 8;
constexpr int block_rows = 16;
constexpr int quick_steps = 3;  // Half of the pixels need no more.
constexpr int first_steps = 8;  // Nor do three in four.

// Most blocks end within a few steps, and cost more to start than to run. So where a picture has
// waves to spare, a thread draws several pixels. With fewer waves, that leaves the GPU idle at the
// end.
constexpr Index least_waves = 30;
constexpr Index most_pixels_per_thread = 4;

struct Orbit {
  float cx;
  float cy;
  float x = cx;  // The first step, from 0, leads to c.
  float y = cy;

  __device__ void step() {
    const float next_x = fmaf(-y, y, fmaf(x, x, cx));
    y = fmaf(x + x, y, cy);
    x = next_x;
  }

  /// Seven instructions for eight: the first step gives half its y, and so needs no doubling.
  /// Scaling by a power of two changes no rounding. Adding x² before y² reads fewer registers,
  /// which is worth up to 7% on an H100.
  __device__ void step_twice() {
    const float half_y = fmaf(x, y, cy / 2);
    x = fmaf(-y, y, fmaf(x, x, cx));
    const float twice_y = __fmul_rn(4, half_y);  // With `*`, nvcc 13 also multiplies by −4.
    y = fmaf(twice_y, x, cy);
    x = fmaf(-twice_y, half_y, fmaf(x, x, cx));
  }

  /// NaN, which follows an overflow, is outside.
  [[nodiscard]] __device__ bool is_inside() const { return fmaf(x, x, y * y) <= 4; }
};

/// Moves on by `Steps`, unless that would pass the limit or the point's escape.
template <int Steps>
static __device__ bool leap(Orbit& orbit, int& count, int limit) {
  if (count + Steps > limit) return false;
  Orbit ahead = orbit;
#pragma unroll
  for (int step = 0; step < Steps; step += 2) ahead.step_twice();
  if (!ahead.is_inside()) return false;
  orbit = ahead;
  count += Steps;
  return true;
}

static __device__ int count_steps(Orbit orbit, int limit) {
  int count = 1;
#pragma unroll
  for (int step = 1; step < first_steps; ++step, orbit.step()) {
    if (step == quick_steps && !orbit.is_inside()) return min(count, limit);
    count = orbit.is_inside() ? step + 1 : count;
  }
  if (!orbit.is_inside()) return min(count, limit);
  // The longer a point has stayed, the longer it is likely to.
  if (leap<32>(orbit, count, limit)) {
    while (leap<64>(orbit, count, limit)) {
    }
  }
  while (leap<8>(orbit, count, limit)) {
  }
  for (; count < limit && orbit.is_inside(); ++count) orbit.step();
  return min(count, limit);
}

static __global__ void draw_pixels(int* counts, int n, int first_band, int band_rows, float step,
                                   int limit) {
  const auto column = static_cast<int>(blockIdx.x * patch_columns + threadIdx.x % patch_columns);
  if (column >= n) return;
  const int first_row = (first_band + static_cast<int>(blockIdx.y)) * band_rows;
  const int end_row = min(n, first_row + band_rows);
#pragma unroll 1
  for (int row = first_row + static_cast<int>(threadIdx.x / patch_columns); row < end_row;
       row += block_rows) {
    counts[Index{row} * n + column] =
        count_steps({Fractal::left + static_cast<float>(column) * step,
                     Fractal::top + static_cast<float>(row) * step},
                    limit);
  }
}

Execution tuned_cuda(Fractal& fractal, Gpu& gpu) {
  const Index n = fractal.n;
  auto* counts = gpu.allocate<int>(n * n);
  gpu.pin(fractal.counts, n * n);
  const dim3 block = gpu.own_block(draw_pixels, patch_columns * block_rows);
  const Index across = divide_up(n, patch_columns);
  const Index waves = across * divide_up(n, block_rows) / gpu.wave();
  const Index band_rows =
      block_rows * std::clamp<Index>(waves / least_waves, 1, most_pixels_per_thread);

  return [=, &fractal, &gpu] {
    gpu.in_portions(divide_up(n, band_rows), {divide_up(gpu.wave(), across)}, [&](Range bands) {
      gpu.launch([&] {
        draw_pixels<<<dim3(static_cast<unsigned>(across), static_cast<unsigned>(bands.size())),
                      block>>>(counts, static_cast<int>(n), static_cast<int>(bands.begin),
                               static_cast<int>(band_rows), fractal.step, fractal.limit);
      });
    });
    gpu.copy_out(fractal.counts, counts, n * n);
  };
}

}  // namespace speedlab::mandelbrot
