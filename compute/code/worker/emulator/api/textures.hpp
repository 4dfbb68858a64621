// Making and destroying texture and surface objects.
#pragma once

#include <optional>

#include "compute/code/worker/emulator/api/arrays.hpp"
#include "compute/code/worker/emulator/include/speedlab/textures/fetches.h"

namespace speedlab::worker {

/// A surface is described in the same way, and leaves `sampling` unused.
struct TextureDescription {
  unsigned long long mark = speedlab_cuda::texture_mark;
  cudaResourceDesc resource{};
  cudaTextureDesc sampling{};
  Texels texels{};
};

/// A handle is an integer in CUDA's interface, and an address in the emulator.
inline TextureDescription* description_at(unsigned long long handle) {
  return reinterpret_cast<TextureDescription*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

/// Empty for a resource that CUDA does not take.
inline std::optional<Texels> texels_of(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeArray) {
    const cudaArray* array = resource.res.array.array;
    return array == nullptr ? std::nullopt : std::optional(array->texels);
  }
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& line = resource.res.linear;
    const std::size_t width =
        line.sizeInBytes / std::max<std::size_t>(bytes_of_texel(line.desc), 1);
    if (line.devPtr == nullptr) return std::nullopt;
    return Texels{static_cast<char*>(line.devPtr), line.desc, {width, 1, 1}, line.sizeInBytes};
  }
  const auto& rows = resource.res.pitch2D;
  if (resource.resType != cudaResourceTypePitch2D || rows.devPtr == nullptr || rows.width == 0 ||
      rows.height == 0 || rows.pitchInBytes % texture_pitch_alignment != 0)
    return std::nullopt;
  return Texels{
      static_cast<char*>(rows.devPtr), rows.desc, {rows.width, rows.height, 1}, rows.pitchInBytes};
}

inline cudaError_t check_sampling(const cudaChannelFormatDesc& format,
                                  const cudaTextureDesc& sampling) {
  if (bytes_of_texel(format) == 0) return cudaErrorInvalidChannelDescriptor;
  if (sampling.sRGB != 0) speedlab_cuda::refuse("sRGB textures");
  if (sampling.readMode == cudaReadModeNormalizedFloat)
    return format.x == 32 ? cudaErrorInvalidNormSetting : cudaSuccess;
  const bool blends_integers =
      sampling.filterMode == cudaFilterModeLinear && format.f != cudaChannelFormatKindFloat;
  return blends_integers ? cudaErrorInvalidFilterSetting : cudaSuccess;
}

inline cudaError_t create_texture(unsigned long long* handle, const cudaResourceDesc& resource,
                                  const cudaTextureDesc& sampling, const char* call) {
  const std::optional<Texels> texels = texels_of(resource);
  if (handle == nullptr || !texels) return fail_with(cudaErrorInvalidValue);
  if (const cudaError_t error = check_sampling(texels->format, sampling)) return fail_with(error);
  const TextureDescription description{speedlab_cuda::texture_mark, resource, sampling, *texels};
  void* address = nullptr;
  if (const cudaError_t error = cudaMalloc(&address, sizeof description)) return error;
  *handle = reinterpret_cast<unsigned long long>(address);
  return copy({call, address, &description, sizeof description, cudaMemcpyHostToDevice});
}

template <class Part>
cudaError_t describe_texture(Part* result, Part TextureDescription::* part,
                             unsigned long long handle, const char* call) {
  TextureDescription description;
  const cudaError_t error = copy(
      {call, &description, description_at(handle), sizeof description, cudaMemcpyDeviceToHost});
  return error == cudaSuccess ? answer_with(result, description.*part) : error;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  using namespace speedlab::worker;
  if (view != nullptr) speedlab_cuda::refuse("a texture's resource view");
  if (resource == nullptr || sampling == nullptr) return fail_with(cudaErrorInvalidValue);
  return create_texture(texture, *resource, *sampling, "cudaCreateTextureObject");
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  using namespace speedlab::worker;
  return release(description_at(texture), false, "cudaDestroyTextureObject");
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture) {
  using namespace speedlab::worker;
  return describe_texture(resource, &TextureDescription::resource, texture,
                          "cudaGetTextureObjectResourceDesc");
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling,
                                            cudaTextureObject_t texture) {
  using namespace speedlab::worker;
  return describe_texture(sampling, &TextureDescription::sampling, texture,
                          "cudaGetTextureObjectTextureDesc");
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(std::size_t* width, const cudaChannelFormatDesc*,
                                                 int device) {
  using namespace speedlab::worker;
  return answer_for_device(device, width, emulated_gpu().maxTexture1DLinear);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  using namespace speedlab::worker;
  if (resource == nullptr || resource->resType != cudaResourceTypeArray)
    return fail_with(cudaErrorInvalidValue);
  return create_texture(surface, *resource, {}, "cudaCreateSurfaceObject");
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  using namespace speedlab::worker;
  return release(description_at(surface), false, "cudaDestroySurfaceObject");
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface) {
  using namespace speedlab::worker;
  return describe_texture(resource, &TextureDescription::resource, surface,
                          "cudaGetSurfaceObjectResourceDesc");
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
