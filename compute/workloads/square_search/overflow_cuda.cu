// A mistake: the square is taken in 32 bits, and wraps round. It is an easy one to make on a GPU,
// where blockIdx, blockDim and threadIdx are all 32 bits wide.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab::square_search {

static __global__ void test_in_32_bits(Index first, Index n, Index target, Count* count) {
  const Index candidate = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const auto i = static_cast<std::uint32_t>(candidate);
  if (candidate < n && static_cast<std::int32_t>(i * i) == target) atomicAdd(count, 1);
}

Execution overflow_cuda(Search& search, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  const dim3 block = gpu.line_block(test_in_32_bits);

  return [=, &search, &gpu] {
    const Count zero = 0;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(2 * search.n, [&](Slice slice) {
      const Index first = slice.first - search.n;
      test_in_32_bits<<<slice.blocks, block>>>(first, search.n, search.target, count);
    });
    gpu.copy_out(&search.count, count, 1);
  };
}

}  // namespace speedlab::square_search
