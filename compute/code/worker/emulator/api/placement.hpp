// Memory pools and hints. The emulator has one memory, so they need do little.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "compute/code/worker/emulator/api/answers.hpp"

namespace speedlab::worker {

inline cudaError_t check_hint(const void* pointer, std::size_t bytes, int device) {
  // Some GPUs take hints on the host's ordinary memory too, but none on cudaMalloc's.
  if (bytes != 0 && find_allocation(pointer).space == Space::global)
    return fail_with(cudaErrorInvalidValue);
  return device == cudaCpuDeviceId ? cudaSuccess : check_device(device);
}

inline int device_at(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

/// A pool holds no memory of its own, only the attributes that were set.
struct MemoryPool {
  std::array<std::uint64_t, cudaMemPoolAttrUsedMemHigh + 1> attributes{0, 1, 1, 1};

  static MemoryPool& of(cudaMemPool_t pool) { return *reinterpret_cast<MemoryPool*>(pool); }
  cudaMemPool_t handle() { return reinterpret_cast<cudaMemPool_t>(this); }
};

inline MemoryPool default_pool;
inline std::atomic<MemoryPool*> current_pool{&default_pool};

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, int device, cudaStream_t) {
  return speedlab::worker::check_hint(pointer, bytes, device);
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, cudaMemLocation location,
                                 unsigned, cudaStream_t stream) {
  return cudaMemPrefetchAsync(pointer, bytes, speedlab::worker::device_at(location), stream);
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t bytes, cudaMemoryAdvise advice,
                          int device) {
  const bool ignores_device =
      advice == cudaMemAdviseSetReadMostly || advice == cudaMemAdviseUnsetReadMostly;
  return speedlab::worker::check_hint(pointer, bytes, ignores_device ? 0 : device);
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return cudaMemAdvise(pointer, bytes, advice, speedlab::worker::device_at(location));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void* pointer, std::size_t, unsigned) {
  return speedlab::worker::check_hint(pointer, 1, 0);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return speedlab::worker::answer_for_device(device, pool, speedlab::worker::default_pool.handle());
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return speedlab::worker::answer_for_device(device, pool,
                                             speedlab::worker::current_pool.load()->handle());
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  using namespace speedlab::worker;
  if (pool == nullptr) return fail_with(cudaErrorInvalidValue);
  current_pool = &MemoryPool::of(pool);
  return check_device(device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  using namespace speedlab::worker;
  if (device_at(properties->location) == cudaCpuDeviceId)
    speedlab_cuda::refuse("a pool of the host's memory");
  return answer_for_device(properties->location.id, pool, (new MemoryPool)->handle());
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  using namespace speedlab::worker;
  if (pool == nullptr || pool == default_pool.handle()) return fail_with(cudaErrorInvalidValue);
  if (pool == current_pool.load()->handle()) current_pool = &default_pool;
  delete &MemoryPool::of(pool);
  return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, std::size_t) { return cudaSuccess; }

// The attributes before the release threshold are ints, and the others have 64 bits.
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  using namespace speedlab::worker;
  if (pool == nullptr || attribute > cudaMemPoolAttrUsedMemHigh)
    return fail_with(cudaErrorInvalidValue);
  MemoryPool::of(pool).attributes[attribute] = attribute < cudaMemPoolAttrReleaseThreshold
                                                   ? *static_cast<unsigned*>(value)
                                                   : *static_cast<std::uint64_t*>(value);
  return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  using namespace speedlab::worker;
  if (pool == nullptr || attribute > cudaMemPoolAttrUsedMemHigh)
    return fail_with(cudaErrorInvalidValue);
  const std::uint64_t kept = MemoryPool::of(pool).attributes[attribute];
  if (attribute < cudaMemPoolAttrReleaseThreshold)
    return answer_with(static_cast<int*>(value), kept);
  return answer_with(static_cast<std::uint64_t*>(value), kept);
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t, const cudaMemAccessDesc*, std::size_t) {
  return cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, std::size_t bytes, cudaMemPool_t,
                                    cudaStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
