// The other calls of the runtime that the emulator lacks. A program is refused when it reaches one.
#pragma once

#include "../refusal.h"
#include "errors.h"

struct cudaIpcMemHandle_t {
  char reserved[64];
};

struct cudaIpcEventHandle_t {
  char reserved[64];
};

#define cudaIpcMemLazyEnablePeerAccess 0x01

#define SPEEDLAB_IPC_CALL(name) \
  SPEEDLAB_REFUSED(cudaError_t, name, "memory or events shared between processes")
SPEEDLAB_IPC_CALL(cudaIpcGetEventHandle)
SPEEDLAB_IPC_CALL(cudaIpcOpenEventHandle)
SPEEDLAB_IPC_CALL(cudaIpcGetMemHandle)
SPEEDLAB_IPC_CALL(cudaIpcOpenMemHandle)
SPEEDLAB_IPC_CALL(cudaIpcCloseMemHandle)
#undef SPEEDLAB_IPC_CALL

using cudaGraphicsResource_t = struct cudaGraphicsResource*;

enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone = 0,
  cudaGraphicsRegisterFlagsReadOnly = 1,
  cudaGraphicsRegisterFlagsWriteDiscard = 2,
  cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
  cudaGraphicsRegisterFlagsTextureGather = 8
};

enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone = 0,
  cudaGraphicsMapFlagsReadOnly = 1,
  cudaGraphicsMapFlagsWriteDiscard = 2
};

#define SPEEDLAB_GRAPHICS_CALL(name) SPEEDLAB_REFUSED(cudaError_t, name, "OpenGL")
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsUnregisterResource)
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsResourceSetMapFlags)
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsMapResources)
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsUnmapResources)
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsResourceGetMappedPointer)
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsSubResourceGetMappedArray)
SPEEDLAB_GRAPHICS_CALL(cudaGraphicsResourceGetMappedMipmappedArray)
#undef SPEEDLAB_GRAPHICS_CALL

enum cudaMemRangeAttribute {
  cudaMemRangeAttributeReadMostly = 1,
  cudaMemRangeAttributePreferredLocation = 2,
  cudaMemRangeAttributeAccessedBy = 3,
  cudaMemRangeAttributeLastPrefetchLocation = 4,
  cudaMemRangeAttributePreferredLocationType = 5,
  cudaMemRangeAttributePreferredLocationId = 6,
  cudaMemRangeAttributeLastPrefetchLocationType = 7,
  cudaMemRangeAttributeLastPrefetchLocationId = 8
};

#define SPEEDLAB_RARE_CALL(name) SPEEDLAB_REFUSED(cudaError_t, name, #name)
SPEEDLAB_RARE_CALL(cudaMallocMipmappedArray)
SPEEDLAB_RARE_CALL(cudaGetMipmappedArrayLevel)
SPEEDLAB_RARE_CALL(cudaFreeMipmappedArray)
SPEEDLAB_RARE_CALL(cudaMemRangeGetAttribute)
SPEEDLAB_RARE_CALL(cudaMemRangeGetAttributes)
SPEEDLAB_RARE_CALL(cudaStreamCopyAttributes)
SPEEDLAB_RARE_CALL(cudaStreamGetFlags)
SPEEDLAB_RARE_CALL(cudaFuncGetName)
SPEEDLAB_RARE_CALL(cudaFuncGetParamInfo)
SPEEDLAB_RARE_CALL(cudaGetFuncBySymbol)
SPEEDLAB_RARE_CALL(cudaGetDriverEntryPoint)
SPEEDLAB_RARE_CALL(cudaOccupancyMaxPotentialClusterSize)
SPEEDLAB_RARE_CALL(cudaOccupancyMaxActiveClusters)
SPEEDLAB_RARE_CALL(cudaMemPoolGetAccess)
SPEEDLAB_RARE_CALL(cudaMemGetDefaultMemPool)
SPEEDLAB_RARE_CALL(cudaMemGetMemPool)
SPEEDLAB_RARE_CALL(cudaMemSetMemPool)
SPEEDLAB_RARE_CALL(cudaMemPrefetchBatchAsync)
SPEEDLAB_RARE_CALL(cudaMemPoolExportToShareableHandle)
SPEEDLAB_RARE_CALL(cudaMemPoolImportFromShareableHandle)
#undef SPEEDLAB_RARE_CALL
