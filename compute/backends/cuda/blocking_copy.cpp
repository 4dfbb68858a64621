// This changes what cudaMemcpy names, so the file is a unit of its own.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM

#include "compute/backends/cuda/blocking_copy.hpp"

namespace speedlab {

cudaError_t blocking_copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpy(to, from, bytes, kind);
}

}  // namespace speedlab
