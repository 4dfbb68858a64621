// The emulator's own functions, which the headers beside this one call.
#pragma once

#include "speedlab_vectors.h"

namespace speedlab_cuda {

struct Shape {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
};

/// Runs `thread(closure)` as each thread of a grid.
void run_grid(const Shape& shape, void (*thread)(const void*), const void* closure,
              std::size_t closure_bytes);

/// An atomic that may follow a plain look at its cell, or that does not need the cell to be set.
enum class Atomic { update, conditional, store };

/// The accesses between these two are one.
void begin_atomic(const volatile void* cell, std::size_t bytes, Atomic kind);
void end_atomic();

/// Gives how many threads came with a true `vote`.
int block_barrier(bool vote);
void fence();

/// Stands before each `return;`.
void note_return();

/// What the lanes of a warp do together.
enum class Collective { sync, shuffle, ballot, match, active };

/// `source` is the lane whose value a shuffle gives.
unsigned long long in_warp(Collective kind, unsigned mask, unsigned long long value, int source);
int lane();

constexpr std::size_t most_shared = std::size_t{99} << 10;

}  // namespace speedlab_cuda

/// An `extern __shared__` array lies in its middle third, so a stray index is known for one.
extern "C" char speedlab_shared_room[3 * speedlab_cuda::most_shared];
#define SPEEDLAB_DYNAMIC_SHARED (speedlab_shared_room + speedlab_cuda::most_shared)
