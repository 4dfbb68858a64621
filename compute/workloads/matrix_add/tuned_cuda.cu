// The bus is the limit, so keep it busy in both directions. The matrices go in chunks through three
// streams: while one chunk is added and the one before it returns, the next is already on its way
// in. Pinned host memory lets the GPU copy by itself, at the bus's full speed.
#include <algorithm>

#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_add/add_kernel.cuh"
#include "compute/workloads/matrix_add/tuned.hpp"

namespace speedlab::matrix_add {

/// The last chunk returns with nothing to overlap it, so chunks should be many; but each copy has
/// a fixed cost of some microseconds, so they should be large.
static Index cells_per_chunk(Index cells) {
  constexpr Index per_mebibyte = (1 << 20) / sizeof(Cell);
  return std::clamp(round_up(cells / 16, per_mebibyte), per_mebibyte, 32 * per_mebibyte);
}

Execution tuned_cuda(Matrices& m, Gpu& gpu) {
  auto* a = gpu.allocate<Cell>(round_up(m.cells(), cells_per_thread));
  auto* b = gpu.allocate<Cell>(round_up(m.cells(), cells_per_thread));
  auto* c = gpu.allocate<Cell>(round_up(m.cells(), cells_per_thread));
  for (const Cell* input : {m.a, m.b}) gpu.pin(input, m.cells());
  gpu.pin(m.c, m.cells());
  gpu.own_block(add_four_cells, threads_per_block);
  cudaStream_t inbound = gpu.make_stream();
  cudaStream_t adding = gpu.make_stream();
  cudaStream_t outbound = gpu.make_stream();
  const Index chunk_cells = cells_per_chunk(m.cells());

  return [=, &m, &gpu] {
    gpu.in_portions(divide_up(m.cells(), chunk_cells), {}, [&](Range chunks) {
      for (Index chunk = chunks.begin; chunk < chunks.end; ++chunk) {
        const Index first = chunk * chunk_cells;
        const Index cells = std::min(chunk_cells, m.cells() - first);
        gpu.copy_in(a + first, m.a + first, cells, inbound);
        gpu.copy_in(b + first, m.b + first, cells, inbound);
        gpu.wait_for(inbound, adding);
        gpu.launch([&] { enqueue_add(a + first, b + first, c + first, cells, adding); }, adding);
        gpu.wait_for(adding, outbound);
        gpu.copy_out(m.c + first, c + first, cells, outbound);
      }
    });
  };
}

}  // namespace speedlab::matrix_add
