// The product of the digit matrices on Hopper, as an assembly line. One thread has the copy engine
// fill a ring of stages in shared memory; four warpgroups multiply from it, 64×128 cells of C each.
// No thread touches the operands, and while one warpgroup waits, another has the tensor cores.
#include "compute/cuda/gpu.hpp"
#include "compute/workloads/matrix_multiply/hopper_instructions.cuh"

namespace speedlab::matrix_multiply {

constexpr int warpgroup_size = 128;
constexpr int multiplying_threads = 4 * warpgroup_size;
constexpr int threads_per_block = multiplying_threads + 32;
constexpr int stages = 4;
constexpr int stage_bytes = 3 * tile_bytes;  // A tile of A and two of B.
constexpr unsigned swizzle_alignment = 1024;
constexpr std::size_t shared_bytes = stages * stage_bytes + swizzle_alignment;

struct Ring {
  Signal filled[stages];
  Signal emptied[stages];
};

static __global__ void __launch_bounds__(threads_per_block, 1)
    multiply_by_warpgroups(DigitProduct product, int first_block) {
  extern __shared__ uint4 shared[];
  __shared__ Ring ring;
  const unsigned first_stage =
      (shared_address(shared) + swizzle_alignment - 1) & ~(swizzle_alignment - 1);
  const int steps = product.a.tiles;
  const int2 part =
      part_of_c(first_block + static_cast<int>(blockIdx.x), (steps + 1) / 2, steps, 8);
  const DigitPairs pairs(*product.a.seen, *product.b.seen);

  // At the matrix's edges, warpgroups that would compute nothing but padding stay out.
  const int rows_in_use = product.n - part.y * tile_side > 64 ? 2 : 1;
  const int columns_in_use = min(2, steps - 2 * part.x);
  if (threadIdx.x < stages) {
    ring.filled[threadIdx.x].set_up(1);
    ring.emptied[threadIdx.x].set_up(rows_in_use * columns_in_use * warpgroup_size / 32);
  }
  __syncthreads();

  if (threadIdx.x == multiplying_threads) {
    for (int turn = 0; turn < pairs.count() * steps; ++turn) {
      const int pair = turn / steps;
      const unsigned stage = first_stage + turn % stages * stage_bytes;
      if (turn >= stages) ring.emptied[turn % stages].await((turn / stages - 1) % 2);
      Signal& filled = ring.filled[turn % stages];
      filled.arrive_expecting((1 + columns_in_use) * tile_bytes);
      filled.fetch_tile(stage, product.a.tile(pairs.of_a(pair), part.y, turn % steps));
      for (int column = 0; column < columns_in_use; ++column) {
        filled.fetch_tile(stage + (1 + column) * tile_bytes,
                          product.b.tile(pairs.of_b(pair), 2 * part.x + column, turn % steps));
      }
    }
  }

  // The shuffle tells the compiler that a whole warp takes the same way from here.
  const int warp = __shfl_sync(0xFFFFFFFF, static_cast<int>(threadIdx.x) / 32, 0);
  const int row = warp / 8;
  const int column = warp / 4 % 2;
  if (row >= rows_in_use || column >= columns_in_use) return;

  WarpgroupSums sums = {};
  unsigned turn = 0;
  for (int pair = 0; pair < pairs.count(); ++pair) {
    for (int step = 0; step < steps; ++step, ++turn) {
      const unsigned stage = first_stage + turn % stages * stage_bytes;
      ring.filled[turn % stages].await(static_cast<int>(turn / stages % 2));
      multiply_64x128x128(sums, stage + row * tile_bytes / 2, stage + (1 + column) * tile_bytes);
      if (threadIdx.x % 32 == 0) ring.emptied[turn % stages].arrive();
    }
#pragma unroll
    for (Cell& sum : sums) sum <<= pairs.shift_after(pair);
  }
#pragma unroll
  for (int piece = 0; piece < tile_side / 8; ++piece) {
    product.store(part.y * tile_side + row * 64 + warp % 4 * 16,
                  (2 * part.x + column) * tile_side + piece * 8, sums + 4 * piece);
  }
}

Execution multiply_with_warpgroups(const DigitProduct& product, Gpu& gpu) {
  const dim3 block = gpu.own_block(multiply_by_warpgroups, threads_per_block, shared_bytes);
  const Index blocks = product.a.tiles * divide_up(product.b.tiles, 2);

  return [=, &gpu] {
    gpu.for_items(blocks * threads_per_block, [&](Slice slice) {
      const auto first_block = static_cast<int>(slice.first / threads_per_block);
      multiply_by_warpgroups<<<slice.blocks, block, shared_bytes>>>(product, first_block);
    });
  };
}

}  // namespace speedlab::matrix_multiply
