// Runs a kernel. A block's threads take turns in a plain loop until one of them reaches a barrier.
// Those that are left then become fibres, which that one takes in order from barrier to barrier.
#include <boost/context/detail/fcontext.hpp>

#include <array>
#include <utility>
#include <vector>

#include "tests/shim/device.hpp"

namespace speedlab::shim {
namespace {

namespace context = boost::context::detail;  // swapcontext would make a system call each time.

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
      leader_ = context::jump_fcontext(leader_, nullptr).fctx;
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
    context::fcontext_t place = nullptr;
    unsigned index = 0;
    bool ended = false;
  };

  static void become(unsigned index) {
    threadIdx = {index % blockDim.x, index / blockDim.x % blockDim.y,
                 index / (blockDim.x * blockDim.y)};
  }

  static void fibre_main(context::transfer_t from) {
    running->leader_ = from.fctx;
    running->thread_();
    running->current_->ended = true;
    running->synchronize();
  }

  void add_fibre(unsigned index) {
    static std::array<std::array<char, 32 << 10>, 1024> stacks;
    auto& stack = stacks.at(index);
    fibres_.push_back(
        {context::make_fcontext(stack.data() + stack.size(), stack.size(), fibre_main), index});
  }

  /// Runs each fibre to its next barrier. As on a GPU, nobody waits for one that has ended.
  void advance_fibres() {
    for (Fibre& fibre : fibres_) {
      current_ = &fibre;
      become(fibre.index);
      fibre.place = context::jump_fcontext(fibre.place, nullptr).fctx;
    }
    current_ = nullptr;
    std::erase_if(fibres_, [](const Fibre& fibre) { return fibre.ended; });
  }

  const std::function<void()>& thread_;
  unsigned size_ = blockDim.x * blockDim.y * blockDim.z;
  unsigned next_ = 0;
  std::vector<Fibre> fibres_;
  Fibre* current_ = nullptr;
  context::fcontext_t leader_ = nullptr;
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
