#pragma once

#include <optional>

#include "compute/code/oracle.hpp"
#include "compute/code/worker_link.hpp"
#include "compute/formats/lab_json.hpp"

namespace speedlab {

/// A lab as a workload. Its reference gives the right answers from a worker of its own.
class LabOracle {
 public:
  /// Compiles the reference. Throws InputError, with the line, if it does not compile.
  LabOracle(const Plan& plan, Compiler& compiler, const Sandbox& sandbox, std::stop_token cancel);
  LabOracle(const LabOracle&) = delete;
  LabOracle& operator=(const LabOracle&) = delete;
  ~LabOracle() = default;

  [[nodiscard]] const Oracle& oracle() const { return oracle_; }
  [[nodiscard]] const Program& reference() const { return reference_; }

 private:
  /// Throws std::runtime_error, since the fault is not that of the code on trial.
  void ask_reference(const Slots& slots, const Round& round);
  void make_inputs(const Problem& problem, const std::stop_token& cancel) const;
  Judgement check(const Problem& problem);

  WorkloadCode workload_;
  Oracle oracle_;
  Program reference_;
  WorkerSetting setting_;
  std::optional<WorkerLink> worker_;
};

}  // namespace speedlab
