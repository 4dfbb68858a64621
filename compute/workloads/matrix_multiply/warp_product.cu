// The product of the digit matrices with the tensor cores' instructions, from compute capability
// 7.5 on. A GTX 16 card has no tensor cores, and runs the same instructions on slower units.
// A block computes 128×128 cells of C, and each of its eight warps keeps 64×32 of them in
// registers. While they multiply one pair of tiles, the next are already on their way into shared
// memory.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_multiply/digit_tiles.cuh"
#include "compute/workloads/matrix_multiply/warp_instructions.cuh"

namespace speedlab::matrix_multiply {

constexpr int block_threads = 256;
constexpr int chunks_per_stage = 2 * chunks_per_tile;  // A tile of A, and then one of B.
constexpr int pieces = 4;  // A warp's part of C is 4×4 pieces of 16×8 cells.

/// Turing has 64 KiB of shared memory, and every later card at least 99.
__host__ __device__ constexpr int stages_for(int capability) { return capability >= 80 ? 3 : 2; }

using WarpSums = Cell[pieces][pieces][4];

static __device__ void multiply_stage(const uint4* stage, int top, int left, WarpSums& sums) {
  const int lane = static_cast<int>(threadIdx.x % 32);
#pragma unroll
  for (int chunk = 0; chunk < chunks_per_line; chunk += 2) {
    unsigned a[pieces][4];
    unsigned b[pieces / 2][4];
#pragma unroll
    for (int row = 0; row < pieces; ++row) {
      load_fragments(a[row], stage + chunk_position(top + 16 * row + lane % 16, chunk + lane / 16));
    }
#pragma unroll
    for (int pair = 0; pair < pieces / 2; ++pair) {
      const int line = left + 16 * pair + lane / 16 * 8 + lane % 8;
      load_fragments(b[pair], stage + chunks_per_tile + chunk_position(line, chunk + lane / 8 % 2));
    }
#pragma unroll
    for (int piece = 0; piece < pieces * pieces; ++piece) {
      const int column = piece % pieces;
      multiply_16x8x32(sums[piece / pieces][column], a[piece / pieces],
                       b[column / 2] + column % 2 * 2);
    }
  }
}

static __global__ void __launch_bounds__(block_threads)
    multiply_by_warps(DigitProduct product, int first_block) {
  constexpr int stages = stages_for(compiled_capability);
  extern __shared__ uint4 staged[];
  const int steps = product.a.tiles;
  const int2 part = part_of_c(first_block + static_cast<int>(blockIdx.x), steps, steps, 8);
  const DigitPairs pairs(*product.a.seen, *product.b.seen);

  TileFetch<block_threads> fetch_a;
  TileFetch<block_threads> fetch_b;
  int next_pair = 0;
  int next_step = 0;
  const auto begin_fetch = [&](uint4* stage) {
    if (next_pair < pairs.count()) {
      fetch_a.begin(stage, product.a.tile(pairs.of_a(next_pair), part.y, next_step));
      fetch_b.begin(stage + chunks_per_tile,
                    product.b.tile(pairs.of_b(next_pair), part.x, next_step));
    }
    commit_fetches();
    next_step = next_step + 1 == steps ? 0 : next_step + 1;
    if (next_step == 0) ++next_pair;
  };
  const auto end_fetch = [&](uint4* stage) {
    fetch_a.end(stage);
    fetch_b.end(stage + chunks_per_tile);
  };
  for (int stage = 0; stage < stages - 1; ++stage) {
    begin_fetch(staged + stage * chunks_per_stage);
    end_fetch(staged + stage * chunks_per_stage);
  }

  const int top = static_cast<int>(threadIdx.x) / 128 * 64;
  const int left = static_cast<int>(threadIdx.x) / 32 % 4 * 32;
  WarpSums sums = {};
  int current = 0;
  for (int pair = 0; pair < pairs.count(); ++pair) {
    for (int step = 0; step < steps; ++step) {
      await_fetches_but<stages - 2>();
      __syncthreads();
      uint4* vacant = staged + (current + stages - 1) % stages * chunks_per_stage;
      begin_fetch(vacant);
      multiply_stage(staged + current * chunks_per_stage, top, left, sums);
      end_fetch(vacant);
      current = (current + 1) % stages;
    }
#pragma unroll
    for (int piece = 0; piece < pieces * pieces; ++piece) {
      for (Cell& sum : sums[piece / pieces][piece % pieces]) sum <<= pairs.shift_after(pair);
    }
  }
#pragma unroll
  for (int piece = 0; piece < pieces * pieces; ++piece) {
    product.store(part.y * tile_side + top + piece / pieces * 16,
                  part.x * tile_side + left + piece % pieces * 8,
                  sums[piece / pieces][piece % pieces]);
  }
}

Execution multiply_with_warps(const DigitProduct& product, Gpu& gpu) {
  const int stages = stages_for(gpu.require_capability(multiply_by_warps, 75));
  const std::size_t shared_bytes = sizeof(uint4) * chunks_per_stage * stages;
  const dim3 block = gpu.own_block(multiply_by_warps, block_threads, shared_bytes);

  return [=, &gpu] {
    gpu.for_items(Index{product.a.tiles} * product.b.tiles * block_threads, [&](Slice slice) {
      const auto first_block = static_cast<int>(slice.first / block_threads);
      multiply_by_warps<<<slice.blocks, block, shared_bytes>>>(product, first_block);
    });
  };
}

}  // namespace speedlab::matrix_multiply
