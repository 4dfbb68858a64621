// What a thread of a kernel knows of its place, and its barriers, fences, clocks and cached loads.
// Clang itself declares __syncthreads().
#pragma once

#include "../c_library.h"
#include "../calls.h"
#include "../vectors.h"

extern "C" __device__ const uint3 threadIdx, blockIdx;
extern "C" __device__ const dim3 blockDim, gridDim;
constexpr int warpSize = 32;

namespace speedlab_cuda {

SPEEDLAB_INTRINSIC unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
SPEEDLAB_INTRINSIC unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
SPEEDLAB_INTRINSIC int lane() { return static_cast<int>(rank_in_block() % warpSize); }

}  // namespace speedlab_cuda

SPEEDLAB_INTRINSIC int __syncthreads_count(int vote) {
  return speedlab_block_barrier(vote != 0 ? 1 : 0);
}
SPEEDLAB_INTRINSIC int __syncthreads_or(int vote) { return __syncthreads_count(vote) > 0 ? 1 : 0; }
SPEEDLAB_INTRINSIC int __syncthreads_and(int vote) {
  return 1 - __syncthreads_or(vote == 0 ? 1 : 0);
}
SPEEDLAB_INTRINSIC int syncthreads_count(bool vote) { return __syncthreads_count(vote ? 1 : 0); }
SPEEDLAB_INTRINSIC bool syncthreads_or(bool vote) { return syncthreads_count(vote) > 0; }
SPEEDLAB_INTRINSIC bool syncthreads_and(bool vote) { return !syncthreads_or(!vote); }
SPEEDLAB_INTRINSIC void __barrier_sync(unsigned /*name*/) { speedlab_block_barrier(0); }
SPEEDLAB_INTRINSIC void __barrier_sync_count(unsigned name, unsigned threads) {
  if (threads < speedlab_cuda::threads_in_block())
    speedlab_refuse_in_kernel("a barrier for part of a block");
  __barrier_sync(name);
}

SPEEDLAB_INTRINSIC void __threadfence_block() { speedlab_fence(speedlab_cuda::Scope::block); }
SPEEDLAB_INTRINSIC void __threadfence() { speedlab_fence(speedlab_cuda::Scope::device); }
SPEEDLAB_INTRINSIC void __threadfence_system() { __threadfence(); }

SPEEDLAB_FROM_C clock_t clock() { return speedlab_ticks(); }
SPEEDLAB_INTRINSIC long long clock64() { return speedlab_ticks(); }

// These let a kernel start before the one ahead of it has ended, which none does here.
SPEEDLAB_INTRINSIC void cudaTriggerProgrammaticLaunchCompletion() {}
SPEEDLAB_INTRINSIC void cudaGridDependencySynchronize() {}

// A sleep may take no time at all on a GPU too, and only a profiler reads the counters.
SPEEDLAB_INTRINSIC void __nanosleep(unsigned /*nanoseconds*/) {}
SPEEDLAB_INTRINSIC void __prof_trigger(int /*counter*/) {}
SPEEDLAB_INTRINSIC void __trap() { __builtin_trap(); }
SPEEDLAB_INTRINSIC void __brkpt() { __builtin_trap(); }

// These differ from a plain load or store only in the caches that they use.
#define SPEEDLAB_LOAD(name)                                                   \
  template <class T>                                                          \
  __device__ inline __attribute__((always_inline)) T name(const T* address) { \
    return *address;                                                          \
  }
#define SPEEDLAB_STORE(name)                                                              \
  template <class T>                                                                      \
  __device__ inline __attribute__((always_inline)) void name(T* address,                  \
                                                             std::remove_cv_t<T> value) { \
    *address = value;                                                                     \
  }
SPEEDLAB_LOAD(__ldg)
SPEEDLAB_LOAD(__ldca)
SPEEDLAB_LOAD(__ldcg)
SPEEDLAB_LOAD(__ldcs)
SPEEDLAB_LOAD(__ldcv)
SPEEDLAB_LOAD(__ldlu)
SPEEDLAB_STORE(__stcg)
SPEEDLAB_STORE(__stcs)
SPEEDLAB_STORE(__stwb)
SPEEDLAB_STORE(__stwt)
#undef SPEEDLAB_STORE
#undef SPEEDLAB_LOAD

// The emulator has one address space, so an address converts to itself.
#define SPEEDLAB_SPACE(space)                                                \
  SPEEDLAB_INTRINSIC size_t __cvta_generic_to_##space(const void* address) { \
    return reinterpret_cast<size_t>(address);                                \
  }                                                                          \
  SPEEDLAB_INTRINSIC void* __cvta_##space##_to_generic(size_t address) {     \
    return reinterpret_cast<void*>(address);                                 \
  }
SPEEDLAB_SPACE(global)
SPEEDLAB_SPACE(shared)
SPEEDLAB_SPACE(constant)
SPEEDLAB_SPACE(local)
SPEEDLAB_SPACE(grid_constant)
#undef SPEEDLAB_SPACE
