#include "compute/code/code_run.hpp"

#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "compute/backends/harness.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/code_check.hpp"
#include "compute/code/code_trial.hpp"
#include "compute/code/lab_oracle.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

class CodeRun {
 public:
  CodeRun(const Plan& plan, const Machine& machine, const Sandbox& sandbox, std::stop_token cancel)
      : plan_(plan),
        machine_(machine),
        sandbox_(sandbox),
        cancel_(std::move(cancel)),
        compiler_(sandbox, machine, plan.gpu, usual_cache_folder()),
        files_(plan.code.size()) {}

  const WorkloadCode& prepare(const WorkloadCode* built_in, const ActivityListener& on_activity) {
    if (built_in == nullptr) {
      oracle_ = lab_.emplace(plan_, compiler_, sandbox_, cancel_).oracle();
      reference_.program = lab_->reference();
    } else {
      oracle_ = oracle_of(*built_in);
    }
    compile_all(on_activity);
    return *oracle_.workload;
  }

  void measure(Problem* problem, Result& result) {
    const auto chosen = std::ranges::find(plan_.code, result.job.code, &CodeFile::name);
    if (chosen == plan_.code.end()) {
      time(reference_, *problem, result);
      return;
    }
    File& file = files_[chosen - plan_.code.begin()];
    if (problem == nullptr) {
      judge_by_check(check(*chosen, result.job), result);
      return;
    }
    time(file, *problem, result);
    if (!plan_.checks) return;
    if (on_device(chosen->backend) && !file.program.file.empty())
      add_check(check(*chosen, result.job), result);
    if (is_threaded(chosen->backend) && result.status() == Status::passed)
      judge_by_races(check(*chosen, result.job), result);
  }

 private:
  struct File {
    Program program;
    std::exception_ptr obstacle;
    bool has_run = false;
    int outputs = 0;
  };

  CheckReport check(const CodeFile& code, const Job& job) {
    return check_file(code, {compiler_, sandbox_, &oracle_, job.input.options, std::nullopt,
                             job.block.value_or(Block{}), plan_.time_limit, cancel_, job.input.size,
                             is_threaded(code.backend)});
  }

  void time(File& file, Problem& problem, Result& result) {
    const Job& job = result.job;
    if (file.obstacle) std::rethrow_exception(file.obstacle);
    result.build = file.program.build;
    const bool is_first = !std::exchange(file.has_run, true);
    if (is_first) result.diagnostics = file.program.diagnostics;
    if (file.program.file.empty()) {
      result.end_as(Status::failed);
      result.message = file.program.failure;
      return;
    }

    const bool square = oracle_.workload->size.shape == Shape::square;
    const Block block =
        square ? job.block.value_or(Block{}).squared() : job.block.value_or(Block{}).flattened();
    if (job.block) result.block = block;
    try_code(oracle_, plan_,
             {sandbox_, file.program, job.backend, job.threads.value_or(1), block, plan_.gpu,
              oracle_.workload->memory(job.input.size), plan_.time_limit, cancel_},
             problem, result);
    // A long sweep would repeat the same prints until its report could not be opened.
    if (!is_first && (result.status() == Status::passed || ++file.outputs > 3))
      result.output.clear();
    if (lab_ || (!is_first && result.status() != Status::wrong)) result.forget_data();
    if (job.threads > machine_.cpu.allowed_cores && result.threads == job.threads &&
        result.measurement()) {
      add_sentence(result.message,
                   fmt::format("{} threads take turns on the {} that this process may use.",
                               result.threads, count_of(machine_.cpu.allowed_cores, "core")));
    }
  }

  void compile_all(const ActivityListener& on_activity) {
    const int jobs = static_cast<int>(jobs_of(*oracle_.workload, plan_).size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](bool announces) {
      for (std::size_t index = next++; index < files_.size() && !cancel_.stop_requested();
           index = next++) {
        if (on_device(plan_.code[index].backend) && machine_.cuda.gpus.empty()) continue;
        if (announces && on_activity)
          on_activity({0, jobs, "Compiling " + plan_.code[index].name, 0});
        try {
          files_[index].program =
              compiler_.compile(oracle_.workload, plan_.code[index], Purpose::timing, cancel_);
        } catch (const std::exception&) {
          files_[index].obstacle = std::current_exception();
        }
      }
    };
    constexpr Index memory_each = Index{1} << 30;
    const Index count = std::min({Index{machine_.cpu.allowed_cores}, Index{std::ssize(files_)},
                                  free_memory().bytes / memory_each});
    std::vector<std::jthread> others;
    for (Index started = 1; started < count; ++started) others.emplace_back(work, false);
    work(true);
  }

  const Plan& plan_;
  const Machine& machine_;
  const Sandbox& sandbox_;
  std::stop_token cancel_;
  Compiler compiler_;
  std::optional<LabOracle> lab_;
  Oracle oracle_;
  File reference_;
  std::vector<File> files_;
};

}  // namespace

Report run_plan_with_code(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
                          const Sandbox& sandbox, const std::stop_token& cancel,
                          const RunListener& listener) {
  const auto unrun = [&](Status status, const std::string& message) {
    Report report = begin_report(describe_lab(plan.lab.value()).workload, plan, machine);
    end_pending(report, status, message);
    for (std::size_t index = 0; listener.on_result && index < report.results.size(); ++index) {
      listener.on_result(index, report.results[index]);
    }
    return report;
  };
  CodeRun run(plan, machine, sandbox, cancel);
  const WorkloadCode* workload = nullptr;
  // Only a lab's reference is compiled on this thread, and so throws here.
  try {
    workload = &run.prepare(built_in, listener.on_activity);
  } catch (const Interrupted&) {
    return unrun(Status::cancelled, "Cancelled before it finished.");
  } catch (const Unavailable& obstacle) {
    return unrun(Status::failed, obstacle.what());
  }
  return run_plan(*workload, plan, machine, cancel, listener,
                  std::bind_front(&CodeRun::measure, &run));
}

}  // namespace speedlab
