#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"
#include "compute/backends/harness.hpp"
#include "compute/backends/tracing.hpp"
#include "compute/base/errors.hpp"

#include <cstring>

namespace speedlab {
namespace {

class GpuHarness final : public Harness {
 public:
  GpuHarness(const VariantCode& variant, Problem& problem, const Job& job, int index,
             Progress& progress)
      : gpu_(index, job.block.value_or(Block{}), progress),
        execution_(variant.prepare_gpu(problem, gpu_)),
        problem_(problem),
        progress_(progress) {}

  void poison() override { gpu_.poison(); }

  Timing run(Index batch) override { return execute(batch, false); }

  Timing run_in_parts() override {
    Timing timing = execute(1, true);
    spans_ = gpu_.log().spans();
    add_parts(spans_, timing);
    return timing;
  }

  [[nodiscard]] std::string on_changed_copies() const override {
    for (std::size_t index = 0; index < gpu_.problem_copies().size(); ++index) {
      const Problem::Buffer& buffer = problem_.buffers()[index];
      if (buffer.parameter->role == Role::in && differs(buffer, gpu_.problem_copies()[index])) {
        return on_changed_input(*buffer.parameter);
      }
    }
    return "";
  }

  [[nodiscard]] Trace trace(Duration length) const override { return device_trace(spans_, length); }

  void describe(Result& result) const override {
    result.block = gpu_.block();
    result.occupancy = gpu_.occupancy();
    if (gpu_.pinning_failed()) {
      add_sentence(result.message,
                   "The system would not pin this much host memory, so the copies are from "
                   "pageable memory, which is slower.");
    }
  }

 private:
  Timing execute(Index batch, bool logged) {
    // Copies into pageable memory return when they are done, so such an execution has waited.
    const bool waits_by_itself = !gpu_.problem_copies().empty();
    progress_.begin_phase();
    const auto start = Clock::now();
    try {
      for (Index count = 0; count < batch; ++count) {
        if (count > 0 && !waits_by_itself) check_cuda(cudaDeviceSynchronize(), "running");
        gpu_.begin_execution(logged);
        execution_();
      }
    } catch (const Interrupted&) {
      gpu_.log().clear();  // The caller learns of the stop from the progress.
    }
    const auto returned = Clock::now();
    // Launches and copies only queue work. The clock stops when the GPU has done it.
    check_cuda(cudaDeviceSynchronize(), "running");
    const auto end = Clock::now();
    return {.wall = end - start, .unawaited = end - returned};
  }

  [[nodiscard]] bool differs(const Problem::Buffer& buffer, const void* copy) const {
    const Index stretch = std::min(buffer.bytes, Index{16} << 20);
    const AlignedArray<std::byte> fetched(stretch);
    for (Index first = 0; first < buffer.bytes; first += stretch) {
      if (progress_.stopped()) throw Interrupted();
      const auto bytes = static_cast<std::size_t>(std::min(stretch, buffer.bytes - first));
      check_cuda(cudaMemcpy(fetched.data(), static_cast<const std::byte*>(copy) + first, bytes,
                            cudaMemcpyDeviceToHost),
                 "copying");
      if (std::memcmp(fetched.data(), buffer.memory.data() + first, bytes) != 0) return true;
    }
    return false;
  }

  Gpu gpu_;
  Execution execution_;
  const Problem& problem_;
  Progress& progress_;
  std::vector<Span> spans_;  ///< Of the latest run_in_parts().
};

}  // namespace

std::unique_ptr<Harness> make_gpu_harness(const VariantCode& variant, Problem& problem,
                                          const Job& job, int gpu, Progress& progress) {
  return std::make_unique<GpuHarness>(variant, problem, job, gpu, progress);
}

}  // namespace speedlab
