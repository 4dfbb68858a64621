// Each thread walks down a column of up to 480 candidates, so that starting threads costs almost
// nothing, and tests them in 32 bits (sheet.hpp has the idea). A GPU multiplies and compares in
// separate units; the loop is mixed so as to keep both busy.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/square_search/sheet.hpp"
#include "compute/workloads/square_search/tuned.hpp"

namespace speedlab::square_search {

constexpr int threads_per_block = 256;
constexpr int rows_per_round = 96;
constexpr int rounds = 5;
constexpr int rows_per_thread = rounds * rows_per_round;

/// a·b + c. Written out, or the compiler would turn it into additions, which crowd the other unit.
static __device__ unsigned multiply_add(unsigned a, unsigned b, unsigned c) {
  unsigned result = 0;
  asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}

/// Whether any of a round's candidates, from `i` down, has a square with the target's low bits.
static __device__ bool passes_filter(unsigned i, unsigned target) {
  const unsigned top = i * i - target;
  const unsigned step = i * step_per_row;
  unsigned smallest = top;
#pragma unroll
  for (unsigned row = 0; row < rows_per_round; row += 3) {
    const unsigned first = multiply_add(row, step, top);
    const unsigned second = multiply_add(row + 1, step, top);
    // Each of these is a single instruction from compute capability 9.0 on.
    smallest = __vimin3_u32(smallest, first, second);
    smallest = __viaddmin_u32(second, step, smallest);
  }
  return smallest == 0;
}

static __device__ __noinline__ void test_exactly(Index start, Index n, Index target, Count* count) {
  for (Index i = start; i < min(n, start + rows_per_round * row_length); i += row_length) {
    if (i * i == target) atomicAdd(count, 1);
  }
}

static __global__ void search_columns(unsigned first, Index n, Index target, Count* count) {
  const unsigned thread = first + blockIdx.x * threads_per_block + threadIdx.x;
  const Index top = -n + thread / row_length * rows_per_thread * row_length + thread % row_length;

  // The filter may run past n: the exact test knows the range.
  for (int round = 0; round < rounds; ++round) {
    const Index start = top + round * rows_per_round * row_length;
    if (passes_filter(static_cast<unsigned>(start), static_cast<unsigned>(target))) {
      test_exactly(start, n, target, count);
    }
  }
}

Execution tuned_cuda(Search& search, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  const dim3 block = gpu.own_block(search_columns, threads_per_block);
  const Index threads = divide_up(rows_of_sheet(search.n), rows_per_thread) * row_length;

  return [=, &search, &gpu] {
    const Count zero = 0;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(threads, [&](Slice slice) {
      const auto first = static_cast<unsigned>(slice.first);  // There are under 13 million threads.
      search_columns<<<slice.blocks, block>>>(first, search.n, search.target, count);
    });
    gpu.copy_out(&search.count, count, 1);
  };
}

}  // namespace speedlab::square_search
