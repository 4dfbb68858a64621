// Four cells to a thread, in 16-byte accesses: a quarter as many instructions keep as many bytes
// in flight, and that is what fills the way to the GPU's memory.
#pragma once

#include <cuda_runtime.h>

#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_add {

constexpr int threads_per_block = 1024;  // Measured 1% faster than 256 or 512 on an H100.
constexpr int cells_per_thread = sizeof(uint4) / sizeof(Cell);

/// The buffers must be padded to whole groups of four cells.
static __global__ void add_four_cells(const uint4* a, const uint4* b, uint4* c, Index groups) {
  const Index group = Index{blockIdx.x} * threads_per_block + threadIdx.x;
  if (group >= groups) return;
  const uint4 left = a[group];
  const uint4 right = b[group];
  c[group] = {left.x + right.x, left.y + right.y, left.z + right.z, left.w + right.w};
}

inline void enqueue_add(const Cell* a, const Cell* b, Cell* c, Index cells, cudaStream_t stream) {
  const Index groups = divide_up(cells, cells_per_thread);
  const auto blocks = static_cast<unsigned>(divide_up(groups, threads_per_block));
  add_four_cells<<<blocks, threads_per_block, 0, stream>>>(reinterpret_cast<const uint4*>(a),
                                                           reinterpret_cast<const uint4*>(b),
                                                           reinterpret_cast<uint4*>(c), groups);
}

}  // namespace speedlab::matrix_add
