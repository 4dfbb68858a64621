#include <fmt/format.h>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/backends/cpu/thread_team.hpp"
#include "compute/backends/harness.hpp"
#include "compute/backends/tracing.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

class CpuHarness final : public Harness {
 public:
  CpuHarness(const VariantCode& variant, Problem& problem, const Job& job, const CpuInfo& info,
             Progress& progress)
      : wanted_(job.threads.value_or(1)),
        cores_(info.allowed_cores),
        team_(wanted_),
        cpu_(team_.size(), info, progress, job.own_options),
        execution_(variant.prepare_cpu(problem, cpu_)),
        progress_(progress) {}

  Timing run(Index batch) override {
    progress_.begin_phase();
    const auto start = Clock::now();
    for (Index count = 0; count < batch; ++count) execution_();
    return {Clock::now() - start};
  }

  [[nodiscard]] Trace trace(Duration length) const override {
    return trace_of(progress_, team_.size(), length);
  }

  void describe(Result& result) const override {
    result.threads = team_.size();
    if (team_.size() < wanted_) {
      result.message = fmt::format("OMP_THREAD_LIMIT allows only {} of the {} threads chosen.",
                                   team_.size(), wanted_);
    } else if (team_.size() > cores_) {
      result.message = fmt::format("{} threads take turns on the {} that this process may use.",
                                   team_.size(), count_of(cores_, "core"));
    }
    add_sentence(result.message, team_.on_binding());
  }

 private:
  int wanted_;
  int cores_;
  ThreadTeam team_;
  Cpu cpu_;
  Execution execution_;
  Progress& progress_;
};

}  // namespace

std::unique_ptr<Harness> make_cpu_harness(const VariantCode& variant, Problem& problem,
                                          const Job& job, const CpuInfo& cpu, Progress& progress) {
  return std::make_unique<CpuHarness>(variant, problem, job, cpu, progress);
}

}  // namespace speedlab
