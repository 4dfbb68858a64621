// A kernel's reads of texture objects.
#pragma once

#include "fetches.h"

namespace speedlab_cuda {

__device__ inline bool is_texture(unsigned long long handle) {
  return *reinterpret_cast<const unsigned long long*>(handle) == texture_mark;
}

template <class T>
__device__ T from_channels(const unsigned* bits) {
  using Channel = typename ChannelOf<T>::Type;
  Channel channels[4];
  for (int i = 0; i < 4; ++i) {
    channels[i] = channel_kind<Channel>() == cudaChannelFormatKindFloat
                      ? static_cast<Channel>(__builtin_bit_cast(float, bits[i]))
                      : static_cast<Channel>(bits[i]);
  }
  T texel;
  __builtin_memcpy(&texel, channels, sizeof texel);
  return texel;
}

template <class T>
__device__ T fetch(cudaTextureObject_t texture, Lookup lookup, int dimensions, float x, float y,
                   float z, int index) {
  Fetch fetch{lookup, dimensions, {x, y, z}, index};
  if (is_texture(texture)) {
    speedlab_find_texels(texture, &fetch);
    for (int i = 0; i < fetch.count; ++i) {
      if (fetch.addresses[i] != nullptr)
        __builtin_memcpy(fetch.texels[i], fetch.addresses[i], fetch.texel_bytes);
    }
    speedlab_blend_texels(texture, &fetch);
  }
  return from_channels<T>(fetch.channels);
}

}  // namespace speedlab_cuda

template <class T>
__device__ T tex1Dfetch(cudaTextureObject_t texture, int index) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::index, 1, 0, 0, 0, index);
}
template <class T>
__device__ void tex1Dfetch(T* result, cudaTextureObject_t texture, int index) {
  *result = tex1Dfetch<T>(texture, index);
}

/// A GPU samples a line as a plane of one row, at its edge. So a filter blends in the border, if
/// the second address mode asks for one.
template <class T>
__device__ T tex1D(cudaTextureObject_t texture, float x) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::sample, 2, x, 0, 0, 0);
}
template <class T>
__device__ void tex1D(T* result, cudaTextureObject_t texture, float x) {
  *result = tex1D<T>(texture, x);
}

template <class T>
__device__ T tex2D(cudaTextureObject_t texture, float x, float y) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::sample, 2, x, y, 0, 0);
}
template <class T>
__device__ void tex2D(T* result, cudaTextureObject_t texture, float x, float y) {
  *result = tex2D<T>(texture, x, y);
}

template <class T>
__device__ T tex3D(cudaTextureObject_t texture, float x, float y, float z) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::sample, 3, x, y, z, 0);
}
template <class T>
__device__ void tex3D(T* result, cudaTextureObject_t texture, float x, float y, float z) {
  *result = tex3D<T>(texture, x, y, z);
}

template <class T>
__device__ T tex1DLayered(cudaTextureObject_t texture, float x, int layer) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::sample, 1, x, 0, 0, layer);
}
template <class T>
__device__ void tex1DLayered(T* result, cudaTextureObject_t texture, float x, int layer) {
  *result = tex1DLayered<T>(texture, x, layer);
}

template <class T>
__device__ T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::sample, 2, x, y, 0, layer);
}
template <class T>
__device__ void tex2DLayered(T* result, cudaTextureObject_t texture, float x, float y, int layer) {
  *result = tex2DLayered<T>(texture, x, y, layer);
}

template <class T>
__device__ T tex2Dgather(cudaTextureObject_t texture, float x, float y, int channel = 0) {
  return speedlab_cuda::fetch<T>(texture, speedlab_cuda::Lookup::gather, 2, x, y, 0, channel);
}
template <class T>
__device__ void tex2Dgather(T* result, cudaTextureObject_t texture, float x, float y,
                            int channel = 0) {
  *result = tex2Dgather<T>(texture, x, y, channel);
}

#define SPEEDLAB_REFUSED_FETCH(name, what)               \
  template <class T, class... Arguments>                 \
  __device__ T name(cudaTextureObject_t, Arguments...) { \
    speedlab_refuse_in_kernel(what);                     \
  }
SPEEDLAB_REFUSED_FETCH(tex1DLod, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex2DLod, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex3DLod, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex1DGrad, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex2DGrad, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex3DGrad, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex1DLayeredLod, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex2DLayeredLod, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(texCubemap, "cubemap textures")
SPEEDLAB_REFUSED_FETCH(texCubemapLod, "cubemap textures")
SPEEDLAB_REFUSED_FETCH(texCubemapLayered, "cubemap textures")
SPEEDLAB_REFUSED_FETCH(texCubemapGrad, "cubemap textures")
SPEEDLAB_REFUSED_FETCH(texCubemapLayeredLod, "cubemap textures")
SPEEDLAB_REFUSED_FETCH(texCubemapLayeredGrad, "cubemap textures")
SPEEDLAB_REFUSED_FETCH(tex1DLayeredGrad, "mipmapped textures")
SPEEDLAB_REFUSED_FETCH(tex2DLayeredGrad, "mipmapped textures")
#undef SPEEDLAB_REFUSED_FETCH
