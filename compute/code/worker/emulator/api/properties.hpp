// The GPU that the emulator says it is. Its clocks and its bus are made up, since programs divide
// by them. It has few multiprocessors, to keep small the grids that are sized by them.
#pragma once

#include <climits>
#include <cstring>
#include <initializer_list>

#include "compute/code/worker/emulator/api/answers.hpp"

namespace speedlab::worker {

constexpr int processor_threads = 1536;
constexpr int processor_blocks = 16;
constexpr std::size_t reserved_shared_bytes = 1024;  ///< CUDA's own part of each block's.
constexpr std::size_t processor_shared_bytes = speedlab_cuda::most_shared + reserved_shared_bytes;
constexpr std::size_t pitch_alignment = 512;
constexpr std::size_t texture_pitch_alignment = 32;

inline cudaDeviceProp emulated_gpu() {
  cudaDeviceProp gpu{};
  std::strcpy(gpu.name, "Speedlab's checker, on the CPU");
  std::size_t free_bytes = 0;
  cudaMemGetInfo(&free_bytes, &gpu.totalGlobalMem);
  gpu.totalConstMem = 64 << 10;
  gpu.sharedMemPerBlock = speedlab_cuda::usual_shared;
  gpu.sharedMemPerBlockOptin = speedlab_cuda::most_shared;
  gpu.reservedSharedMemPerBlock = reserved_shared_bytes;
  gpu.sharedMemPerMultiprocessor = processor_shared_bytes;
  gpu.regsPerBlock = gpu.regsPerMultiprocessor = 65536;
  gpu.warpSize = warp_lanes;
  gpu.maxThreadsPerBlock = speedlab_cuda::most_block_threads;
  gpu.maxThreadsPerMultiProcessor = processor_threads;
  gpu.maxBlocksPerMultiProcessor = processor_blocks;
  gpu.multiProcessorCount = 4;
  gpu.major = 8;
  gpu.minor = 6;
  gpu.clockRate = gpu.memoryClockRate = 1'000'000;
  gpu.memoryBusWidth = 128;
  gpu.l2CacheSize = 1 << 20;
  gpu.persistingL2CacheMaxSize = gpu.accessPolicyMaxWindowSize = gpu.l2CacheSize / 2;
  gpu.singleToDoublePrecisionPerfRatio = 64;
  gpu.asyncEngineCount = 2;
  gpu.memPitch = INT_MAX;
  gpu.textureAlignment = gpu.surfaceAlignment = pitch_alignment;
  gpu.texturePitchAlignment = texture_pitch_alignment;
  gpu.maxTexture1D = 131072;
  gpu.maxTexture1DLinear = 1 << 28;
  gpu.maxTexture1DMipmap = gpu.maxSurface1D = gpu.maxTextureCubemap = gpu.maxSurfaceCubemap = 32768;

  const auto set = [](int* sizes, std::initializer_list<int> values) {
    for (const int value : values) *sizes++ = value;
  };
  set(gpu.maxThreadsDim, {1024, 1024, 64});
  set(gpu.maxGridSize, {INT_MAX, 65535, 65535});
  set(gpu.maxTexture2D, {131072, 65536});
  set(gpu.maxTexture2DMipmap, {32768, 32768});
  set(gpu.maxTexture2DLinear, {131072, 65000, 2097120});
  set(gpu.maxTexture2DGather, {32768, 32768});
  set(gpu.maxTexture3D, {16384, 16384, 16384});
  set(gpu.maxTexture3DAlt, {8192, 8192, 32768});
  set(gpu.maxTexture1DLayered, {32768, 2048});
  set(gpu.maxTexture2DLayered, {32768, 32768, 2048});
  set(gpu.maxTextureCubemapLayered, {32768, 2046});
  set(gpu.maxSurface2D, {131072, 65536});
  set(gpu.maxSurface3D, {16384, 16384, 16384});
  set(gpu.maxSurface1DLayered, {32768, 2048});
  set(gpu.maxSurface2DLayered, {32768, 32768, 2048});
  set(gpu.maxSurfaceCubemapLayered, {32768, 2046});

  for (int* feature :
       {&gpu.canMapHostMemory, &gpu.concurrentKernels, &gpu.deviceOverlap, &gpu.unifiedAddressing,
        &gpu.streamPrioritiesSupported, &gpu.globalL1CacheSupported, &gpu.localL1CacheSupported,
        &gpu.managedMemory, &gpu.concurrentManagedAccess, &gpu.computePreemptionSupported,
        &gpu.canUseHostPointerForRegisteredMem, &gpu.cooperativeLaunch, &gpu.hostRegisterSupported,
        &gpu.hostRegisterReadOnlySupported, &gpu.memoryPoolsSupported}) {
    *feature = 1;
  }
  return gpu;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return speedlab::worker::answer_for_device(device, properties, speedlab::worker::emulated_gpu());
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
