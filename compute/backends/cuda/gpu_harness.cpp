#include "compute/base/errors.hpp"
#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"
#include "compute/backends/harness.hpp"
#include "compute/model/statistics.hpp"
#include "compute/backends/tracing.hpp"

namespace speedlab {
namespace {

class GpuHarness final : public Harness {
 public:
  GpuHarness(const Variant& variant, Problem& problem, const Job& job, int index,
             Progress& progress)
      : gpu_(index, job.block.value_or(Block{}), progress),
        execution_(variant.prepare_gpu(problem, gpu_)),
        progress_(progress) {}

  void poison() override { gpu_.poison(); }

  Timing run(Index batch) override {
    Duration wall{};
    Duration kernels{};
    Duration copies{};
    unawaited_ = {};
    for (Index count = 0; count < batch && !progress_.stopped(); ++count) {
      wall += execute();
      std::vector<Interval> of_kernels;
      std::vector<Interval> of_copies;
      spans_ = gpu_.log().spans();
      for (const Span& span : spans_) {
        (span.work == Work::kernel ? of_kernels : of_copies).push_back({span.begin, span.end});
      }
      kernels += union_length(std::move(of_kernels));
      copies += union_length(std::move(of_copies));
    }
    return {wall, kernels, copies, unawaited_};
  }

  [[nodiscard]] Trace trace(Duration length) const override {
    Trace trace{3, length, spans_};
    for (const Span& span : spans_) trace.length = std::max(trace.length, span.end);
    coarsen(trace);
    return trace;
  }

  void describe(Result& result) const override {
    result.block = gpu_.block();
    const cudaDeviceProp& device = gpu_.device();
    const Index resident =
        gpu_.wave() / device.multiProcessorCount * round_up(gpu_.block().threads(), Block::warp);
    result.occupancy = static_cast<double>(resident) / device.maxThreadsPerMultiProcessor;
    if (gpu_.pinning_failed()) {
      add_sentence(result.message,
                   "The system would not pin this much host memory, so the copies are from "
                   "pageable memory, which is slower.");
    }
  }

 private:
  Duration execute() {
    gpu_.log().clear();
    progress_.begin_phase();
    const auto start = Clock::now();
    try {
      execution_();
    } catch (const Interrupted&) {
      gpu_.log().clear();  // The caller learns of the stop from the progress.
    }
    const auto returned = Clock::now();
    // Launches and copies only queue work. The clock stops when the GPU has done it.
    check_cuda(cudaDeviceSynchronize(), "running");
    const auto end = Clock::now();
    unawaited_ += end - returned;
    return end - start;
  }

  Gpu gpu_;
  Execution execution_;
  Progress& progress_;
  Duration unawaited_{};
  std::vector<Span> spans_;  ///< Of the latest execution.
};

}  // namespace

std::unique_ptr<Harness> make_gpu_harness(const Variant& variant, Problem& problem, const Job& job,
                                          int gpu, Progress& progress) {
  return std::make_unique<GpuHarness>(variant, problem, job, gpu, progress);
}

}  // namespace speedlab
