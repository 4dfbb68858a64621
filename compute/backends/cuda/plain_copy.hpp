#pragma once

#include <cuda_runtime.h>

namespace speedlab {

/// Stands for cudaMemcpy in a built-in plain file, so that its copies are timed as copies.
cudaError_t plain_copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);

}  // namespace speedlab
