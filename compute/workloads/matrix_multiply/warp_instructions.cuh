// The instructions behind warp_product.cu, with stand-ins for those that Turing (7.5) lacks.
// For still older cards they compile to nothing, and the kernel is never launched.
#pragma once

#include "compute/workloads/matrix_multiply/digit_tiles.cuh"

namespace speedlab::matrix_multiply {

#ifdef __CUDA_ARCH__
constexpr int compiled_capability = __CUDA_ARCH__ / 10;
#else
constexpr int compiled_capability = 0;
#endif

/// Copies a tile into shared memory in the background: with cp.async from 8.0 on, and before that
/// through registers, whose loads have until end() to arrive.
template <int Threads>
class TileFetch {
 public:
  __device__ void begin(uint4* to, const uint4* from) {
#pragma unroll
    for (int index = 0; index < chunks_per_thread; ++index) {
      const unsigned chunk = index * Threads + threadIdx.x;
      if constexpr (compiled_capability >= 80) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to + chunk)),
                     "l"(from + chunk)
                     : "memory");
      } else {
        held_[index] = from[chunk];
      }
    }
  }

  __device__ void end(uint4* to) const {
    if constexpr (compiled_capability < 80) {
#pragma unroll
      for (int index = 0; index < chunks_per_thread; ++index)
        to[index * Threads + threadIdx.x] = held_[index];
    }
  }

 private:
  static constexpr int chunks_per_thread = chunks_per_tile / Threads;

  uint4 held_[chunks_per_thread] = {};
};

inline __device__ void commit_fetches() {
  if constexpr (compiled_capability >= 80) asm volatile("cp.async.commit_group;" ::: "memory");
}

/// Waits until at most the latest `Pending` commits are under way.
template <int Pending>
__device__ void await_fetches_but() {
  if constexpr (compiled_capability >= 80)
    asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
}

/// Each thread names one chunk, and the warp receives the 32 chunks as four 8×16-byte fragments,
/// spread over its threads as the tensor cores want them.
inline __device__ void load_fragments([[maybe_unused]] unsigned (&fragments)[4],
                                      [[maybe_unused]] const uint4* chunk) {
  if constexpr (compiled_capability >= 75) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(fragments[0]), "=r"(fragments[1]), "=r"(fragments[2]), "=r"(fragments[3])
                 : "r"(shared_address(chunk))
                 : "memory");
  }
}

/// Adds a 16×32 by 32×8 product of signed bytes to a warp's sums, which wrap modulo 2³².
inline __device__ void multiply_16x8x32([[maybe_unused]] Cell (&sums)[4],
                                        [[maybe_unused]] const unsigned* a,
                                        [[maybe_unused]] const unsigned* b) {
  if constexpr (compiled_capability >= 80) {
    asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  } else if constexpr (compiled_capability >= 75) {
#pragma unroll
    for (int quarter = 0; quarter < 4; ++quarter) {
      asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
          : "+r"(sums[quarter % 2 * 2]), "+r"(sums[quarter % 2 * 2 + 1])
          : "r"(a[quarter]), "r"(b[quarter / 2]));
    }
  }
}

}  // namespace speedlab::matrix_multiply
