// CUB's helpers for errors and for scratch space.
#pragma once

#include <cuda_runtime.h>

namespace cub {

inline cudaError_t Debug(cudaError_t error, const char* file, int line) {
  if (error != cudaSuccess) fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
  return error;
}

/// It keeps nothing, since only speed would gain by that.
struct CachingDeviceAllocator {
  explicit CachingDeviceAllocator(bool /*skips_cleanup*/ = false) {}

  cudaError_t DeviceAllocate(void** memory, std::size_t bytes, cudaStream_t = nullptr) {
    return cudaMalloc(memory, bytes);
  }
  cudaError_t DeviceFree(void* memory) { return cudaFree(memory); }
  cudaError_t FreeAllCached() { return cudaSuccess; }
};

}  // namespace cub

#define CubDebug(call) cub::Debug((call), __FILE__, __LINE__)
#define CubDebugExit(call)             \
  if (CubDebug(call) != cudaSuccess) { \
    exit(1);                           \
  }
