#pragma once

#include "compute/code/lab/lab_oracle.hpp"
#include "compute/code/prepared_file.hpp"
#include "compute/code/sandbox.hpp"
#include "compute/measure/runner.hpp"
#include "compute/model/check.hpp"

// `built_in` is null for a lab, and for a whole program. The calls throw InputError for a lab that
// cannot serve.

namespace speedlab {

/// A plan's files, with the compiler and the oracle that they need.
class CodeRun {
 public:
  /// Throws Unavailable or Interrupted, for a lab's reference. The arguments must outlive it.
  CodeRun(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
          const Sandbox& sandbox, const std::stop_token& cancel);

  /// For prepare(), as in CodeTools.
  void limit_full_size(Seconds limit) { tools_.full_size_limit = limit; }

  /// Compiles and checks the files. `counted_size` is as in CheckScope.
  void prepare(const ActivityListener& on_activity, std::optional<Index> counted_size);

  /// `plan` has the same jobs as the one that was prepared.
  Report run_prepared(const Plan& plan, const RunListener& listener);

  Report run(const RunListener& listener, std::optional<Index> counted_size = std::nullopt) {
    prepare(listener.on_activity, counted_size);
    return run_prepared(plan_, listener);
  }

  [[nodiscard]] const PreparedFile& file_of(const Job& job) const;
  [[nodiscard]] const CodeTools& tools() const { return tools_; }

 private:
  std::unique_ptr<Executor> make_executor(const RunSetting& setting, Result& result);
  /// Throws Unavailable.
  const PreparedFile& built_in_mpi_file(const Job& job);

  const Plan& plan_;
  const Machine& machine_;
  Compiler compiler_;
  std::optional<LabOracle> lab_;
  Oracle oracle_;
  CodeTools tools_;
  PreparedFile reference_;
  std::vector<PreparedFile> files_;
  std::map<std::string, std::pair<CodeFile, PreparedFile>> mpi_files_;  ///< By level.
};

/// The plan's first size, threads, block and options, for one sample of this file alone.
Plan plan_for_one_file(Plan plan, const CodeFile& file);

/// As run_plan(), for a plan with code, a lab or MPI. The files are compiled and checked side by
/// side before anything is timed.
Report run_plan_with_code(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
                          const Sandbox& sandbox, const std::stop_token& cancel = {},
                          const RunListener& listener = {});

/// The same run, of one file, which keeps all that the checkers found and no time. Throws
/// Interrupted.
CheckReport check_code(const WorkloadCode* built_in, const CheckRequest& request,
                       const Machine& machine, const Sandbox& sandbox,
                       const std::stop_token& cancel);

}  // namespace speedlab
