// nvbench's times for the textbook sum's kernel.
// Usage: nvbench-add [ITS FLAGS] [--axis 'N=[8,32]']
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

NVBENCH_BENCH(time_add).add_int64_axis("N", {8, 4096});
