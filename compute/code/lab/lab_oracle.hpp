#pragma once

#include "compute/code/code_tools.hpp"
#include "compute/code/lab/answer_store.hpp"
#include "compute/code/lab/lab_judge.hpp"
#include "compute/code/lab/lab_program.hpp"
#include "compute/code/oracle.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// A lab as a workload. Its reference gives the right answers, or else its stored answers do.
class LabOracle {
 public:
  /// Compiles and tries the lab's code. Throws InputError, with the cause, if it cannot serve.
  /// The plan must outlive it.
  LabOracle(const Plan& plan, Compiler& compiler, const Sandbox& sandbox, std::stop_token cancel);
  LabOracle(const LabOracle&) = delete;
  LabOracle& operator=(const LabOracle&) = delete;
  ~LabOracle() = default;

  [[nodiscard]] const Oracle& oracle() const { return oracle_; }

  /// What a students' copy needs for these cases. Throws InputError if that is too much.
  std::string answers_for(const std::vector<Case>& cases, bool with_inputs);

 private:
  void add_tests(const CodeFile& tests, const WorkerSetting& setting);
  /// Throws InputError for one that has the wrong parameters.
  bool has_fill(LabProgram& code, const std::string& name);
  [[nodiscard]] bool has_stored_inputs() const;
  void fill(const Slots& slots, std::uint32_t seed);
  void try_out(const Plan& plan);
  void solve(const Slots& slots, bool is_worth_keeping);
  void make_inputs(const Problem& problem, const std::stop_token& cancel) const;
  Judgement judge(const Problem& problem);

  WorkloadCode workload_;
  Oracle oracle_;
  CodeTools tools_;
  AnswerStore store_;
  std::optional<LabProgram> reference_;
  std::optional<LabProgram> tests_;
  std::optional<LabJudge> judge_;
  LabProgram* filler_ = nullptr;  ///< Whichever of the two has the `fill`.
};

}  // namespace speedlab
