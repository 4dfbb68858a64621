// Choosing the GPU, and its settings.
#pragma once

#include "errors.h"
#include "properties.h"

#define cudaPeerAccessDefault 0x00
#define cudaDeviceScheduleAuto 0x00
#define cudaDeviceScheduleSpin 0x01
#define cudaDeviceScheduleYield 0x02
#define cudaDeviceScheduleBlockingSync 0x04
#define cudaDeviceBlockingSync 0x04
#define cudaDeviceScheduleMask 0x07
#define cudaDeviceMapHost 0x08
#define cudaDeviceLmemResizeToMax 0x10
#define cudaDeviceSyncMemops 0x80
#define cudaDeviceMask 0xff
#define cudaCpuDeviceId ((int)-1)
#define cudaInvalidDeviceId ((int)-2)
#define cudaInitDeviceFlagsAreValid 0x01

enum cudaLimit {
  cudaLimitStackSize = 0x00,
  cudaLimitPrintfFifoSize = 0x01,
  cudaLimitMallocHeapSize = 0x02,
  cudaLimitDevRuntimeSyncDepth = 0x03,
  cudaLimitDevRuntimePendingLaunchCount = 0x04,
  cudaLimitMaxL2FetchGranularity = 0x05,
  cudaLimitPersistingL2CacheSize = 0x06
};

enum cudaFuncCache {
  cudaFuncCachePreferNone = 0,
  cudaFuncCachePreferShared = 1,
  cudaFuncCachePreferL1 = 2,
  cudaFuncCachePreferEqual = 3
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault = 0,
  cudaSharedMemBankSizeFourByte = 1,
  cudaSharedMemBankSizeEightByte = 2
};

enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported = 2,
  cudaDevP2PAttrNativeAtomicSupported = 3,
  cudaDevP2PAttrCudaArrayAccessSupported = 4,
  cudaDevP2PAttrOnlyPartialNativeAtomicSupported = 5
};

extern "C" {
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaGetDeviceCount(int* count));
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaGetDevice(int* device));
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted);
cudaError_t cudaSetValidDevices(int* devices, int count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute,
                                                            int device));
cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device);
cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text);
cudaError_t cudaDriverGetVersion(int* version);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaRuntimeGetVersion(int* version));

cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceFlags(unsigned* flags);
cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit limit));
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache cache);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* cache));
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks));
cudaError_t cudaCtxResetPersistingL2Cache();
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaDeviceSynchronize());
cudaError_t cudaDeviceReset();
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device,
                                      int peer);

// CUDA 13 dropped these older names.
// CUDA 13 has dropped these two, so old code is often built with macros in their place.
#ifndef cudaThreadSynchronize
cudaError_t cudaThreadSynchronize();
#endif
#ifndef cudaThreadExit
cudaError_t cudaThreadExit();
#endif
cudaError_t cudaThreadSetLimit(cudaLimit limit, std::size_t value);
cudaError_t cudaThreadGetLimit(std::size_t* value, cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache cache);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* cache);
}
