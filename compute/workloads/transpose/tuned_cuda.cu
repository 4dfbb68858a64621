// Tiles of 64 × 64 cells, moved in 16-byte accesses. Blocks that run together go down the input,
// and so along the output's rows, which memory likes better than the reverse. On the GPU the rows
// are padded to whole tiles, so no size has edges or misaligned rows.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/transpose/tuned.hpp"

namespace speedlab::transpose {

constexpr int side = 64;
constexpr int threads_per_block = 512;
constexpr int groups_across = side / 4;
constexpr int rows_per_turn = threads_per_block / groups_across;
constexpr int turns = side / rows_per_turn;

static __global__ void __launch_bounds__(threads_per_block)
    flip_tiles(const float* in, float* out, Index pitch) {
  __shared__ float tile[side][side + 1];
  const unsigned x = threadIdx.x % groups_across * 4;
  const unsigned y = threadIdx.x / groups_across;
  in += (blockIdx.x * side + y) * pitch + blockIdx.y * side + x;
  out += (blockIdx.y * side + y) * pitch + blockIdx.x * side + x;
  float4 groups[turns];
#pragma unroll
  for (int turn = 0; turn < turns; ++turn)
    groups[turn] = *reinterpret_cast<const float4*>(in + turn * rows_per_turn * pitch);
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    float* cells = &tile[y + turn * rows_per_turn][x];
    cells[0] = groups[turn].x;
    cells[1] = groups[turn].y;
    cells[2] = groups[turn].z;
    cells[3] = groups[turn].w;
  }
  __syncthreads();
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const unsigned column = y + turn * rows_per_turn;
    // nvcc would split an assignment into four stores.
    __stwb(reinterpret_cast<float4*>(out + turn * rows_per_turn * pitch),
           float4{tile[x][column], tile[x + 1][column], tile[x + 2][column], tile[x + 3][column]});
  }
}

Execution tuned_cuda(Flip& flip, Gpu& gpu) {
  const Index pitch = round_up(flip.n, side);
  auto* in = gpu.allocate<float>(pitch * pitch);
  auto* out = gpu.allocate<float>(pitch * pitch);
  gpu.pin(flip.in, flip.n * flip.n);
  gpu.pin(flip.out, flip.n * flip.n);
  const dim3 block = gpu.own_block(flip_tiles, threads_per_block);
  const auto tiles = static_cast<unsigned>(pitch / side);

  return [=, &flip, &gpu] {
    gpu.copy_square_in(in, pitch, flip.in, flip.n);
    gpu.launch([&] { flip_tiles<<<dim3(tiles, tiles), block>>>(in, out, pitch); });
    gpu.copy_square_out(flip.out, out, pitch, flip.n);
  };
}

}  // namespace speedlab::transpose
