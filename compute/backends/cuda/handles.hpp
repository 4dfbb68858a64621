// Owners for CUDA's handles. A release that fails has nobody left to tell, so its error is dropped.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <type_traits>

namespace speedlab {

template <class Handle, cudaError_t (*Destroy)(Handle)>
struct CudaRelease {
  void operator()(Handle handle) const { Destroy(handle); }
};

template <class Handle, cudaError_t (*Destroy)(Handle)>
using CudaHandle = std::unique_ptr<std::remove_pointer_t<Handle>, CudaRelease<Handle, Destroy>>;

using DeviceMemory = CudaHandle<void*, cudaFree>;
using PinnedMemory = CudaHandle<void*, cudaHostUnregister>;
using OwnedStream = CudaHandle<cudaStream_t, cudaStreamDestroy>;
using OwnedEvent = CudaHandle<cudaEvent_t, cudaEventDestroy>;

}  // namespace speedlab
