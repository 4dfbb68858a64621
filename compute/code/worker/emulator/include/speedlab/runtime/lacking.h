// The other calls of the runtime that the emulator lacks. A program is refused when it reaches one.
#pragma once

#include "../refusal.h"
#include "channels.h"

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

using cudaKernel_t = struct CUkern_st*;
using cudaFunction_t = struct CUfunc_st*;
using cudaLibrary_t = struct CUlib_st*;
using cudaExternalMemory_t = struct CUexternalMemory_st*;
using cudaExternalSemaphore_t = struct CUexternalSemaphore_st*;

#define SPEEDLAB_RARE_CALL(name) SPEEDLAB_REFUSED(cudaError_t, name, #name)
SPEEDLAB_RARE_CALL(cudaMallocMipmappedArray)
SPEEDLAB_RARE_CALL(cudaGetMipmappedArrayLevel)
SPEEDLAB_RARE_CALL(cudaFreeMipmappedArray)
SPEEDLAB_RARE_CALL(cudaMemRangeGetAttribute)
SPEEDLAB_RARE_CALL(cudaMemRangeGetAttributes)
SPEEDLAB_RARE_CALL(cudaStreamCopyAttributes)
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
SPEEDLAB_RARE_CALL(cudaMemPoolExportPointer)
SPEEDLAB_RARE_CALL(cudaMemPoolImportPointer)
SPEEDLAB_RARE_CALL(cudaMemDiscardBatchAsync)
SPEEDLAB_RARE_CALL(cudaMemDiscardAndPrefetchBatchAsync)
SPEEDLAB_RARE_CALL(cudaMemcpyBatchAsync)
SPEEDLAB_RARE_CALL(cudaMemcpy3DBatchAsync)
SPEEDLAB_RARE_CALL(cudaGetKernel)
SPEEDLAB_RARE_CALL(cudaKernelSetAttributeForDevice)
SPEEDLAB_RARE_CALL(cudaLibraryLoadData)
SPEEDLAB_RARE_CALL(cudaLibraryLoadFromFile)
SPEEDLAB_RARE_CALL(cudaLibraryUnload)
SPEEDLAB_RARE_CALL(cudaLibraryGetKernel)
SPEEDLAB_RARE_CALL(cudaLibraryGetKernelCount)
SPEEDLAB_RARE_CALL(cudaLibraryEnumerateKernels)
SPEEDLAB_RARE_CALL(cudaLibraryGetGlobal)
SPEEDLAB_RARE_CALL(cudaLibraryGetManaged)
SPEEDLAB_RARE_CALL(cudaLibraryGetUnifiedFunction)
SPEEDLAB_RARE_CALL(cudaDeviceFlushGPUDirectRDMAWrites)
SPEEDLAB_RARE_CALL(cudaDeviceRegisterAsyncNotification)
SPEEDLAB_RARE_CALL(cudaDeviceUnregisterAsyncNotification)
SPEEDLAB_RARE_CALL(cudaDeviceGetHostAtomicCapabilities)
SPEEDLAB_RARE_CALL(cudaDeviceGetP2PAtomicCapabilities)
SPEEDLAB_RARE_CALL(cudaDeviceGetNvSciSyncAttributes)
SPEEDLAB_RARE_CALL(cudaImportExternalMemory)
SPEEDLAB_RARE_CALL(cudaExternalMemoryGetMappedBuffer)
SPEEDLAB_RARE_CALL(cudaExternalMemoryGetMappedMipmappedArray)
SPEEDLAB_RARE_CALL(cudaDestroyExternalMemory)
SPEEDLAB_RARE_CALL(cudaImportExternalSemaphore)
SPEEDLAB_RARE_CALL(cudaSignalExternalSemaphoresAsync)
SPEEDLAB_RARE_CALL(cudaWaitExternalSemaphoresAsync)
SPEEDLAB_RARE_CALL(cudaDestroyExternalSemaphore)
SPEEDLAB_RARE_CALL(cudaArrayGetPlane)
SPEEDLAB_RARE_CALL(cudaArrayGetMemoryRequirements)
SPEEDLAB_RARE_CALL(cudaArrayGetSparseProperties)
SPEEDLAB_RARE_CALL(cudaMipmappedArrayGetMemoryRequirements)
SPEEDLAB_RARE_CALL(cudaMipmappedArrayGetSparseProperties)
SPEEDLAB_RARE_CALL(cudaGetTextureObjectResourceViewDesc)
SPEEDLAB_RARE_CALL(cudaLogsRegisterCallback)
SPEEDLAB_RARE_CALL(cudaLogsUnregisterCallback)
SPEEDLAB_RARE_CALL(cudaLogsCurrent)
SPEEDLAB_RARE_CALL(cudaLogsDumpToFile)
SPEEDLAB_RARE_CALL(cudaLogsDumpToMemory)
SPEEDLAB_RARE_CALL(cudaGetDriverEntryPointByVersion)
SPEEDLAB_RARE_CALL(cudaGetExportTable)
#undef SPEEDLAB_RARE_CALL

SPEEDLAB_REFUSED(cudaChannelFormatDesc, cudaCreateChannelDescNV12, "cudaCreateChannelDescNV12")
