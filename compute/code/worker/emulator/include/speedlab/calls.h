// The emulator's own functions, on which all the headers beside this one are built. Kernels call
// the first part, whose arguments are plain numbers and pointers, since Clang compiles the callers
// for a GPU's conventions.
#pragma once

#include <cstddef>

#ifdef __CUDA__
#define SPEEDLAB_IN_KERNEL __attribute__((device))
#else
#define SPEEDLAB_IN_KERNEL
#endif

namespace speedlab_cuda {

/// The threads for which an atomic or a fence counts. The whole system counts as the device.
enum class Scope { block, device };

enum class Atomic {
  update,       ///< Such as an addition.
  conditional,  ///< An update that may follow a plain look at its cell, such as a maximum.
  store,        ///< It does not need the cell to be set.
  load
};

/// What the lanes of a warp do together.
enum class Collective {
  sync,     ///< It also orders their accesses.
  shuffle,  ///< Gives the value of the lane `source`.
  ballot,   ///< Gives the lanes whose value is 1.
  match,    ///< Gives the lanes whose value is the caller's.
  active    ///< Gives the lanes that are here together, and takes no mask.
};

constexpr int most_block_threads = 1024;
constexpr std::size_t usual_shared = std::size_t{48} << 10;
constexpr std::size_t most_shared = std::size_t{227} << 10;  ///< For a kernel that asks for it.

}  // namespace speedlab_cuda

extern "C" {

/// The accesses through `pointer` between these two are one atomic access. It orders nothing, so
/// one that releases has a fence before it.
SPEEDLAB_IN_KERNEL void speedlab_begin_atomic(const volatile void* pointer, std::size_t bytes,
                                              speedlab_cuda::Atomic kind,
                                              speedlab_cuda::Scope scope);
SPEEDLAB_IN_KERNEL void speedlab_end_atomic();
SPEEDLAB_IN_KERNEL void speedlab_fence(speedlab_cuda::Scope scope);

/// Gives how many threads came with a `vote` of 1.
SPEEDLAB_IN_KERNEL int speedlab_block_barrier(int vote);

/// For a kernel of a cooperative launch.
SPEEDLAB_IN_KERNEL void speedlab_grid_barrier();

SPEEDLAB_IN_KERNEL unsigned long long speedlab_in_warp(speedlab_cuda::Collective kind,
                                                       unsigned mask, unsigned long long value,
                                                       int source);

/// A count that grows with each call, so that a loop that waits for it soon ends. It is no time.
SPEEDLAB_IN_KERNEL long long speedlab_ticks();

/// Ends the check: the kernel has reached what the emulator lacks, such as "tensor cores".
[[noreturn]] SPEEDLAB_IN_KERNEL void speedlab_refuse_in_kernel(const char* what);
}

namespace speedlab_cuda {

/// Likewise for the host, as with "cuBLAS" or "a second GPU".
[[noreturn]] void refuse(const char* what);

}  // namespace speedlab_cuda
