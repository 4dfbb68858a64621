#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "compute/backends/harness.hpp"
#include "compute/measure/watchdog.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {

/// What all jobs of a plan share.
struct RunSetting {
  const WorkloadCode& workload;
  const Plan& plan;
  const Machine& machine;
  std::stop_token cancel;
  Watchdog& watchdog;
  OpenClLink& opencl;
};

/// Runs one job's code on its cases: a built-in variant in this process, or a file in a worker. It
/// writes what it learns into the job's result, but never a status. Its calls throw CaseFailure.
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// What is known before the code runs: how its compile ended, and what the checkers found.
  virtual Evidence first_evidence() = 0;

  /// Makes the code ready to be timed on `problem`, after any cases that come before that.
  virtual std::unique_ptr<Harness> start(Problem& problem, Progress& progress) = 0;

  /// Runs the cases that come after the samples. The harness is gone by then.
  virtual void finish(Problem& problem, const Measurement& measurement) = 0;

  /// May run more cases, to show where and how the code fails.
  virtual void explain(CaseFailure& /*failure*/, Problem& /*problem*/) {}

  [[nodiscard]] virtual CostCurve cost() const { return even_cost; }

  /// What the user must know once in a run, whatever the verdict.
  [[nodiscard]] virtual std::string first_remark() const { return ""; }

  /// Whether the problem is as it was afterwards, and holds the answer that was judged.
  [[nodiscard]] virtual bool keeps_problem() const { return true; }
};

using ExecutorMaker = std::function<std::unique_ptr<Executor>(const RunSetting&, Result&)>;

/// Throws Unavailable where the variant's device is missing.
std::unique_ptr<Executor> built_in_executor(const RunSetting& setting, Result& result);

}  // namespace speedlab
