// The fake GPU's runtime calls. Its memory is the host's, and each call does its work at once.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "compute/backends/cuda/stream_hold.hpp"
#include "compute/measure/limits.hpp"
#include "tests/fake_gpu/device.hpp"

struct FakeStream {};
struct FakeEvent {
  std::chrono::steady_clock::time_point time;
};

speedlab::fake_gpu::Device& speedlab::fake_gpu::device() {
  static Device only;
  return only;
}

bool speedlab::fake_gpu::launch(dim3 block) {
  Device& gpu = device();
  if (gpu.capturing) {
    if (!gpu.captured_block) gpu.captured_block = block;
    return false;
  }
  if (gpu.kernel_fault != cudaSuccess) gpu.lasting_error = gpu.kernel_fault;
  if (gpu.launch_error == cudaSuccess) return true;
  gpu.last_error = std::exchange(gpu.launch_error, cudaSuccess);
  return false;
}

namespace {

using speedlab::fake_gpu::device;

cudaError_t outcome(cudaError_t error = cudaSuccess) {
  if (device().lasting_error != cudaSuccess) return device().lasting_error;
  if (error != cudaSuccess) device().last_error = error;
  return error;
}

std::size_t free_device_bytes() {
  std::size_t free = device().memory;
  for (const auto& [start, bytes] : device().allocations) free -= std::min(free, bytes);
  return free;
}

bool is_on_device(const void* memory, std::size_t bytes) {
  const auto* first = static_cast<const char*>(memory);
  auto after = device().allocations.upper_bound(first);
  if (after == device().allocations.begin()) return false;
  const auto& [start, size] = *--after;
  return first + bytes <= start + size;
}

}  // namespace

// NOLINTBEGIN: the names and the signatures are CUDA's.
const char* cudaGetErrorString(cudaError_t) { return "a made-up error"; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = outcome(device().last_error);
  device().last_error = cudaSuccess;
  return error;
}

cudaError_t cudaDriverGetVersion(int* version) {
  *version = device().driver_version;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = device().start_error == cudaSuccess ? device().count : 0;
  return device().start_error;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
  // Few multiprocessors, so that even small problems take several launches.
  *properties = {"Fake GPU", 9, 0, 3, 1 << 20, device().memory, 2048, device().integrated ? 1 : 0};
  return outcome();
}

cudaError_t cudaSetDevice(int) { return outcome(); }
cudaError_t cudaDeviceSynchronize() { return outcome(); }

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  const bool granted = bytes <= free_device_bytes() || device().grants_beyond_free;
  const cudaError_t error = outcome(granted ? cudaSuccess : cudaErrorMemoryAllocation);
  if (error != cudaSuccess) return error;
  *memory = std::malloc(bytes);
  device().allocations[static_cast<char*>(*memory)] = bytes;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  device().allocations.erase(static_cast<char*>(memory));
  std::free(memory);
  return outcome();
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  *free = free_device_bytes();
  *total = device().memory;
  return outcome();
}

cudaError_t cudaMemset(void* memory, int byte, std::size_t bytes) {
  if (!is_on_device(memory, bytes)) return outcome(cudaErrorInvalidValue);
  std::memset(memory, byte, bytes);
  return outcome();
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t) {
  if (device().capturing) return outcome();
  if (!is_on_device(kind == cudaMemcpyHostToDevice ? to : from, bytes)) {
    return outcome(cudaErrorInvalidValue);
  }
  std::memcpy(to, from, bytes);
  return outcome();
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpyAsync(to, from, bytes, kind, nullptr);
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t rows,
                              cudaMemcpyKind kind, cudaStream_t) {
  cudaError_t error = cudaSuccess;
  for (std::size_t row = 0; row < rows && error == cudaSuccess; ++row) {
    error = cudaMemcpy(static_cast<char*>(to) + row * to_pitch,
                       static_cast<const char*>(from) + row * from_pitch, width, kind);
  }
  return error;
}

cudaError_t cudaFreeHost(void*) { return outcome(); }

cudaError_t cudaHostRegister(void* memory, std::size_t, unsigned) {
  if (device().pins.size() >= device().most_pins) return outcome(cudaErrorMemoryAllocation);
  if (outcome() == cudaSuccess) device().pins.insert(memory);
  return outcome();
}

cudaError_t cudaHostUnregister(void* memory) {
  return outcome(device().pins.erase(memory) == 1 ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  if (outcome() == cudaSuccess) *stream = new FakeStream;
  return outcome();
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return outcome();
}

cudaError_t cudaStreamSynchronize(cudaStream_t) { return outcome(); }
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) { return outcome(); }

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  if (outcome() == cudaSuccess) *event = new FakeEvent;
  return outcome();
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return outcome();
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
  event->time = std::chrono::steady_clock::now();
  return outcome();
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t from, cudaEvent_t to) {
  *milliseconds = std::chrono::duration<float, std::milli>(to->time - from->time).count();
  return outcome();
}

cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) {
  device().capturing = outcome() == cudaSuccess;
  device().captured_block.reset();
  return outcome();
}

cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t*) {
  device().capturing = false;
  return outcome();
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t, cudaGraphNode_t*, std::size_t* count) {
  *count = device().captured_block ? 1 : 0;
  return outcome();
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t, cudaKernelNodeParams* kernel) {
  kernel->blockDim = device().captured_block.value();
  return outcome();
}

cudaError_t cudaGraphDestroy(cudaGraph_t) { return outcome(); }

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void*) {
  attributes->maxThreadsPerBlock = device().most_threads;
  return outcome(device().load_error);
}

cudaError_t cudaFuncSetAttribute(const void*, cudaFuncAttribute, int) { return outcome(); }

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int,
                                                          std::size_t) {
  *blocks = 2;
  return outcome();
}
// NOLINTEND

// Nothing is queued here, so there is nothing to hold.
speedlab::StreamHold::StreamHold() = default;
void speedlab::StreamHold::hold(cudaStream_t /*stream*/) { ++ticket_; }
void speedlab::StreamHold::release() { ticket_ = 0; }

// The fake is never timed. Its limits only tell its cards apart.
void speedlab::measure_gpu_limits(int index, Limits& limits) {
  limits.gpu_bandwidth = limits.gpu_operations = limits.bus_bandwidth = index + 1;
}
