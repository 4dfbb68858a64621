#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace speedlab {

/// cudaMemcpy, in the per-thread stream that plain files launch into. From pageable memory,
/// cudaMemcpyAsync returns microseconds sooner than the call that a student would write.
cudaError_t blocking_copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind);

}  // namespace speedlab
