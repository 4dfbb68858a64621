// Runs plain files on the GPU.
#pragma once

#include "compute/backends/execution.hpp"
#include "compute/backends/plain_function.hpp"

namespace speedlab {

enum class HostMemory { pageable, pinned };

/// Its execution copies the inputs in, calls `solve` on the device's buffers, and copies the
/// outputs back. `solve` must have been compiled for the per-thread default stream.
Preparation<Gpu> plain_on_gpu(const PlainFunction& solve, HostMemory memory);

}  // namespace speedlab
