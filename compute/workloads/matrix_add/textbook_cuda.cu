// One GPU thread for each cell. The kernel is very fast, but all three matrices must cross the bus,
// and that takes longer than adding them on the CPU would.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_add/matrix_add.hpp"

namespace speedlab::matrix_add {

static __global__ void add_cell(const Cell* a, const Cell* b, Cell* c, Index n, Index first_row,
                                Index first_column) {
  const Index row = first_row + Index{blockIdx.y} * blockDim.y + threadIdx.y;
  const Index column = first_column + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row < n && column < n) c[row * n + column] = a[row * n + column] + b[row * n + column];
}

Execution textbook_cuda(Matrices& m, Gpu& gpu) {
  auto* a = gpu.allocate<Cell>(m.cells());
  auto* b = gpu.allocate<Cell>(m.cells());
  auto* c = gpu.allocate<Cell>(m.cells());
  const dim3 block = gpu.square_block(add_cell);

  return [=, &m, &gpu] {
    gpu.copy_in(a, m.a, m.cells());
    gpu.copy_in(b, m.b, m.cells());
    gpu.for_cells(m.n, [&](MatrixSlice slice) {
      add_cell<<<slice.grid, block>>>(a, b, c, m.n, slice.first_row, slice.first_column);
    });
    gpu.copy_out(m.c, c, m.cells());
  };
}

}  // namespace speedlab::matrix_add
