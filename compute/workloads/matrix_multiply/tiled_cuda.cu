// The threads of a block need the same rows of A and columns of B. So they fetch a tile of each
// into shared memory together, one cell a thread, and all read it from there: with 16×16 threads,
// main memory is asked for a sixteenth as much. Barriers keep reading and refilling apart.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"

namespace speedlab::matrix_multiply {

/// The depth is a constant so that the inner loop unrolls, and A's tile is read 16 bytes at a time.
template <int Depth>
static __global__ void multiply_tiles(const Cell* a, const Cell* b, Cell* c, int n, Index first_row,
                                      Index first_column) {
  constexpr int longest_side = Block::most_threads / Depth;
  alignas(16) __shared__ Cell a_tile[longest_side][Depth];
  __shared__ Cell b_tile[Depth][longest_side];
  const auto x = static_cast<int>(threadIdx.x);
  const auto y = static_cast<int>(threadIdx.y);
  const Index row = first_row + Index{blockIdx.y} * blockDim.y + y;
  const Index column = first_column + Index{blockIdx.x} * blockDim.x + x;

  // Threads beyond the matrix's edge must not return early: they fetch cells for the others.
  Cell sum = 0;
  for (int start = 0; start < n; start += Depth) {
    if (x < Depth) a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    if (y < Depth)
      b_tile[y][x] = start + y < n && column < n ? b[Index{start + y} * n + column] : 0;
    __syncthreads();
    for (int k = 0; k < Depth; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

/// The kernel with the deepest tiles that the block's shorter side can fetch in one go.
template <int Depth = 32>
static auto kernel_for(const Block& block) {
  if constexpr (Depth > 1) {
    if (Depth > block.rows || Depth > block.columns) return kernel_for<Depth / 2>(block);
  }
  return &multiply_tiles<Depth>;
}

Execution tiled_cuda(Matrices& m, Gpu& gpu) {
  auto* a = gpu.allocate<Cell>(m.cells());
  auto* b = gpu.allocate<Cell>(m.cells());
  auto* c = gpu.allocate<Cell>(m.cells());
  const auto kernel = kernel_for(gpu.block().squared());
  const dim3 block = gpu.square_block(kernel);

  return [=, &m, &gpu] {
    gpu.copy_in(a, m.a, m.cells());
    gpu.copy_in(b, m.b, m.cells());
    gpu.for_cells(m.n, [&](MatrixSlice slice) {
      kernel<<<slice.grid, block>>>(a, b, c, static_cast<int>(m.n), slice.first_row,
                                    slice.first_column);
    });
    gpu.copy_out(m.c, c, m.cells());
  };
}

}  // namespace speedlab::matrix_multiply
