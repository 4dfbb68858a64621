// The untimed half of Gpu: memory, streams and block sizes.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"
#include "compute/backends/problem.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {

static std::size_t free_gpu_memory() {
  std::size_t free = 0;
  std::size_t total = 0;
  check_cuda(cudaMemGetInfo(&free, &total), "allocating memory");
  return free;
}

Gpu::Gpu(int index, Block wanted, Progress& progress) : block_(wanted), progress_(progress) {
  check_cuda(cudaSetDevice(index), "starting");
  check_cuda(cudaGetDeviceProperties(&device_, index), "starting");
  hold_.emplace();
}

Gpu::~Gpu() {
  cudaDeviceSynchronize();  // After an exception, copies may still be using the pinned memory.
}

void Gpu::throw_out_of_memory(std::size_t wanted) const {
  std::size_t held = 0;
  for (const Buffer& buffer : buffers_) held += buffer.bytes;
  throw std::runtime_error(fmt::format(
      "The GPU is out of memory: this needs at least {}, and {} of its {} are free. Choose a "
      "smaller size.",
      format_bytes(static_cast<Index>(held + wanted)),
      format_bytes(static_cast<Index>(held + free_gpu_memory())),
      format_bytes(static_cast<Index>(device_.totalGlobalMem))));
}

void* Gpu::allocate_bytes(std::size_t bytes) {
  throw_if_stopped();
  // Windows' driver would grant it from host memory, and the kernel would be timed over the bus.
  // An integrated GPU has no other memory, and its free figure leaves out cached files.
  if (device_.integrated == 0 && bytes > free_gpu_memory()) throw_out_of_memory(bytes);
  void* memory = nullptr;
  const cudaError_t error = cudaMalloc(&memory, bytes);
  if (error == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw_out_of_memory(bytes);
  }
  check_cuda(error, "allocating memory");
  buffers_.push_back({DeviceMemory(memory), bytes});
  return memory;
}

void Gpu::pin_bytes(const void* host, std::size_t bytes) {
  throw_if_stopped();
  if (pinning_failed_) return;
  void* memory = const_cast<void*>(host);  // Pinning does not write, but is not declared so.
  if (cudaHostRegister(memory, bytes, cudaHostRegisterDefault) == cudaSuccess) {
    pinned_.emplace_back(memory);
    return;
  }
  cudaGetLastError();
  check_cuda(cudaDeviceSynchronize(), "pinning host memory");  // Fails if the error lasts.
  pinning_failed_ = true;
  pinned_.clear();  // Half-pinned work would be neither of the two things that a reader expects.
}

cudaStream_t Gpu::make_stream() {
  cudaStream_t stream = nullptr;
  check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  streams_.emplace_back(stream);
  return stream;
}

int Gpu::capability_of(const void* kernel, int least) {
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
  const int capability = attributes.ptxVersion;
  if (capability >= least) return capability;
  throw Unavailable(fmt::format(
      "This code needs a GPU of compute capability {}.{} or later (a GTX 16 or RTX card).",
      least / 10, least % 10));
}

dim3 Gpu::adopt(const void* kernel, Block block, std::size_t shared_bytes) {
  // This also loads the kernel, which CUDA would otherwise do inside its first launch.
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
  if (block.threads() > attributes.maxThreadsPerBlock) {
    throw std::runtime_error(fmt::format(
        "On this GPU the kernel allows {} threads in a block, and {} were chosen. Choose a smaller "
        "block.",
        group_digits(attributes.maxThreadsPerBlock), group_digits(block.threads())));
  }
  if (shared_bytes > 0) {
    check_cuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(shared_bytes)),
               "reserving shared memory");
  }
  int resident = 0;
  check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, block.threads(),
                                                           shared_bytes),
             "sizing a launch");
  block_ = block;
  resident = std::max(resident, 1);
  wave_ = Index{resident} * device_.multiProcessorCount;
  occupancy_ = static_cast<double>(resident * round_up(block.threads(), Block::warp)) /
               device_.maxThreadsPerMultiProcessor;
  return {static_cast<unsigned>(block.columns), static_cast<unsigned>(block.rows)};
}

void Gpu::adopt_first_launch(Block otherwise, const std::function<void()>& enqueue) {
  block_ = otherwise;
  wave_ = Index{device_.multiProcessorCount} *
          (device_.maxThreadsPerMultiProcessor / Block::most_threads);
  check_cuda(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeRelaxed),
             "loading a kernel");
  enqueue();
  const cudaError_t launched = cudaGetLastError();
  cudaGraph_t captured = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(cudaStreamPerThread, &captured);
  const CudaHandle<cudaGraph_t, cudaGraphDestroy> graph(captured);
  check_cuda(launched, "launching a kernel");
  check_cuda(ended, "loading a kernel");

  cudaGraphNode_t first = nullptr;
  std::size_t nodes = 1;
  check_cuda(cudaGraphGetRootNodes(captured, &first, &nodes), "loading a kernel");
  if (nodes == 0) return;
  cudaKernelNodeParams kernel{};
  check_cuda(cudaGraphKernelNodeGetParams(first, &kernel), "loading a kernel");
  const auto columns = static_cast<int>(kernel.blockDim.x);
  const auto rows = static_cast<int>(kernel.blockDim.y);
  adopt(kernel.func, {columns, rows, otherwise.shaped || rows > 1}, kernel.sharedMemBytes);
}

void Gpu::poison() {
  // The inputs too: a variant that forgot to copy them must not find the last run's.
  for (const Buffer& buffer : buffers_) {
    check_cuda(cudaMemset(buffer.memory.get(), poison_byte, buffer.bytes), "clearing memory");
  }
  check_cuda(cudaDeviceSynchronize(), "clearing memory");
}

}  // namespace speedlab
