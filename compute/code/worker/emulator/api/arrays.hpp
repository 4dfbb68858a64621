// CUDA's arrays. Their texels lie row after row in an ordinary allocation, which the checks watch.
#pragma once

#include <algorithm>

#include "compute/code/worker/emulator/api/memory.hpp"

namespace speedlab::worker {

/// Zero for a format that CUDA does not take.
inline std::size_t bytes_of_texel(const cudaChannelFormatDesc& format) {
  const int bits = format.x;
  const bool is_sized =
      bits == 16 || bits == 32 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
  const bool is_even = format.z == format.w && (format.y == bits ? format.z == 0 || format.z == bits
                                                                 : format.y == 0 && format.z == 0);
  if (!is_sized || !is_even || format.f >= cudaChannelFormatKindNone) return 0;
  return static_cast<std::size_t>(format.x + format.y + format.z + format.w) / 8;
}

/// Where the texels of an array or a texture lie.
struct Texels {
  char* data;
  cudaChannelFormatDesc format;
  std::size_t sizes[3];  ///< A dimension that it lacks is 1. Layers count as the third.
  std::size_t pitch;

  [[nodiscard]] char* at(std::size_t x_bytes, std::size_t y, std::size_t z) const {
    return data + (z * sizes[1] + y) * pitch + x_bytes;
  }
};

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
struct cudaArray {
  speedlab::worker::Texels texels;
  cudaExtent extent;  ///< As it was asked for, with 0 for a dimension that it lacks.
  unsigned flags;
};

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  using namespace speedlab::worker;
  if ((flags & cudaArrayCubemap) != 0) speedlab_cuda::refuse("cubemap textures");
  if (array == nullptr || format == nullptr || extent.width == 0)
    return fail_with(cudaErrorInvalidValue);
  const std::size_t pitch = saturating_product(extent.width, bytes_of_texel(*format));
  if (pitch == 0) return fail_with(cudaErrorInvalidChannelDescriptor);
  const std::size_t height = std::max<std::size_t>(extent.height, 1);
  const std::size_t depth = std::max<std::size_t>(extent.depth, 1);
  void* data = nullptr;
  const cudaError_t error =
      cudaMalloc(&data, saturating_product(pitch, saturating_product(height, depth)));
  if (error != cudaSuccess) return error;
  *array = new cudaArray{
      {static_cast<char*>(data), *format, {extent.width, height, depth}, pitch}, extent, flags};
  return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                            std::size_t width, std::size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

// The description is kept, so that a later use of the array leads to its freed texels and is
// reported.
cudaError_t cudaFreeArray(cudaArray_t array) {
  return array == nullptr ? cudaSuccess
                          : speedlab::worker::release(array->texels.data, false, "cudaFreeArray");
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  if (array == nullptr) return speedlab::worker::fail_with(cudaErrorInvalidResourceHandle);
  if (format != nullptr) *format = array->texels.format;
  if (extent != nullptr) *extent = array->extent;
  if (flags != nullptr) *flags = array->flags;
  return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
