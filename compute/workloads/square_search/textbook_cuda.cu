// One GPU thread for each candidate: the loop is gone, and its counter comes from the thread's
// position. Each thread does so little that starting threads is most of the time.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab::square_search {

static __global__ void test_candidate(Index first, Index n, Index target, Count* count) {
  const Index i = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n && i * i == target) atomicAdd(count, 1);
}

Execution textbook_cuda(Search& search, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  const dim3 block = gpu.line_block(test_candidate);

  return [=, &search, &gpu] {
    const Count zero = 0;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(2 * search.n, [&](Slice slice) {
      const Index first = slice.first - search.n;
      test_candidate<<<slice.blocks, block>>>(first, search.n, search.target, count);
    });
    gpu.copy_out(&search.count, count, 1);
  };
}

}  // namespace speedlab::square_search
