#pragma once

#include <mutex>

#include "compute/code/oracle.hpp"
#include "compute/code/worker_link.hpp"

namespace speedlab {

/// A lab as a workload. Its reference gives the right answers from a worker of its own, for any
/// thread that asks.
class LabOracle {
 public:
  /// Compiles and tries the reference. Throws InputError, with the cause, if it cannot serve.
  LabOracle(const Plan& plan, Compiler& compiler, const Sandbox& sandbox, std::stop_token cancel);
  LabOracle(const LabOracle&) = delete;
  LabOracle& operator=(const LabOracle&) = delete;
  ~LabOracle() = default;

  [[nodiscard]] const Oracle& oracle() const { return oracle_; }

  /// A worker ends with the thread that started it, so this must follow the end of other threads.
  void end_worker();

 private:
  /// Throws std::runtime_error, since the fault is not that of the code on trial.
  RoundOutcome ask_reference(const Slots& slots, const Round& round);
  void solve(const Slots& slots);
  bool has_fill();
  void make_inputs(const Problem& problem, const std::stop_token& cancel) const;
  Judgement judge(const Problem& problem);

  WorkloadCode workload_;
  Oracle oracle_;
  Program reference_;
  WorkerSetting setting_;
  std::mutex mutex_;
  std::optional<WorkerLink> worker_;
};

}  // namespace speedlab
