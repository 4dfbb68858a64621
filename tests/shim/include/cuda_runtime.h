// A stand-in for the part of CUDA that Speedlab's host code and simple kernels use, so that they
// are tested without a GPU. Everything runs at once, on the CPU. It is never timed.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <type_traits>

// NOLINTBEGIN: the names are CUDA's.
#define CUDART_VERSION 12040
#define __global__
#define __device__
#define __constant__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ static  // Blocks run one after another, so they can all use the same memory.

enum cudaError_t {
  cudaSuccess = 0,
  cudaErrorInvalidValue = 1,
  cudaErrorMemoryAllocation = 2,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorStubLibrary = 34,
  cudaErrorInsufficientDriver = 35,
  cudaErrorDevicesUnavailable = 46,
  cudaErrorInvalidDeviceFunction = 98,
  cudaErrorNoDevice = 100,
  cudaErrorNoKernelImageForDevice = 209,
  cudaErrorUnsupportedPtxVersion = 222,
  cudaErrorIllegalAddress = 700,
  cudaErrorUnknown = 999,
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };
enum cudaStreamCaptureMode { cudaStreamCaptureModeRelaxed };
inline constexpr unsigned cudaHostRegisterDefault = 0;
inline constexpr unsigned cudaStreamNonBlocking = 1;

using cudaStream_t = struct ShimStream*;
using cudaEvent_t = struct ShimEvent*;
using cudaGraph_t = struct ShimGraph*;
using cudaGraphNode_t = cudaGraph_t;
inline constexpr cudaStream_t cudaStreamPerThread = nullptr;

struct dim3 {
  constexpr dim3(unsigned columns = 1, unsigned rows = 1, unsigned layers = 1)
      : x(columns), y(rows), z(layers) {}
  unsigned x, y, z;
};

struct cudaDeviceProp {
  char name[256];
  int major, minor, multiProcessorCount, l2CacheSize;
  std::size_t totalGlobalMem;
  int maxThreadsPerMultiProcessor;
  int integrated;
};

struct cudaFuncAttributes {
  int maxThreadsPerBlock;
  int ptxVersion;
};

struct cudaKernelNodeParams {
  void* func;
  dim3 blockDim;
  unsigned sharedMemBytes;
};

const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError();
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* device, int index);
cudaError_t cudaSetDevice(int index);
cudaError_t cudaDeviceSynchronize();

cudaError_t cudaMalloc(void** memory, std::size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total);
cudaError_t cudaMemset(void* memory, int byte, std::size_t bytes);
cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t rows,
                              cudaMemcpyKind kind, cudaStream_t stream);
cudaError_t cudaFreeHost(void* memory);
cudaError_t cudaHostRegister(void* memory, std::size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void* memory);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags);
cudaError_t cudaEventCreate(cudaEvent_t* event);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t from, cudaEvent_t to);

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, std::size_t* count);
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* kernel);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, std::size_t shared_bytes);

inline constinit dim3 threadIdx, blockIdx, blockDim, gridDim;

void __syncthreads();

template <class T>
T atomicAdd(T* sum, std::type_identity_t<T> amount) {
  return std::atomic_ref(*sum).fetch_add(amount);
}

using std::max;
using std::min;

/// For kernels in which the whole block takes part.
template <class T>
T __shfl_down_sync(unsigned, T own, unsigned distance) {
  static T offered[1024];
  offered[threadIdx.x] = own;
  __syncthreads();
  if (threadIdx.x % 32 + distance < 32) own = offered[threadIdx.x + distance];
  __syncthreads();
  return own;
}
// NOLINTEND

namespace speedlab::shim {

void run_grid(dim3 grid, dim3 block, const std::function<void()>& thread);

/// `kernel<<<grid, block>>>(…)` is rewritten as `launch(kernel, grid, block)(…)`.
template <class... Parameters>
auto launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, std::size_t /*shared_bytes*/ = 0,
            cudaStream_t /*stream*/ = nullptr) {
  return [=](Parameters... arguments) { run_grid(grid, block, [&] { kernel(arguments...); }); };
}

}  // namespace speedlab::shim
