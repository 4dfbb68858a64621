// The product of the digit matrices on Hopper, as an assembly line. One thread has the copy engine
// fill a ring of stages in shared memory; two warpgroups multiply from it, 64×256 cells of C each.
// No thread touches the operands, and while one warpgroup waits, the other has the tensor cores.
//
// The tensor cores can outrun the L2 cache, so moving fewer bytes makes it faster: blocks work
// in clusters of two, one above the other in C, and each fetches half of B's tiles for both.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_multiply/hopper_instructions.cuh"

namespace speedlab::matrix_multiply {

constexpr int multiplying_warps = 8;
constexpr int threads_per_block = 32 * (multiplying_warps + 1);
constexpr int cluster_size = 2;
constexpr int stages = 4;
constexpr int stage_bytes = 3 * tile_bytes;  // A tile of A and two of B.
constexpr unsigned swizzle_alignment = 1024;
constexpr std::size_t shared_bytes = stages * stage_bytes + swizzle_alignment;

struct Ring {
  Signal filled[stages];
  Signal emptied[stages];
};

/// What one block works on. Past the matrix's edge it repeats the last tile, and stores nothing.
struct Task {
  DigitPairs pairs;
  int steps;
  int band_of_a;
  int first_band_of_b;
  unsigned rank;  ///< In its cluster.
  unsigned first_stage;
};

static __device__ void fetch_all(const DigitProduct& product, const Task& task, Ring& ring) {
  const int band_of_a = min(task.band_of_a, task.steps - 1);
  const int band_of_b = min(task.first_band_of_b + static_cast<int>(task.rank), task.steps - 1);
  unsigned turn = 0;
  for (int pair = 0; pair < task.pairs.count(); ++pair) {
    for (int step = 0; step < task.steps; ++step, ++turn) {
      const unsigned stage = task.first_stage + turn % stages * stage_bytes;
      if (turn >= stages) ring.emptied[turn % stages].await((turn / stages - 1) % 2);
      Signal& filled = ring.filled[turn % stages];
      filled.arrive_expecting(stage_bytes);
      filled.fetch_tile(stage, product.a.tile(task.pairs.of_a(pair), band_of_a, step));
      filled.fetch_tile_for_both(stage + (1 + task.rank) * tile_bytes,
                                 product.b.tile(task.pairs.of_b(pair), band_of_b, step));
    }
  }
}

template <int Columns>
static __device__ void multiply_all(const DigitProduct& product, const Task& task, Ring& ring,
                                    int warp) {
  const int top = task.band_of_a * tile_side + warp / 4 * 64;
  const unsigned lane = threadIdx.x % 32;
  WarpgroupSums sums = {};
  unsigned turn = 0;
  for (int pair = 0; pair < task.pairs.count(); ++pair) {
    for (int step = 0; step < task.steps; ++step, ++turn) {
      const unsigned stage = task.first_stage + turn % stages * stage_bytes;
      ring.filled[turn % stages].await(turn / stages % 2);
      if (top < product.n) {
        multiply_64_rows<Columns>(sums, stage + warp / 4 * tile_bytes / 2, stage + tile_bytes);
      }
      if (lane < cluster_size) ring.emptied[turn % stages].arrive_in(lane);
    }
#pragma unroll
    for (Cell& sum : sums) sum <<= task.pairs.shift_after(pair);
  }
#pragma unroll
  for (int column = 0; column < Columns; column += 8) {
    product.store(top + warp % 4 * 16, task.first_band_of_b * tile_side + column,
                  sums + column / 2);
  }
}

static __global__ void __cluster_dims__(cluster_size, 1, 1) __launch_bounds__(threads_per_block, 1)
    multiply_by_warpgroups(DigitProduct product, int first_cluster) {
  extern __shared__ uint4 shared[];
  __shared__ Ring ring;
  const int parts = (product.a.tiles + 1) / 2;
  const int2 part =
      part_of_c(first_cluster + static_cast<int>(blockIdx.x / cluster_size), parts, parts, 8);
  const unsigned rank = blockIdx.x % cluster_size;
  const Task task{{*product.a.seen, *product.b.seen},
                  product.a.tiles,
                  2 * part.y + static_cast<int>(rank),
                  2 * part.x,
                  rank,
                  (shared_address(shared) + swizzle_alignment - 1) & ~(swizzle_alignment - 1)};

  if (threadIdx.x < stages) {
    ring.filled[threadIdx.x].set_up(1);
    ring.emptied[threadIdx.x].set_up(cluster_size * multiplying_warps);
  }
  sync_cluster();

  // The shuffle tells the compiler that a whole warp takes the same way from here.
  const int warp = __shfl_sync(0xFFFFFFFF, static_cast<int>(threadIdx.x) / 32, 0);
  if (warp < multiplying_warps && task.first_band_of_b + 1 < task.steps) {
    multiply_all<2 * tile_side>(product, task, ring, warp);
  } else if (warp < multiplying_warps) {
    multiply_all<tile_side>(product, task, ring, warp);  // Half the work at the right edge.
  } else if (threadIdx.x % 32 == 0) {
    fetch_all(product, task, ring);
  }
  __syncwarp();
  sync_cluster();  // The other block may still signal into this one's shared memory.
}

Execution multiply_with_warpgroups(const DigitProduct& product, Gpu& gpu) {
  const dim3 block = gpu.own_block(multiply_by_warpgroups, threads_per_block, shared_bytes);
  const Index parts = divide_up(product.a.tiles, 2);

  return [=, &gpu] {
    gpu.in_portions(parts * parts, {divide_up(gpu.wave(), cluster_size)}, [&](Range clusters) {
      const auto blocks = static_cast<unsigned>(clusters.size() * cluster_size);
      gpu.launch([&] {
        multiply_by_warpgroups<<<blocks, block, shared_bytes>>>(product,
                                                                static_cast<int>(clusters.begin));
      });
    });
  };
}

}  // namespace speedlab::matrix_multiply
