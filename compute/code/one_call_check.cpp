#include "compute/code/one_call_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/awkward_cases.hpp"
#include "compute/code/call_grids.hpp"
#include "compute/code/call_prints.hpp"
#include "compute/code/check/followed_thread.hpp"
#include "compute/code/check/sanitizer_reports.hpp"
#include "compute/code/lab/lab_cases.hpp"
#include "compute/code/prepared_file.hpp"

namespace speedlab {
namespace {

class OneCallCheck {
 public:
  OneCallCheck(const OneCall& wanted, const Plan& plan, const Machine& machine,
               const CodeTools& tools)
      : wanted_(wanted),
        plan_(plan),
        tools_(tools),
        oracle_(*tools.oracle),
        workload_(*oracle_.workload),
        file_(plan.code.front()),
        job_(jobs_of(workload_, plan).front()),
        is_emulated_(obstacle_to(file_.backend, plan, machine).has_value()),
        scope_{job_.input.options, job_.block.value_or(Block{}), job_.input.size, std::nullopt,
               is_emulated_} {}

  OneCallOutcome run() {
    if (wanted_.follows_thread && file_.backend != Backend::cuda)
      throw InputError("Only a thread of a CUDA file can be followed.");
    if (wanted_.size > 0) case_ = chosen_case();
    if (!is_emulated_) outcome_.program = tools_.compile(file_, Purpose::timing);
    if (outcome_.program && outcome_.program->file.empty()) {
      outcome_.evidence.compile_error = outcome_.program->failure;
      return outcome_;
    }
    if (wanted_.size == 0) find_failing_case();
    scope_.only = &case_;
    Inspection& inspection = outcome_.inspection;
    inspection = inspect(row_of(file_.backend).checkers.front(), file_, scope_, tools_);
    outcome_.evidence = evidence_before_running(file_, outcome_.program, inspection, is_emulated_);
    if (wanted_.follows_thread) follow();
    if (outcome_.program) run_for_real();
    return outcome_;
  }

 private:
  /// A lab's visible cases, less those that need more memory than the workers here get.
  [[nodiscard]] std::vector<Case> cases_of_lab() const {
    const Index room = workload_.memory(job_.input.size, job_.input.options);
    std::vector<Case> cases;
    for (std::size_t index = 0; index < oracle_.cases.size(); ++index) {
      const Case one = case_of_lab(oracle_, index, job_.input);
      if (!oracle_.cases[index].is_hidden &&
          workload_.memory(one.input.size, one.input.options) <= room)
        cases.push_back(one);
    }
    return cases;
  }

  /// A students' copy has answers only for its own inputs, which set the further sizes too.
  [[nodiscard]] Case stored_case(Index size) const {
    std::vector<Case> cases = awkward_cases(oracle_, job_.input, {});
    std::ranges::move(cases_of_lab(), std::back_inserter(cases));
    std::set<Index> sizes;
    for (const Case& one : cases) {
      if (one.input.size == size) return one;
      sizes.insert(one.input.size);
    }
    throw InputError(fmt::format("This copy of the lab has answers only for these sizes: {}.",
                                 fmt::join(sizes, ", ")));
  }

  [[nodiscard]] Case chosen_case() const {
    const Index size = wanted_.size;
    const Index rows = wanted_.rows.value_or(size);
    if (rows != size && !has_own_rows(workload_)) {
      throw InputError(
          fmt::format("The size of {} is one number, with no rows and columns.", workload_.title));
    }
    if (size < oracle_.smallest || size > workload_.size.largest) {
      throw InputError(fmt::format("The size must be from {} to {}.",
                                   group_digits(oracle_.smallest),
                                   group_digits(workload_.size.largest)));
    }
    if (oracle_.has_stored_answers) return stored_case(size);
    const Input input{size, job_.input.options};
    if (const Parameter* misfit = workload_.misfit(input); misfit != nullptr && plan_.lab)
      throw InputError(misfit->misfit_sentence());
    // A tall call is as much work as a square one with as many cells, or less.
    const auto side = static_cast<Index>(
        std::sqrt(static_cast<double>(std::max(rows, size)) * static_cast<double>(size)));
    if (!is_quick_to_solve(workload_, {rows > size ? side : size, input.options})) {
      throw InputError(
          "The right answer at that size takes too long to work out cell by cell. Choose a "
          "smaller one.");
    }
    return {input, rows != size ? std::optional(Range{0, rows}) : std::nullopt};
  }

  [[nodiscard]] WorkerSetting real_setting(const Program& program) const {
    WorkerSetting setting{tools_.sandbox,
                          program,
                          file_.backend,
                          job_.threads.value_or(1),
                          block_for(workload_, scope_.block),
                          plan_.gpu,
                          workload_.memory(job_.input.size, job_.input.options),
                          plan_.time_limit,
                          tools_.cancel};
    setting.mpi = {job_.ranks.value_or(1), setting.threads};
    return setting;
  }

  /// As a Run looks for it. Gives whether there is one, which is then `case_`.
  bool fails_in(const WorkerSetting& setting) {
    WorkerLink worker(setting);
    CaseRunner runner(oracle_, tools_.cancel);
    try {
      runner.require_all(worker, awkward_cases(oracle_, job_.input, setting.block));
      if (!runner.smaller_failure(worker, job_.input)) {
        runner.require_all(worker, cases_of_lab());
        return false;
      }
    } catch (const CaseFailure& failure) {
      if (failure.kind == Failure::machine) throw Unavailable(failure.what());
    }
    case_ = runner.failed();
    return true;
  }

  void find_failing_case() {
    if (outcome_.program && fails_in(real_setting(*outcome_.program))) return;
    // Where a GPU gives the answers, the emulator's do not count.
    if (is_emulated_ || !on_device(file_.backend)) {
      const Program checked =
          tools_.compile(file_, is_emulated_ ? Purpose::emulating : Purpose::sanitizing);
      case_ = {{oracle_.smallest, job_.input.options}};
      if (checked.file.empty() && is_emulated_) return;  // The checker will say why.
      if (!checked.file.empty() && fails_in(checker_setting({file_, checked, scope_, tools_})))
        return;
    }
    throw InputError("No small call gives a wrong answer or crashes, so name the size to run.");
  }

  [[nodiscard]] WorkerSetting checker_setting(const CheckTarget& target) const {
    if (file_.backend == Backend::opencl) return oclgrind_setting(target);
    if (is_emulated_) return emulator_setting(target);
    WorkerSetting setting = target.worker_setting();
    setting.environment = sanitizer_environment(target.program.toolchain);
    return setting;
  }

  void follow() {
    Inspection& inspection = outcome_.inspection;
    const bool is_refused = inspection.end == Inspection::End::refused ||
                            inspection.end == Inspection::End::not_compiled;
    if (is_refused) return;
    // Beside a GPU, the emulator's trouble only leaves its checks undone.
    if (!inspection.unchecked.empty() && !is_emulated_) {
      inspection.remarks.push_back("No thread was followed. " +
                                   inspection.unchecked.front().reason);
      return;
    }
    const Program program = tools_.compile(file_, Purpose::emulating);
    outcome_.followed =
        follow_thread({file_, program, scope_, tools_}, wanted_.thread, inspection.call);
  }

  /// The checker's call stays on show if its finding or its thread speaks of that one.
  void run_for_real() {
    WorkerLink worker(real_setting(*outcome_.program));
    std::optional<CaseFailure>& failure = outcome_.evidence.failure;
    std::optional<ShownCall> call;
    try {
      call = CaseRunner(oracle_, tools_.cancel).show(worker, case_);
    } catch (const CaseFailure& fault) {
      failure = fault;
      call = fault.call;
    }
    Inspection& inspection = outcome_.inspection;
    const bool has_wrong_finding =
        std::ranges::count(inspection.findings, FindingKind::wrong, &Finding::kind) > 0;
    const bool agrees = inspection.call && call && inspection.call->is_right == call->is_right;
    if (has_wrong_finding || (outcome_.followed && agrees)) return;
    if (outcome_.followed) {
      add_sentence(outcome_.followed->remark,
                   "Its values are from the CPU, where the answer was not the GPU's.");
    }
    inspection.call = call;
    inspection.output = shown_prints(worker.all_prints(), failure ? worker.latest_call() : "");
  }

  const OneCall& wanted_;
  const Plan& plan_;
  const CodeTools& tools_;
  const Oracle& oracle_;
  const WorkloadCode& workload_;
  const CodeFile& file_;
  Job job_;
  bool is_emulated_;
  CheckScope scope_;
  Case case_;
  OneCallOutcome outcome_;
};

}  // namespace

OneCallOutcome make_one_call(const OneCall& wanted, const Plan& plan, const Machine& machine,
                             const CodeTools& tools) {
  return OneCallCheck(wanted, plan, machine, tools).run();
}

}  // namespace speedlab
