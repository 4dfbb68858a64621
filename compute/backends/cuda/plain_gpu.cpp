#include "compute/backends/cuda/plain_gpu.hpp"

#include <cstring>

#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"
#include "compute/backends/cuda/plain_copy.hpp"
#include "compute/backends/solve_arguments.hpp"

namespace speedlab {
namespace {

/// Null while a launch is only being captured. A plain function has no parameter to carry it.
thread_local Gpu* running_gpu = nullptr;

/// A plain kernel has a thread for each number on a line, or for each cell of a square.
PortionSizes portion_sizes(const Problem& problem, const Gpu& gpu) {
  const Block& block = gpu.block();
  const Index most = most_units_in_a_launch(problem.workload().size.shape, block);
  if (problem.workload().size.shape == Shape::line) {
    const Index wave = gpu.wave() * block.threads();
    return {wave, wave, most};
  }
  const Index blocks_across = divide_up(problem.input().size, block.columns);
  // Threads that share a tile all work, even for one row. Only blocks taller than a tile are cut.
  constexpr int tallest_tile = 32;
  return {divide_up(gpu.wave(), blocks_across) * block.rows, std::min(block.rows, tallest_tile),
          most};
}

class PlainGpuExecution {
 public:
  PlainGpuExecution(const PlainFunction& solve, const Problem& problem, Gpu& gpu)
      : solve_(solve),
        problem_(problem),
        gpu_(gpu),
        on_device_(allocate_copies(problem, gpu)),
        arguments_(problem, on_device_) {
    const bool square = problem.workload().size.shape == Shape::square;
    const Block block = square ? gpu.block().squared() : gpu.block().flattened();
    block_ = dim3(static_cast<unsigned>(block.columns), static_cast<unsigned>(block.rows));
    arguments_.append({&block_});
    running_gpu = nullptr;
    gpu.adopt_first_launch(block, [&] { solve.call(arguments_.portion({0, 1})); });
    sizes_ = allowed_portions(problem, portion_sizes(problem, gpu));
  }
  PlainGpuExecution(const PlainGpuExecution&) = delete;
  PlainGpuExecution& operator=(const PlainGpuExecution&) = delete;
  ~PlainGpuExecution() = default;

  void run() {
    running_gpu = &gpu_;
    for_each_buffer([&](const Problem::Buffer& buffer, std::byte* device) {
      const Parameter& parameter = *buffer.parameter;
      std::byte* host = buffer.memory.data();
      if (parameter.role == Role::sum) std::memset(host, 0, static_cast<std::size_t>(buffer.bytes));
      if (parameter.is_copied_in()) gpu_.copy_in(device, host, buffer.bytes, cudaStreamPerThread);
    });
    gpu_.in_portions(arguments_.units(), sizes_, [this](Range units) {
      const Argument* portion = arguments_.portion(units);
      gpu_.launch([this, portion] { call_solve(portion); }, cudaStreamPerThread);
    });
    for_each_buffer([&](const Problem::Buffer& buffer, const std::byte* device) {
      if (!buffer.parameter->is_result()) return;
      gpu_.copy_out(buffer.memory.data(), device, buffer.bytes, cudaStreamPerThread);
    });
  }

 private:
  void call_solve(const Argument* portion) {
    // No kernel was captured from a file that launches in a stream of its own. Such a stream waits
    // neither for the copies in, nor for the event that starts the kernel's time.
    if (!gpu_.occupancy()) check_cuda(cudaStreamSynchronize(cudaStreamPerThread), "copying");
    solve_.call(portion);
  }

  static std::vector<void*> allocate_copies(const Problem& problem, Gpu& gpu) {
    std::vector<void*> copies;
    for (const Problem::Buffer& buffer : problem.buffers()) {
      copies.push_back(gpu.allocate<std::byte>(buffer.bytes));
    }
    gpu.set_problem_copies(copies);
    return copies;
  }

  template <class Visit>
  void for_each_buffer(const Visit& visit) const {
    for (std::size_t index = 0; index < on_device_.size(); ++index) {
      visit(problem_.buffers()[index], static_cast<std::byte*>(on_device_[index]));
    }
  }

  const PlainFunction& solve_;
  const Problem& problem_;
  Gpu& gpu_;
  std::vector<void*> on_device_;
  SolveArguments arguments_;
  dim3 block_;
  PortionSizes sizes_;
};

}  // namespace

cudaError_t plain_copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return running_gpu == nullptr ? cudaSuccess
                                : running_gpu->copy_between_kernels(to, from, bytes, kind);
}

Preparation<Gpu> plain_on_gpu(const PlainFunction& solve, HostMemory memory) {
  return [&solve, memory](Problem& problem, Gpu& gpu) -> Execution {
    for (const Problem::Buffer& buffer : problem.buffers()) {
      if (memory == HostMemory::pinned) gpu.pin(buffer.memory.data(), buffer.bytes);
    }
    return [execution = std::make_shared<PlainGpuExecution>(solve, problem, gpu)] {
      execution->run();
    };
  };
}

}  // namespace speedlab
