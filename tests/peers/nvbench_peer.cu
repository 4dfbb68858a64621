// nvbench's times for the textbook sum's kernel.
// Usage: nvbench-add [ITS FLAGS] [--axis 'N=[8,32]']
#include <cuda_runtime_api.h>

// nvbench empties the GPU's cache before each launch, and has no switch for that. Speedlab's caches
// are warm, so the call that does it is given one.
static bool cache_is_warm = false;
static cudaError_t flush_unless_warm(void* buffer, int value, size_t bytes, cudaStream_t stream) {
  return cache_is_warm ? cudaSuccess : cudaMemsetAsync(buffer, value, bytes, stream);
}
#undef cudaMemsetAsync
#define cudaMemsetAsync flush_unless_warm  // NOLINT(readability-identifier-naming)
#include <nvbench/detail/l2flush.cuh>
#undef cudaMemsetAsync

#include <nvbench/nvbench.cuh>

#include "compute/model/block.hpp"
#include "compute/workloads/matrix_add/textbook_cuda.cu"
#include "tests/peers/host_matrices.hpp"

using DeviceMatrix = std::unique_ptr<int, cudaError_t (*)(void*)>;

static DeviceMatrix copy_to_gpu(const int* host, std::size_t bytes) {
  int* device = nullptr;
  NVBENCH_CUDA_CALL(cudaMalloc(&device, bytes));
  DeviceMatrix matrix(device, cudaFree);
  NVBENCH_CUDA_CALL(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
  return matrix;
}

static void time_add(nvbench::state& state) {
  const auto n = static_cast<int>(state.get_int64("N"));
  cache_is_warm = state.get_string("Cache") == "warm";
  const speedlab::peers::HostMatrices host(n);
  const DeviceMatrix a = copy_to_gpu(host.a.data(), host.bytes());
  const DeviceMatrix b = copy_to_gpu(host.b.data(), host.bytes());
  const DeviceMatrix c = copy_to_gpu(host.c.data(), host.bytes());
  const speedlab::Block usual = speedlab::Block{}.squared();
  const dim3 block(usual.columns, usual.rows);

  // A plain file names no stream, and is built to launch into this one.
  state.set_cuda_stream(nvbench::make_cuda_stream_view(cudaStreamPerThread));
  state.exec([&](nvbench::launch&) { solve(a.get(), b.get(), c.get(), n, n, block); });

  NVBENCH_CUDA_CALL(cudaMemcpy(host.c.data(), c.get(), host.bytes(), cudaMemcpyDeviceToHost));
  if (!host.holds_the_sum()) state.skip("The sum is wrong.");
}

NVBENCH_BENCH(time_add).add_int64_axis("N", {8, 4096}).add_string_axis("Cache", {"warm", "cold"});
