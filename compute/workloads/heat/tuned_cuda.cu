// Twelve steps in each pass through memory; warp_strip.cuh has the idea. Warps share nothing, so
// there is no barrier and no shared memory.
#include <algorithm>

#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/heat/tuned.hpp"
#include "compute/workloads/heat/warp_strip.cuh"

namespace speedlab::heat {

constexpr int warps_per_block = 4;
constexpr int most_steps = 12;  // With 16, the rims cost as much as the fewer passes save.

template <int Steps>
static __global__ void __launch_bounds__(warps_per_block* warp_size, 2)
    sweep_strips(Field field, int across, int strip_rows) {
  const auto strip = static_cast<int>(blockIdx.x * warps_per_block + threadIdx.x / warp_size);
  const int left = strip % across * (strip_columns - 2 * rim_of(Steps)) - rim_of(Steps);
  const int top = strip / across * strip_rows;
  if (top >= field.n) return;
  const int bottom = min(field.n, top + strip_rows);
  const int x = left + static_cast<int>(threadIdx.x % warp_size) * lane_cells;
  if (left <= 0 || left + strip_columns >= field.n || top <= Steps ||
      bottom + Steps + 2 * rows_at_once >= field.n) {
    WarpStrip<Steps, true>(field, x).sweep(top, bottom);
  } else {
    WarpStrip<Steps, false>(field, x).sweep(top, bottom);
  }
}

/// The strips make three whole waves, which evens out those at the border, unless they would then
/// be mostly rim.
template <int Steps>
static int enqueue_pass(const Field& field, Index wave) {
  const Index across = divide_up(field.n, strip_columns - 2 * rim_of(Steps));
  const Index rows = std::max<Index>(
      divide_up(field.n, std::max<Index>(3 * wave * warps_per_block / across, 1)), 16);
  const auto blocks =
      static_cast<unsigned>(divide_up(across * divide_up(field.n, rows), warps_per_block));
  sweep_strips<Steps><<<blocks, warps_per_block * warp_size>>>(field, static_cast<int>(across),
                                                               static_cast<int>(rows));
  return Steps;
}

/// Gives the steps that it took of those that are left.
static int enqueue_longest_pass(const Field& field, Index steps, Index wave) {
  if (steps >= most_steps) return enqueue_pass<most_steps>(field, wave);
  return steps >= 4 ? enqueue_pass<4>(field, wave) : enqueue_pass<1>(field, wave);
}

Execution tuned_cuda(Plate& plate, Gpu& gpu) {
  const Index pitch = round_up(plate.n, 32);
  auto* first = gpu.allocate<float>(plate.n * pitch);
  auto* second = gpu.allocate<float>(plate.n * pitch);
  gpu.pin(plate.cells, plate.n * plate.n);
  for (auto* kernel : {sweep_strips<1>, sweep_strips<4>, sweep_strips<most_steps>})
    gpu.own_block(kernel, warps_per_block * warp_size);

  return [=, &plate, &gpu] {
    float* from = first;
    float* to = second;
    gpu.copy_square_in(from, pitch, plate.cells, plate.n);
    gpu.in_portions(plate.steps, {most_steps}, [&](Range steps) {
      gpu.launch([&] {
        for (Index left = steps.size(); left > 0; std::swap(from, to))
          left -=
              enqueue_longest_pass({from, to, static_cast<int>(plate.n), pitch}, left, gpu.wave());
      });
    });
    gpu.copy_square_out(plate.cells, from, pitch, plate.n);
  };
}

}  // namespace speedlab::heat
