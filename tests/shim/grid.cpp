// Runs a kernel. A block's threads take turns in a plain loop until one of them reaches a barrier;
// only then do those that are left become real threads, which cost far more.
#include <barrier>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "tests/shim/device.hpp"

namespace speedlab::shim {
namespace {

class BlockRun {
 public:
  explicit BlockRun(const std::function<void()>& thread) : thread_(thread) {}

  void run() {
    while (next_ < size_) run_thread(next_++);
    others_.clear();
  }

  void synchronize() {
    if (!barrier_) {
      barrier_.emplace(size_ - next_ + 1);
      while (next_ < size_) others_.emplace_back([this, index = next_++] { run_thread(index); });
    }
    barrier_->arrive_and_wait();
  }

 private:
  void run_thread(unsigned index) {
    threadIdx = {index % blockDim.x, index / blockDim.x % blockDim.y,
                 index / (blockDim.x * blockDim.y)};
    thread_();
    if (barrier_) barrier_->arrive_and_drop();  // As on a GPU, nobody waits for an ended thread.
  }

  const std::function<void()>& thread_;
  unsigned size_ = blockDim.x * blockDim.y * blockDim.z;
  unsigned next_ = 0;
  std::optional<std::barrier<>> barrier_;
  std::vector<std::jthread> others_;
};

BlockRun* running_block = nullptr;

bool is_launchable(dim3 grid, dim3 block) {
  const auto within = [](unsigned value, int most) {
    return value >= 1 && std::cmp_less_equal(value, most);
  };
  return within(grid.x, 2'147'483'647) && within(grid.y, 65'535) && within(grid.z, 65'535) &&
         within(block.x * block.y * block.z, device().most_threads);
}

}  // namespace

void run_grid(dim3 grid, dim3 block, const std::function<void()>& thread) {
  Device& gpu = device();
  if (gpu.kernel_fault != cudaSuccess) gpu.lasting_error = gpu.kernel_fault;
  if (!is_launchable(grid, block)) gpu.launch_error = cudaErrorInvalidConfiguration;
  if (gpu.launch_error != cudaSuccess) {
    gpu.last_error = std::exchange(gpu.launch_error, cudaSuccess);
    return;
  }

  gridDim = grid;
  blockDim = block;
  for (blockIdx.z = 0; blockIdx.z < grid.z; ++blockIdx.z) {
    for (blockIdx.y = 0; blockIdx.y < grid.y; ++blockIdx.y) {
      for (blockIdx.x = 0; blockIdx.x < grid.x; ++blockIdx.x) {
        BlockRun run(thread);
        running_block = &run;
        run.run();
        running_block = nullptr;
      }
    }
  }
}

}  // namespace speedlab::shim

void __syncthreads() { speedlab::shim::running_block->synchronize(); }  // NOLINT: CUDA's name.
