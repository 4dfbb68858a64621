#include <fmt/format.h>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/measure/executor.hpp"
#include "compute/measure/trial.hpp"

namespace speedlab {
namespace {

class BuiltInExecutor final : public Executor {
 public:
  BuiltInExecutor(const RunSetting& setting, Result& result)
      : setting_(setting),
        result_(result),
        job_(result.job),
        variant_(*setting.workload.find_code(job_.level, job_.backend)) {}

  Evidence first_evidence() override {
    return {.on_device = on_device(job_.backend),
            .is_mistake = setting_.workload.find_level(job_.level)->mistake};
  }

  std::unique_ptr<Harness> start(Problem& problem, Progress& progress) override {
    const Plan& plan = setting_.plan;
    switch (job_.backend) {
      case Backend::cuda:
        return make_gpu_harness(variant_, problem, job_, plan.gpu, progress);
      case Backend::opencl:
        return make_opencl_harness(
            variant_, problem, job_,
            {setting_.opencl, plan.device, *setting_.machine.opencl.find(plan.device)}, progress);
      case Backend::serial:
      case Backend::openmp:
      case Backend::threads:
      case Backend::mpi:
        break;
    }
    return make_cpu_harness(variant_, problem, job_, setting_.machine.cpu, progress);
  }

  /// The workload's own cases come last, so that a wrong variant is shown wrong on the user's input
  /// if it can be.
  void finish(Problem& /*problem*/, const Measurement& /*measurement*/) override {
    const WorkloadCode& workload = setting_.workload;
    if (!workload.probes) return;
    for (const Input& input : workload.probes(job_.input)) {
      std::string where = "That was in an untimed test at size " + group_digits(input.size);
      for (const auto& [name, value] : input.options)
        where += fmt::format(", {} {}", name, group_digits(value));
      const std::unique_ptr<Problem> problem = workload.make_problem(input, setting_.cancel);
      Trial trial(setting_, *this, *problem, result_);
      trial.reset();
      trial.run(once, {}, 0);
      trial.require_right(where + ".");
    }
  }

  [[nodiscard]] CostCurve cost() const override { return variant_.cost; }

 private:
  const RunSetting& setting_;
  Result& result_;
  const Job& job_;
  const VariantCode& variant_;
};

}  // namespace

std::unique_ptr<Executor> built_in_executor(const RunSetting& setting, Result& result) {
  if (const auto obstacle = obstacle_to(result.job.backend, setting.plan, setting.machine))
    throw Unavailable(*obstacle);
  return std::make_unique<BuiltInExecutor>(setting, result);
}

}  // namespace speedlab
