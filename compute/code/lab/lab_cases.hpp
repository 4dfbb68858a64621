// Runs a teacher's cases on one file. Each runs whatever became of the others, for its points.
#pragma once

#include "compute/code/cases.hpp"
#include "compute/code/check/checker.hpp"
#include "compute/model/case_outcome.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// The case at this index among the oracle's, in a run on `input`.
Case case_of_lab(const Oracle& oracle, std::size_t index, const Input& input);

class LabCases {
 public:
  enum class Until { end, first_failure };

  /// Lists the cases in `outcomes`, as not run. The hidden ones are among them only in a marking.
  LabCases(const CodeTools& tools, const Job& job, std::vector<CaseOutcome>& outcomes);

  /// In workers like this one, with each case's own threads, block and memory. A case that was
  /// right, or took too long, does not run again.
  void run(const WorkerSetting& usual, Until until = Until::end);
  /// CUDA code without a GPU.
  void emulate(const CodeFile& file, const CheckScope& scope, Until until = Until::end);

  /// Of the first case that failed, with what the code printed in it.
  [[nodiscard]] const std::optional<CaseFailure>& failure() const { return failure_; }
  [[nodiscard]] const Printed& prints() const { return prints_; }

  /// The job, with what the case sets.
  [[nodiscard]] Job job_for(std::size_t index) const;
  /// Notes a failure, and gives it in words that keep a hidden case hidden.
  CaseFailure note(std::size_t index, const CaseFailure& failure);

 private:
  void run_case(std::size_t index, const WorkerSetting& usual, std::optional<WorkerLink>& worker);

  const CodeTools& tools_;
  const Oracle& oracle_;
  const Job& job_;
  std::vector<CaseOutcome>& outcomes_;
  std::optional<CaseFailure> failure_;
  Printed prints_;
};

}  // namespace speedlab
