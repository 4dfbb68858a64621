// Choosing the one GPU, and its settings, which are remembered and change nothing.
#pragma once

#include <array>
#include <atomic>
#include <cstdio>

#include "compute/code/worker/emulator/api/answers.hpp"

namespace speedlab::worker {

struct GpuSettings {
  std::atomic<unsigned> flags{0};
  std::atomic<cudaFuncCache> cache{cudaFuncCachePreferNone};
  /// By cudaLimit. They start as a GPU's do.
  std::array<std::atomic<std::size_t>, 7> limits{1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};
};

inline GpuSettings gpu_settings;

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaGetDeviceCount(int* count) { return speedlab::worker::answer_with(count, 1); }

cudaError_t cudaGetDevice(int* device) { return speedlab::worker::answer_with(device, 0); }

cudaError_t cudaSetDevice(int device) { return speedlab::worker::check_device(device); }

cudaError_t cudaInitDevice(int device, unsigned, unsigned) { return cudaSetDevice(device); }

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return cudaGetDevice(device); }

cudaError_t cudaSetValidDevices(int* devices, int count) {
  return count > 0 ? cudaSetDevice(devices[0]) : cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
  if (length > 0) std::snprintf(text, static_cast<std::size_t>(length), "0000:00:00.0");
  return speedlab::worker::check_device(device);
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char*) { return cudaGetDevice(device); }

cudaError_t cudaRuntimeGetVersion(int* version) {
  return speedlab::worker::answer_with(version, CUDART_VERSION);
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  speedlab::worker::gpu_settings.flags = flags;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return speedlab::worker::answer_with(flags,
                                       speedlab::worker::gpu_settings.flags | cudaDeviceMapHost);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
  using namespace speedlab::worker;
  if (limit >= gpu_settings.limits.size()) return fail_with(cudaErrorUnsupportedLimit);
  gpu_settings.limits[limit] = value;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit limit) {
  using namespace speedlab::worker;
  if (limit >= gpu_settings.limits.size()) return fail_with(cudaErrorUnsupportedLimit);
  return answer_with(value, gpu_settings.limits[limit]);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache cache) {
  speedlab::worker::gpu_settings.cache = cache;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* cache) {
  return speedlab::worker::answer_with(cache, speedlab::worker::gpu_settings.cache);
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return speedlab::worker::answer_with(banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }

cudaError_t cudaDeviceReset() { return cudaDeviceSynchronize(); }

cudaError_t cudaProfilerStart() { return cudaSuccess; }

cudaError_t cudaProfilerStop() { return cudaSuccess; }

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return speedlab::worker::answer_for_device(device | peer, can, 0);
}

// A GPU is not its own peer.
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
  speedlab::worker::check_device(peer);
  return speedlab::worker::fail_with(cudaErrorPeerAccessUnsupported);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) { return cudaDeviceEnablePeerAccess(peer, 0); }

cudaError_t cudaDeviceGetP2PAttribute(int*, cudaDeviceP2PAttr, int device, int peer) {
  return cudaDeviceEnablePeerAccess(device | peer, 0);
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaThreadSetLimit(cudaLimit limit, std::size_t value) {
  return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(std::size_t* value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache cache) {
  return cudaDeviceSetCacheConfig(cache);
}

cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* cache) {
  return cudaDeviceGetCacheConfig(cache);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
