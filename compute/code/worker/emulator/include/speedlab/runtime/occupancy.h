// How many blocks of a kernel fit on one multiprocessor.
#pragma once

#include "kernels.h"

#define cudaOccupancyDefault 0x00
#define cudaOccupancyDisableCachingOverride 0x01

extern "C" {
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int* blocks, const void* kernel, int threads, std::size_t shared_bytes));
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, const void* kernel, int threads, std::size_t shared_bytes, unsigned flags));
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(std::size_t* shared_bytes, const void* kernel,
                                                      int blocks, int threads);
}

template <class Kernel>
SPEEDLAB_ANY_SIDE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int* blocks, Kernel* kernel, int threads, std::size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reinterpret_cast<const void*>(kernel), threads, shared_bytes);
}
template <class Kernel>
SPEEDLAB_ANY_SIDE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, Kernel* kernel, int threads, std::size_t shared_bytes, unsigned flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, reinterpret_cast<const void*>(kernel), threads, shared_bytes, flags);
}
template <class Kernel>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(std::size_t* shared_bytes, Kernel* kernel,
                                                      int blocks, int threads) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(
      shared_bytes, reinterpret_cast<const void*>(kernel), blocks, threads);
}

/// Gives the largest block of those that keep the most threads busy, and a grid that fills the GPU.
template <class Kernel, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid, int* block, Kernel kernel,
                                                           SharedBytes shared_bytes_for,
                                                           int most_threads = 0) {
  int processors = 0;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  *grid = *block = 0;
  const int largest = most_threads > 0 && most_threads < 1024 ? most_threads : 1024;
  for (int threads = largest; threads > 0; threads = (threads - 1) / 32 * 32) {
    int blocks = 0;
    const cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &blocks, kernel, threads, shared_bytes_for(threads));
    if (error != cudaSuccess) return error;
    if (blocks * processors * threads <= *grid * *block) continue;
    *grid = blocks * processors;
    *block = threads;
  }
  return cudaSuccess;
}
template <class Kernel, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* grid, int* block,
                                                                    Kernel kernel,
                                                                    SharedBytes shared_bytes_for,
                                                                    int most_threads = 0,
                                                                    unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel, shared_bytes_for,
                                                        most_threads);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel,
                                               std::size_t shared_bytes = 0, int most_threads = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      grid, block, kernel, [=](int) { return shared_bytes; }, most_threads);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, Kernel kernel,
                                                        std::size_t shared_bytes = 0,
                                                        int most_threads = 0, unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSize(grid, block, kernel, shared_bytes, most_threads);
}
