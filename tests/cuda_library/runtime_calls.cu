// The runtime's calls on devices, memory, streams and kernels give what they give on a GPU.
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#define OK(call) assert((call) == cudaSuccess)
#define FAILS(call, error) assert((call) == (error) && cudaGetLastError() == (error))

__constant__ int factors[4];
__device__ int products[4];

__global__ void multiply(int by) { products[threadIdx.x] = factors[threadIdx.x] * by; }

__global__ void increment(int* values) { ++values[threadIdx.x]; }

__global__ void __launch_bounds__(128) use_shared(int* result, int last) {
  extern __shared__ int cells[];
  cells[last] = 7;
  *result = cells[last];
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  OK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

void test_device() {
  cudaDeviceProp gpu;
  OK(cudaGetDeviceProperties(&gpu, 0));
  assert(gpu.warpSize == 32 && gpu.maxThreadsDim[2] == 64 && gpu.sharedMemPerBlock == 49152);
  assert(attribute(cudaDevAttrMultiProcessorCount) == gpu.multiProcessorCount);
  assert(attribute(cudaDevAttrMaxGridDimY) == 65535 &&
         attribute(cudaDevAttrCooperativeLaunch) == 1);
  assert(attribute(cudaDevAttrMaxTexture2DLayeredLayers) == gpu.maxTexture2DLayered[2]);
  assert(attribute(cudaDevAttrClockRate) > 0 && attribute(cudaDevAttrMemoryClockRate) > 0 &&
         gpu.memoryBusWidth > 0);
  std::size_t free_bytes = 0;
  std::size_t bytes = 0;
  OK(cudaMemGetInfo(&free_bytes, &bytes));
  assert(bytes == gpu.totalGlobalMem && free_bytes <= bytes);
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  OK(cudaDeviceGetLimit(&bytes, cudaLimitMallocHeapSize));
  assert(bytes == 32 << 20);
  FAILS(cudaSetDevice(-1), cudaErrorInvalidDevice);
  assert(std::strcmp(cudaGetErrorName(cudaErrorNotReady), "cudaErrorNotReady") == 0);
  assert(std::strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory") == 0);
}

void test_symbols() {
  const int given[]{1, 2, 3, 4};
  OK(cudaMemcpyToSymbol(factors, given, sizeof given));
  OK(cudaMemcpyToSymbolAsync(factors, given, sizeof(int), 3 * sizeof(int)));
  cudaLaunchConfig_t launch{dim3(1), dim3(4)};
  OK(cudaLaunchKernelEx(&launch, multiply, 10.0));
  int found[2];
  OK(cudaMemcpyFromSymbol(found, products, sizeof found, 2 * sizeof(int)));
  assert(found[0] == 30 && found[1] == 10);
  void* address = nullptr;
  std::size_t bytes = 0;
  OK(cudaGetSymbolAddress(&address, products));
  OK(cudaGetSymbolSize(&bytes, products));
  OK(cudaMemcpy(found, address, sizeof found, cudaMemcpyDefault));
  assert(bytes == 16 && found[1] == 20);
}

void test_pitches() {
  const cudaExtent whole = make_cudaExtent(5, 4, 3);
  cudaPitchedPtr box;
  OK(cudaMalloc3D(&box, whole));
  OK(cudaMemset3D(box, 1, whole));
  OK(cudaMemset2D(box.ptr, box.pitch, 2, 2, 2));
  char corner[2][2][2]{{{3, 4}, {5, 6}}, {{7, 8}, {9, 10}}};
  cudaMemcpy3DParms in{};
  in.srcPtr = make_cudaPitchedPtr(corner, 2, 2, 2);
  in.dstPtr = box;
  in.dstPos = make_cudaPos(3, 2, 1);
  in.extent = make_cudaExtent(2, 2, 2);
  in.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&in));
  char all[3][4][5];
  OK(cudaMemcpy2D(all, 5, box.ptr, box.pitch, 5, 12, cudaMemcpyDeviceToHost));
  assert(all[0][1][1] == 2 && all[0][1][2] == 1 && all[1][2][3] == 3 && all[2][3][4] == 10);
  FAILS(cudaMemcpy2D(all, 4, box.ptr, box.pitch, 5, 2, cudaMemcpyDeviceToHost),
        cudaErrorInvalidPitchValue);
  OK(cudaFree(box.ptr));
}

cudaMemoryType type_of(const void* pointer) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

void test_host_memory() {
  int* pinned = nullptr;
  int* managed = nullptr;
  std::vector<int> registered(1024, 5);
  OK(cudaHostAlloc(&pinned, sizeof(int), cudaHostAllocMapped));
  OK(cudaMallocManaged(&managed, sizeof(int)));
  assert(type_of(registered.data()) == cudaMemoryTypeUnregistered);
  OK(cudaHostRegister(registered.data(), 4096, cudaHostRegisterMapped));
  assert(type_of(pinned) == cudaMemoryTypeHost && type_of(managed) == cudaMemoryTypeManaged);
  *pinned = *managed = 5;
  const cudaMemLocation gpu{cudaMemLocationTypeDevice, 0};
  OK(cudaMemAdvise(managed, sizeof(int), cudaMemAdviseSetPreferredLocation, gpu));
  OK(cudaMemPrefetchAsync(managed, sizeof(int), gpu, 0));
  increment<<<1, 1>>>(managed);
  for (int* memory : {pinned, registered.data()}) {
    int* mapped = nullptr;
    OK(cudaHostGetDevicePointer(&mapped, memory, 0));
    increment<<<1, 1>>>(mapped);
  }
  OK(cudaDeviceSynchronize());
  assert(*pinned == 6 && *managed == 6 && registered[0] == 6);
  OK(cudaHostUnregister(registered.data()));
  OK(cudaFreeHost(pinned));
  OK(cudaFree(managed));
}

void CUDART_CB triple(cudaStream_t, cudaError_t status, void* value) {
  if (status == cudaSuccess) *static_cast<int*>(value) *= 3;
}

void test_streams_and_pools() {
  int greatest = 0;
  int priority = 0;
  cudaStream_t stream;
  OK(cudaDeviceGetStreamPriorityRange(nullptr, &greatest));
  OK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100));
  OK(cudaStreamGetPriority(stream, &priority));
  assert(priority == greatest && greatest < 0);
  unsigned flags = 0;
  OK(cudaStreamGetFlags(stream, &flags));
  assert(flags == cudaStreamNonBlocking);
  OK(cudaStreamGetFlags(nullptr, &flags));
  assert(flags == cudaStreamDefault);

  cudaMemPool_t pool;
  std::uint64_t threshold = std::uint64_t{1} << 40;
  std::uint64_t kept = 0;
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
  assert(kept == threshold);

  int* value = nullptr;
  int* pinned = nullptr;
  OK(cudaMallocHost(&pinned, sizeof(int)));
  OK(cudaMallocAsync(&value, sizeof(int), pool, stream));
  assert(type_of(value) == cudaMemoryTypeDevice);
  OK(cudaMemsetAsync(value, 0, sizeof(int), stream));
  increment<<<1, 1, 0, stream>>>(value);
  OK(cudaMemcpyAsync(pinned, value, sizeof(int), cudaMemcpyDeviceToHost, stream));
  OK(cudaFreeAsync(value, stream));
  OK(cudaStreamAddCallback(stream, triple, pinned, 0));
  while (cudaStreamQuery(stream) == cudaErrorNotReady) {
  }
  assert(*pinned == 3);
  OK(cudaFreeHost(pinned));
  OK(cudaStreamDestroy(stream));
}

void test_peer_copy() {
  // Kernels may name cudaFree too, and that must not make it ambiguous here.
  int* cells = nullptr;
  OK(cudaMallocManaged(&cells, 4 * sizeof(int)));
  const std::unique_ptr<int, decltype(&cudaFree)> owner(cells, cudaFree);
  for (int index = 0; index < 4; ++index) cells[index] = index;
  cudaMemcpy3DPeerParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(cells, 2 * sizeof(int), 2, 1);
  copy.dstPtr = make_cudaPitchedPtr(cells + 2, 2 * sizeof(int), 2, 1);
  copy.extent = make_cudaExtent(2 * sizeof(int), 1, 1);
  OK(cudaMemcpy3DPeer(&copy));
  OK(cudaDeviceSynchronize());
  assert(cells[2] == 0 && cells[3] == 1);
}

void test_kernel_settings() {
  constexpr int bytes = 64 << 10;
  int blocks = -1;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, use_shared, 32, bytes));
  assert(blocks == 0);
  FAILS(cudaFuncSetAttribute(use_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20),
        cudaErrorInvalidValue);
  OK(cudaFuncSetAttribute(use_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  OK(cudaFuncSetCacheConfig(use_shared, cudaFuncCachePreferShared));
  cudaFuncAttributes settings;
  OK(cudaFuncGetAttributes(&settings, use_shared));
  assert(settings.maxDynamicSharedSizeBytes == bytes && settings.maxThreadsPerBlock == 128);
  OK(cudaFuncGetAttributes(&settings, increment));
  assert(settings.maxDynamicSharedSizeBytes == 48 << 10);

  int* result = nullptr;
  int last = bytes / sizeof(int) - 1;
  OK(cudaMalloc(&result, sizeof(int)));
  void* arguments[]{&result, &last};
  OK(cudaLaunchKernel(use_shared, 1, 1, arguments, bytes));
  OK(cudaMemcpy(&last, result, sizeof(int), cudaMemcpyDeviceToHost));
  assert(last == 7);
  OK(cudaFree(result));

  int threads = 0;
  OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, increment));
  assert(blocks * threads == attribute(cudaDevAttrMultiProcessorCount) *
                                 attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
  OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, use_shared));
  assert(threads == 128);
}

int main() {
  OK(cudaProfilerStart());
  test_device();
  test_symbols();
  test_pitches();
  test_host_memory();
  test_streams_and_pools();
  test_peer_copy();
  test_kernel_settings();
  OK(cudaProfilerStop());
  OK(cudaDeviceReset());
}
