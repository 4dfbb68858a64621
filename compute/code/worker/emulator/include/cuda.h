// CUDA's driver API, which the emulator lacks. Many programs include it and use only the runtime's,
// so a program is refused only when it reaches one of these calls.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "speedlab/driver_types.h"
#include "speedlab/refusal.h"

#define __cuda_cuda_h__
#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

#define SPEEDLAB_DRIVER_CALL(name) SPEEDLAB_REFUSED(CUresult, name, "CUDA's driver API")
SPEEDLAB_DRIVER_CALL(cuInit)
SPEEDLAB_DRIVER_CALL(cuDriverGetVersion)
SPEEDLAB_DRIVER_CALL(cuGetErrorName)
SPEEDLAB_DRIVER_CALL(cuGetErrorString)
SPEEDLAB_DRIVER_CALL(cuDeviceGet)
SPEEDLAB_DRIVER_CALL(cuDeviceGetCount)
SPEEDLAB_DRIVER_CALL(cuDeviceGetName)
SPEEDLAB_DRIVER_CALL(cuDeviceGetAttribute)
SPEEDLAB_DRIVER_CALL(cuDeviceTotalMem)
SPEEDLAB_DRIVER_CALL(cuDeviceComputeCapability)
SPEEDLAB_DRIVER_CALL(cuDevicePrimaryCtxRetain)
SPEEDLAB_DRIVER_CALL(cuDevicePrimaryCtxRelease)
SPEEDLAB_DRIVER_CALL(cuCtxCreate)
SPEEDLAB_DRIVER_CALL(cuCtxDestroy)
SPEEDLAB_DRIVER_CALL(cuCtxDetach)
SPEEDLAB_DRIVER_CALL(cuCtxGetCurrent)
SPEEDLAB_DRIVER_CALL(cuCtxSetCurrent)
SPEEDLAB_DRIVER_CALL(cuCtxPushCurrent)
SPEEDLAB_DRIVER_CALL(cuCtxPopCurrent)
SPEEDLAB_DRIVER_CALL(cuCtxGetDevice)
SPEEDLAB_DRIVER_CALL(cuCtxSynchronize)
SPEEDLAB_DRIVER_CALL(cuModuleLoad)
SPEEDLAB_DRIVER_CALL(cuModuleLoadData)
SPEEDLAB_DRIVER_CALL(cuModuleLoadDataEx)
SPEEDLAB_DRIVER_CALL(cuModuleGetFunction)
SPEEDLAB_DRIVER_CALL(cuModuleGetGlobal)
SPEEDLAB_DRIVER_CALL(cuModuleUnload)
SPEEDLAB_DRIVER_CALL(cuMemGetInfo)
SPEEDLAB_DRIVER_CALL(cuMemAlloc)
SPEEDLAB_DRIVER_CALL(cuMemAllocHost)
SPEEDLAB_DRIVER_CALL(cuMemAllocManaged)
SPEEDLAB_DRIVER_CALL(cuMemAllocPitch)
SPEEDLAB_DRIVER_CALL(cuMemFree)
SPEEDLAB_DRIVER_CALL(cuMemFreeHost)
SPEEDLAB_DRIVER_CALL(cuMemcpy)
SPEEDLAB_DRIVER_CALL(cuMemcpyHtoD)
SPEEDLAB_DRIVER_CALL(cuMemcpyDtoH)
SPEEDLAB_DRIVER_CALL(cuMemcpyDtoD)
SPEEDLAB_DRIVER_CALL(cuMemcpyHtoDAsync)
SPEEDLAB_DRIVER_CALL(cuMemcpyDtoHAsync)
SPEEDLAB_DRIVER_CALL(cuMemsetD8)
SPEEDLAB_DRIVER_CALL(cuMemsetD32)
SPEEDLAB_DRIVER_CALL(cuLaunchKernel)
SPEEDLAB_DRIVER_CALL(cuStreamCreate)
SPEEDLAB_DRIVER_CALL(cuStreamDestroy)
SPEEDLAB_DRIVER_CALL(cuStreamSynchronize)
SPEEDLAB_DRIVER_CALL(cuEventCreate)
SPEEDLAB_DRIVER_CALL(cuEventDestroy)
SPEEDLAB_DRIVER_CALL(cuEventRecord)
SPEEDLAB_DRIVER_CALL(cuEventSynchronize)
SPEEDLAB_DRIVER_CALL(cuEventElapsedTime)
SPEEDLAB_DRIVER_CALL(cuProfilerStart)
SPEEDLAB_DRIVER_CALL(cuProfilerStop)
#undef SPEEDLAB_DRIVER_CALL
