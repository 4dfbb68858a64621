#include <algorithm>
#include <atomic>
#include <future>

#include "compute/code/code_run.hpp"
#include "compute/code/lab/lab_cases.hpp"
#include "compute/code/lab/slips.hpp"

namespace speedlab {
namespace {

class SlipRun {
 public:
  SlipRun(Slip& slip, const Plan& plan, const Machine& machine, const CodeTools& tools)
      : slip_(slip),
        plan_(plan),
        tools_(tools),
        workload_(*tools.workload()),
        job_(jobs_of(workload_, plan_for_one_file(plan, as_marked(slip.file))).front()),
        is_emulated_(on_device(job_.backend) && machine.cuda.gpus.empty()),
        cases_(tools, job_, slip.cases) {}

  void run() {
    const Purpose real = on_device(job_.backend) ? Purpose::timing : Purpose::timing_wrapped;
    const Program program = tools_.compile(slip_.file, is_emulated_ ? Purpose::emulating : real);
    slip_.reason = program.failure;
    if (program.file.empty()) return;
    const std::optional<std::string> fault = is_emulated_ ? emulate() : run_in_workers(program);
    slip_.reason = fault.value_or("");
    if (!fault) {
      slip_.end = Slip::End::passes;
    } else {
      slip_.end =
          loses_points() || slip_.cases.empty() ? Slip::End::caught : Slip::End::loses_nothing;
    }
  }

 private:
  /// So that the hidden cases run too.
  static CodeFile as_marked(CodeFile file) {
    file.submission = 1;
    return file;
  }

  [[nodiscard]] bool loses_points() const {
    return std::ranges::any_of(slip_.cases, [](const CaseOutcome& one) {
      return one.needs_pass ||
             (one.end != CaseOutcome::End::right && one.end != CaseOutcome::End::undecided);
    });
  }

  /// Gives the first fault, like the next.
  std::optional<std::string> emulate() {
    const CheckScope scope{job_.input.options, job_.block.value_or(Block{}), job_.input.size};
    cases_.emulate(slip_.file, scope, LabCases::Until::first_failure);
    if (const auto& failure = cases_.failure()) return failure->what();
    const Inspection inspection = inspect(Checker::cuda_emulator, slip_.file, scope, tools_);
    const auto fault = std::ranges::find_if(inspection.findings, &Finding::is_fault);
    if (fault != inspection.findings.end()) return fault->message;
    if (inspection.end != Inspection::End::complete) throw Unavailable(inspection.reason);
    return std::nullopt;
  }

  std::optional<std::string> run_in_workers(const Program& program) {
    const WorkerSetting setting{tools_.sandbox,
                                program,
                                job_.backend,
                                job_.threads.value_or(1),
                                block_for(workload_, job_.block.value_or(Block{})),
                                plan_.gpu,
                                workload_.memory(job_.input.size, job_.input.options),
                                plan_.time_limit,
                                tools_.cancel};
    cases_.run(setting, LabCases::Until::first_failure);
    if (const auto& failure = cases_.failure()) return failure->what();
    std::vector<Case> others = awkward_cases(*tools_.oracle, job_.input, setting.block);
    others.push_back({.input = job_.input, .is_fixed = true, .own_seed = seed_of_problems});
    try {
      WorkerLink worker(setting);
      CaseRunner(*tools_.oracle, tools_.cancel).require_all(worker, others);
    } catch (const CaseFailure& failure) {
      if (failure.kind == Failure::machine) throw Unavailable(failure.what());
      return failure.what();
    }
    return std::nullopt;
  }

  Slip& slip_;
  const Plan& plan_;
  const CodeTools& tools_;
  const Workload& workload_;
  Job job_;
  bool is_emulated_;
  LabCases cases_;
};

}  // namespace

void try_slips(std::vector<Slip>& slips, const Plan& plan, const Machine& machine,
               const Sandbox& sandbox, const std::stop_token& cancel,
               const std::function<void()>& on_done) {
  const CodeRun lab(nullptr, plan, machine, sandbox, cancel);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < slips.size(); index = next++) {
      try {
        SlipRun(slips[index], plan, machine, lab.tools()).run();
      } catch (const Unavailable& obstacle) {
        slips[index].reason = obstacle.what();
      }
      on_done();
    }
  };
  constexpr int most_at_once = 4;  // Each may have a whole team of threads, and a GPU's memory.
  std::vector<std::future<void>> others;
  while (std::ssize(others) + 1 < std::min(machine.cpu.allowed_cores, most_at_once))
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace speedlab
