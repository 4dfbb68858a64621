// The GPU's properties, asked for one at a time.
#pragma once

#include <utility>

#include "compute/code/worker/emulator/api/properties.hpp"

namespace speedlab::worker {

/// An attribute that is not listed is a feature that the emulated GPU lacks, so it is 0.
inline int value_of_attribute(cudaDeviceAttr wanted) {
  static const cudaDeviceProp gpu = emulated_gpu();
  static const std::pair<cudaDeviceAttr, int> values[]{
      {cudaDevAttrMaxThreadsPerBlock, gpu.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, gpu.maxThreadsDim[0]},
      {cudaDevAttrMaxBlockDimY, gpu.maxThreadsDim[1]},
      {cudaDevAttrMaxBlockDimZ, gpu.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimX, gpu.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, gpu.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, gpu.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, static_cast<int>(gpu.sharedMemPerBlock)},
      {cudaDevAttrTotalConstantMemory, static_cast<int>(gpu.totalConstMem)},
      {cudaDevAttrWarpSize, gpu.warpSize},
      {cudaDevAttrMaxPitch, static_cast<int>(gpu.memPitch)},
      {cudaDevAttrMaxRegistersPerBlock, gpu.regsPerBlock},
      {cudaDevAttrClockRate, gpu.clockRate},
      {cudaDevAttrTextureAlignment, static_cast<int>(gpu.textureAlignment)},
      {cudaDevAttrGpuOverlap, gpu.deviceOverlap},
      {cudaDevAttrMultiProcessorCount, gpu.multiProcessorCount},
      {cudaDevAttrCanMapHostMemory, gpu.canMapHostMemory},
      {cudaDevAttrMaxTexture1DWidth, gpu.maxTexture1D},
      {cudaDevAttrMaxTexture2DWidth, gpu.maxTexture2D[0]},
      {cudaDevAttrMaxTexture2DHeight, gpu.maxTexture2D[1]},
      {cudaDevAttrMaxTexture3DWidth, gpu.maxTexture3D[0]},
      {cudaDevAttrMaxTexture3DHeight, gpu.maxTexture3D[1]},
      {cudaDevAttrMaxTexture3DDepth, gpu.maxTexture3D[2]},
      {cudaDevAttrMaxTexture2DLayeredWidth, gpu.maxTexture2DLayered[0]},
      {cudaDevAttrMaxTexture2DLayeredHeight, gpu.maxTexture2DLayered[1]},
      {cudaDevAttrMaxTexture2DLayeredLayers, gpu.maxTexture2DLayered[2]},
      {cudaDevAttrSurfaceAlignment, static_cast<int>(gpu.surfaceAlignment)},
      {cudaDevAttrConcurrentKernels, gpu.concurrentKernels},
      {cudaDevAttrMemoryClockRate, gpu.memoryClockRate},
      {cudaDevAttrGlobalMemoryBusWidth, gpu.memoryBusWidth},
      {cudaDevAttrL2CacheSize, gpu.l2CacheSize},
      {cudaDevAttrMaxThreadsPerMultiProcessor, gpu.maxThreadsPerMultiProcessor},
      {cudaDevAttrAsyncEngineCount, gpu.asyncEngineCount},
      {cudaDevAttrUnifiedAddressing, gpu.unifiedAddressing},
      {cudaDevAttrMaxTexture1DLayeredWidth, gpu.maxTexture1DLayered[0]},
      {cudaDevAttrMaxTexture1DLayeredLayers, gpu.maxTexture1DLayered[1]},
      {cudaDevAttrMaxTexture2DGatherWidth, gpu.maxTexture2DGather[0]},
      {cudaDevAttrMaxTexture2DGatherHeight, gpu.maxTexture2DGather[1]},
      {cudaDevAttrMaxTexture3DWidthAlt, gpu.maxTexture3DAlt[0]},
      {cudaDevAttrMaxTexture3DHeightAlt, gpu.maxTexture3DAlt[1]},
      {cudaDevAttrMaxTexture3DDepthAlt, gpu.maxTexture3DAlt[2]},
      {cudaDevAttrTexturePitchAlignment, static_cast<int>(gpu.texturePitchAlignment)},
      {cudaDevAttrMaxTextureCubemapWidth, gpu.maxTextureCubemap},
      {cudaDevAttrMaxTextureCubemapLayeredWidth, gpu.maxTextureCubemapLayered[0]},
      {cudaDevAttrMaxTextureCubemapLayeredLayers, gpu.maxTextureCubemapLayered[1]},
      {cudaDevAttrMaxSurface1DWidth, gpu.maxSurface1D},
      {cudaDevAttrMaxSurface2DWidth, gpu.maxSurface2D[0]},
      {cudaDevAttrMaxSurface2DHeight, gpu.maxSurface2D[1]},
      {cudaDevAttrMaxSurface3DWidth, gpu.maxSurface3D[0]},
      {cudaDevAttrMaxSurface3DHeight, gpu.maxSurface3D[1]},
      {cudaDevAttrMaxSurface3DDepth, gpu.maxSurface3D[2]},
      {cudaDevAttrMaxSurface1DLayeredWidth, gpu.maxSurface1DLayered[0]},
      {cudaDevAttrMaxSurface1DLayeredLayers, gpu.maxSurface1DLayered[1]},
      {cudaDevAttrMaxSurface2DLayeredWidth, gpu.maxSurface2DLayered[0]},
      {cudaDevAttrMaxSurface2DLayeredHeight, gpu.maxSurface2DLayered[1]},
      {cudaDevAttrMaxSurface2DLayeredLayers, gpu.maxSurface2DLayered[2]},
      {cudaDevAttrMaxSurfaceCubemapWidth, gpu.maxSurfaceCubemap},
      {cudaDevAttrMaxSurfaceCubemapLayeredWidth, gpu.maxSurfaceCubemapLayered[0]},
      {cudaDevAttrMaxSurfaceCubemapLayeredLayers, gpu.maxSurfaceCubemapLayered[1]},
      {cudaDevAttrMaxTexture1DLinearWidth, gpu.maxTexture1DLinear},
      {cudaDevAttrMaxTexture2DLinearWidth, gpu.maxTexture2DLinear[0]},
      {cudaDevAttrMaxTexture2DLinearHeight, gpu.maxTexture2DLinear[1]},
      {cudaDevAttrMaxTexture2DLinearPitch, gpu.maxTexture2DLinear[2]},
      {cudaDevAttrMaxTexture2DMipmappedWidth, gpu.maxTexture2DMipmap[0]},
      {cudaDevAttrMaxTexture2DMipmappedHeight, gpu.maxTexture2DMipmap[1]},
      {cudaDevAttrComputeCapabilityMajor, gpu.major},
      {cudaDevAttrComputeCapabilityMinor, gpu.minor},
      {cudaDevAttrMaxTexture1DMipmappedWidth, gpu.maxTexture1DMipmap},
      {cudaDevAttrStreamPrioritiesSupported, gpu.streamPrioritiesSupported},
      {cudaDevAttrGlobalL1CacheSupported, gpu.globalL1CacheSupported},
      {cudaDevAttrLocalL1CacheSupported, gpu.localL1CacheSupported},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor,
       static_cast<int>(gpu.sharedMemPerMultiprocessor)},
      {cudaDevAttrMaxRegistersPerMultiprocessor, gpu.regsPerMultiprocessor},
      {cudaDevAttrManagedMemory, gpu.managedMemory},
      {cudaDevAttrSingleToDoublePrecisionPerfRatio, gpu.singleToDoublePrecisionPerfRatio},
      {cudaDevAttrConcurrentManagedAccess, gpu.concurrentManagedAccess},
      {cudaDevAttrComputePreemptionSupported, gpu.computePreemptionSupported},
      {cudaDevAttrCanUseHostPointerForRegisteredMem, gpu.canUseHostPointerForRegisteredMem},
      {cudaDevAttrCooperativeLaunch, gpu.cooperativeLaunch},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, static_cast<int>(gpu.sharedMemPerBlockOptin)},
      {cudaDevAttrHostRegisterSupported, gpu.hostRegisterSupported},
      {cudaDevAttrMaxBlocksPerMultiprocessor, gpu.maxBlocksPerMultiProcessor},
      {cudaDevAttrMaxPersistingL2CacheSize, gpu.persistingL2CacheMaxSize},
      {cudaDevAttrMaxAccessPolicyWindowSize, gpu.accessPolicyMaxWindowSize},
      {cudaDevAttrReservedSharedMemoryPerBlock, static_cast<int>(gpu.reservedSharedMemPerBlock)},
      {cudaDevAttrHostRegisterReadOnlySupported, gpu.hostRegisterReadOnlySupported},
      {cudaDevAttrMemoryPoolsSupported, gpu.memoryPoolsSupported},
  };
  for (const auto& [attribute, value] : values) {
    if (attribute == wanted) return value;
  }
  return 0;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (attribute < cudaDevAttrMaxThreadsPerBlock || attribute >= cudaDevAttrMax)
    return speedlab::worker::fail_with(cudaErrorInvalidValue);
  return speedlab::worker::answer_for_device(device, value,
                                             speedlab::worker::value_of_attribute(attribute));
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
