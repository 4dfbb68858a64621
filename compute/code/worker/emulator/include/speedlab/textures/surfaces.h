// A kernel's reads and writes of surface objects. Each `x` is in bytes.
#pragma once

#include "textures.h"

namespace speedlab_cuda {

template <class T>
__device__ T* in_surface(cudaSurfaceObject_t surface, int x, int y, int z,
                         cudaSurfaceBoundaryMode mode) {
  if (!is_texture(surface)) return nullptr;
  return static_cast<T*>(speedlab_find_in_surface(surface, x, y, z, sizeof(T), mode));
}

template <class T>
__device__ T read_surface(cudaSurfaceObject_t surface, int x, int y, int z,
                          cudaSurfaceBoundaryMode mode) {
  const T* texel = in_surface<T>(surface, x, y, z, mode);
  return texel == nullptr ? T{} : *texel;
}

template <class T>
__device__ void write_surface(const T& value, cudaSurfaceObject_t surface, int x, int y, int z,
                              cudaSurfaceBoundaryMode mode) {
  if (T* texel = in_surface<T>(surface, x, y, z, mode)) *texel = value;
}

}  // namespace speedlab_cuda

template <class T>
__device__ T surf1Dread(cudaSurfaceObject_t surface, int x,
                        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return speedlab_cuda::read_surface<T>(surface, x, 0, 0, mode);
}
template <class T>
__device__ void surf1Dread(T* result, cudaSurfaceObject_t surface, int x,
                           cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *result = speedlab_cuda::read_surface<T>(surface, x, 0, 0, mode);
}
template <class T>
__device__ void surf1Dwrite(T value, cudaSurfaceObject_t surface, int x,
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  speedlab_cuda::write_surface(value, surface, x, 0, 0, mode);
}

template <class T>
__device__ T surf2Dread(cudaSurfaceObject_t surface, int x, int y,
                        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return speedlab_cuda::read_surface<T>(surface, x, y, 0, mode);
}
template <class T>
__device__ void surf2Dread(T* result, cudaSurfaceObject_t surface, int x, int y,
                           cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *result = speedlab_cuda::read_surface<T>(surface, x, y, 0, mode);
}
template <class T>
__device__ void surf2Dwrite(T value, cudaSurfaceObject_t surface, int x, int y,
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  speedlab_cuda::write_surface(value, surface, x, y, 0, mode);
}

template <class T>
__device__ T surf3Dread(cudaSurfaceObject_t surface, int x, int y, int z,
                        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return speedlab_cuda::read_surface<T>(surface, x, y, z, mode);
}
template <class T>
__device__ void surf3Dread(T* result, cudaSurfaceObject_t surface, int x, int y, int z,
                           cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *result = speedlab_cuda::read_surface<T>(surface, x, y, z, mode);
}
template <class T>
__device__ void surf3Dwrite(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  speedlab_cuda::write_surface(value, surface, x, y, z, mode);
}

template <class T>
__device__ T surf1DLayeredread(cudaSurfaceObject_t surface, int x, int layer,
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return speedlab_cuda::read_surface<T>(surface, x, 0, layer, mode);
}
template <class T>
__device__ void surf1DLayeredread(T* result, cudaSurfaceObject_t surface, int x, int layer,
                                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *result = speedlab_cuda::read_surface<T>(surface, x, 0, layer, mode);
}
template <class T>
__device__ void surf1DLayeredwrite(T value, cudaSurfaceObject_t surface, int x, int layer,
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  speedlab_cuda::write_surface(value, surface, x, 0, layer, mode);
}

template <class T>
__device__ T surf2DLayeredread(cudaSurfaceObject_t surface, int x, int y, int layer,
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return speedlab_cuda::read_surface<T>(surface, x, y, layer, mode);
}
template <class T>
__device__ void surf2DLayeredread(T* result, cudaSurfaceObject_t surface, int x, int y, int layer,
                                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *result = speedlab_cuda::read_surface<T>(surface, x, y, layer, mode);
}
template <class T>
__device__ void surf2DLayeredwrite(T value, cudaSurfaceObject_t surface, int x, int y, int layer,
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  speedlab_cuda::write_surface(value, surface, x, y, layer, mode);
}

template <class T = void, class... Arguments>
__device__ T surfCubemapread(Arguments...) {
  speedlab_refuse_in_kernel("cubemap surfaces");
}
template <class T = void, class... Arguments>
__device__ T surfCubemapLayeredread(Arguments...) {
  speedlab_refuse_in_kernel("cubemap surfaces");
}
SPEEDLAB_REFUSED_IN_KERNEL(void, surfCubemapwrite, "cubemap surfaces")
SPEEDLAB_REFUSED_IN_KERNEL(void, surfCubemapLayeredwrite, "cubemap surfaces")
