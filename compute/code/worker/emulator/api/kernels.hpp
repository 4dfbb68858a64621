// A kernel's settings, and its occupancy. Its registers are not known, so they never limit it.
#pragma once

#include <algorithm>

#include "compute/code/worker/emulator/api/properties.hpp"

namespace speedlab::worker {

inline cudaError_t check_kernel(const void* kernel) {
  return limits_of(kernel) == nullptr ? fail_with(cudaErrorInvalidDeviceFunction) : cudaSuccess;
}

inline int blocks_per_processor(const KernelLimits& limits, int threads,
                                std::size_t dynamic_shared) {
  if (threads > limits.most_threads || dynamic_shared > limits.most_dynamic_shared) return 0;
  const int warps = (threads + warp_lanes - 1) / warp_lanes;
  const std::size_t shared = limits.static_shared + dynamic_shared + reserved_shared_bytes;
  return std::min({processor_blocks, processor_threads / warp_lanes / warps,
                   static_cast<int>(processor_shared_bytes / shared)});
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel,
                                void** arguments) {
  bool is_cooperative = false;
  for (unsigned i = 0; i < launch->numAttrs; ++i) {
    const auto& [id, value] = launch->attrs[i];
    if (id == cudaLaunchAttributeCooperative) is_cooperative = value.cooperative != 0;
    if (id == cudaLaunchAttributeClusterDimension) speedlab_cuda::refuse("clusters of blocks");
  }
  if (is_cooperative)
    return cudaLaunchCooperativeKernel(kernel, launch->gridDim, launch->blockDim, arguments,
                                       launch->dynamicSmemBytes, launch->stream);
  return cudaLaunchKernel(kernel, launch->gridDim, launch->blockDim, arguments,
                          launch->dynamicSmemBytes, launch->stream);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  using namespace speedlab::worker;
  const KernelLimits* limits = limits_of(kernel);
  if (limits == nullptr) return fail_with(cudaErrorInvalidDeviceFunction);
  cudaFuncAttributes found{};
  found.sharedSizeBytes = limits->static_shared;
  found.maxThreadsPerBlock = limits->most_threads;
  found.numRegs = 32;  // Programs divide by it, and this many allow full occupancy.
  found.ptxVersion = found.binaryVersion = 86;
  found.maxDynamicSharedSizeBytes = static_cast<int>(limits->most_dynamic_shared);
  found.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  return answer_with(attributes, found);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  using namespace speedlab::worker;
  KernelLimits* limits = limits_of(kernel);
  if (limits == nullptr) return fail_with(cudaErrorInvalidDeviceFunction);
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  const auto bytes = static_cast<std::size_t>(value);
  if (value < 0 || limits->static_shared + bytes > speedlab_cuda::most_shared)
    return fail_with(cudaErrorInvalidValue);
  limits->most_dynamic_shared = bytes;
  return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache) {
  return speedlab::worker::check_kernel(kernel);
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig) {
  return speedlab::worker::check_kernel(kernel);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, std::size_t shared_bytes) {
  using namespace speedlab::worker;
  const KernelLimits* limits = limits_of(kernel);
  if (limits == nullptr) return fail_with(cudaErrorInvalidDeviceFunction);
  if (threads <= 0) return fail_with(cudaErrorInvalidValue);
  return answer_with(blocks, blocks_per_processor(*limits, threads, shared_bytes));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads,
                                                                   std::size_t shared_bytes,
                                                                   unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(std::size_t* shared_bytes, const void* kernel,
                                                      int blocks, int threads) {
  using namespace speedlab::worker;
  const KernelLimits* limits = limits_of(kernel);
  if (limits == nullptr) return fail_with(cudaErrorInvalidDeviceFunction);
  if (blocks <= 0 || threads <= 0 || blocks > blocks_per_processor(*limits, threads, 0))
    return fail_with(cudaErrorInvalidValue);
  const std::size_t share = processor_shared_bytes / static_cast<std::size_t>(blocks);
  return answer_with(shared_bytes, std::min(limits->most_dynamic_shared,
                                            share - reserved_shared_bytes - limits->static_shared));
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
