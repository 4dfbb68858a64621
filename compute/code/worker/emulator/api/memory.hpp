// Allocating and freeing memory of each kind.
#pragma once

#include <cstdint>

#include "compute/code/worker/emulator/api/properties.hpp"

namespace speedlab::worker {

/// A product that overflows is more than any memory, as when a size was negative.
inline std::size_t saturating_product(std::size_t a, std::size_t b) {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

inline bool is_pinned_address(const void* pointer) {
  return find_allocation(pointer).space == Space::pinned;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return speedlab::worker::allocate(pointer, speedlab::worker::Space::global, bytes);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned) {
  return speedlab::worker::allocate(pointer, speedlab::worker::Space::managed, bytes);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  using namespace speedlab::worker;
  if (pitch == nullptr || width > INT_MAX) return fail_with(cudaErrorInvalidValue);
  *pitch = (width + pitch_alignment - 1) / pitch_alignment * pitch_alignment;
  return cudaMalloc(pointer, saturating_product(*pitch, height));
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  *pointer = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width,
                         speedlab::worker::saturating_product(extent.height, extent.depth));
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t) {
  return cudaMalloc(pointer, bytes);
}

cudaError_t cudaFree(void* pointer) {
  return speedlab::worker::release(pointer, false, "cudaFree");
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return speedlab::worker::release(pointer, false, "cudaFreeAsync", &stream);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  using namespace speedlab::worker;
  void* address = const_cast<void*>(pointer);
  const Space space = find_allocation(pointer).space;
  cudaPointerAttributes found{cudaMemoryTypeDevice, 0, address, nullptr};
  if (space == Space::none)
    found = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
  if (space == Space::pinned) found = {cudaMemoryTypeHost, 0, address, address};
  if (space == Space::managed) found = {cudaMemoryTypeManaged, 0, address, address};
  return answer_with(attributes, found);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
  return speedlab::worker::allocate(pointer, speedlab::worker::Space::pinned, bytes);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaFreeHost(void* pointer) {
  return speedlab::worker::release(pointer, true, "cudaFreeHost");
}

// With unified addressing, all pinned memory is mapped, and at the host's own address.
cudaError_t cudaHostGetDevicePointer(void** pointer, void* pinned, unsigned) {
  using namespace speedlab::worker;
  return is_pinned_address(pinned) ? answer_with(pointer, pinned)
                                   : fail_with(cudaErrorInvalidValue);
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* pinned) {
  using namespace speedlab::worker;
  return is_pinned_address(pinned) ? answer_with(flags, cudaHostAllocMapped)
                                   : fail_with(cudaErrorInvalidValue);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
