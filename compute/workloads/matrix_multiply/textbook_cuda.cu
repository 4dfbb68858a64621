// One GPU thread for each cell of C: the two outer loops become the grid, and the inner one stays.
// Neighbouring threads read neighbouring cells of B, which the GPU fetches together. There are n
// multiplications for each cell copied, so here the GPU earns its copies back.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"

namespace speedlab::matrix_multiply {

static __global__ void multiply_cell(const Cell* a, const Cell* b, Cell* c, int n, Index first_row,
                                     Index first_column) {
  const Index row = first_row + Index{blockIdx.y} * blockDim.y + threadIdx.y;
  const Index column = first_column + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= n || column >= n) return;
  Cell sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[Index{k} * n + column];
  c[row * n + column] = sum;
}

Execution textbook_cuda(Matrices& m, Gpu& gpu) {
  auto* a = gpu.allocate<Cell>(m.cells());
  auto* b = gpu.allocate<Cell>(m.cells());
  auto* c = gpu.allocate<Cell>(m.cells());
  const dim3 block = gpu.square_block(multiply_cell);
  const auto n = static_cast<int>(m.n);  // A GPU counts faster in 32 bits.

  return [=, &m, &gpu] {
    gpu.copy_in(a, m.a, m.cells());
    gpu.copy_in(b, m.b, m.cells());
    gpu.for_cells(m.n, [&](MatrixSlice slice) {
      multiply_cell<<<slice.grid, block>>>(a, b, c, n, slice.first_row, slice.first_column);
    });
    gpu.copy_out(m.c, c, m.cells());
  };
}

}  // namespace speedlab::matrix_multiply
