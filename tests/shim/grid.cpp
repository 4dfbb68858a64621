// Runs a kernel. A block's threads take turns in a plain loop until one of them reaches a barrier.
// Those that are left then become fibres, which that one takes in order from barrier to barrier.
#include <ucontext.h>

#include <array>
#include <list>
#include <utility>

#include "tests/shim/device.hpp"

namespace speedlab::shim {
namespace {

class BlockRun {
 public:
  explicit BlockRun(const std::function<void()>& thread) : thread_(thread) {}

  void run() {
    running = this;
    while (next_ < size_) {
      become(next_++);
      thread_();
    }
    while (!fibres_.empty()) advance_fibres();
    running = nullptr;
  }

  void synchronize() {
    if (current_ != nullptr) {
      swapcontext(&current_->context, &leader_);
      return;
    }
    const dim3 own = threadIdx;
    while (next_ < size_) add_fibre(next_++);
    advance_fibres();
    threadIdx = own;
  }

  static inline BlockRun* running = nullptr;

 private:
  struct Fibre {
    ucontext_t context{};
    unsigned index = 0;
    bool ended = false;
  };

  static void become(unsigned index) {
    threadIdx = {index % blockDim.x, index / blockDim.x % blockDim.y,
                 index / (blockDim.x * blockDim.y)};
  }

  static void fibre_main() {
    running->thread_();
    running->current_->ended = true;
  }

  void add_fibre(unsigned index) {
    static std::array<std::array<char, 32 << 10>, 1024> stacks;
    Fibre& fibre = fibres_.emplace_back(Fibre{.index = index});
    getcontext(&fibre.context);
    fibre.context.uc_stack.ss_sp = stacks.at(index).data();
    fibre.context.uc_stack.ss_size = stacks.at(index).size();
    fibre.context.uc_link = &leader_;
    makecontext(&fibre.context, fibre_main, 0);
  }

  /// Runs each fibre to its next barrier. As on a GPU, nobody waits for one that has ended.
  void advance_fibres() {
    for (Fibre& fibre : fibres_) {
      current_ = &fibre;
      become(fibre.index);
      swapcontext(&leader_, &fibre.context);
    }
    current_ = nullptr;
    fibres_.remove_if([](const Fibre& fibre) { return fibre.ended; });
  }

  const std::function<void()>& thread_;
  unsigned size_ = blockDim.x * blockDim.y * blockDim.z;
  unsigned next_ = 0;
  std::list<Fibre> fibres_;  // A context points into itself, so it must not move.
  Fibre* current_ = nullptr;
  ucontext_t leader_{};
};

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
  if (gpu.capturing) {
    if (!gpu.captured_block) gpu.captured_block = block;
    return;
  }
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
        BlockRun(thread).run();
      }
    }
  }
}

}  // namespace speedlab::shim

// NOLINTNEXTLINE: CUDA's name.
void __syncthreads() { speedlab::shim::BlockRun::running->synchronize(); }
