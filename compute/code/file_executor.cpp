#include "compute/code/file_executor.hpp"

#include <fmt/format.h>

#include <random>

#include "compute/analysis/check_words.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_grids.hpp"
#include "compute/code/call_prints.hpp"
#include "compute/code/cases.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/code/lab/lab_cases.hpp"
#include "compute/code/worker_harness.hpp"
#include "compute/measure/job_run.hpp"

namespace speedlab {
namespace {

constexpr const char* timed_calls = "the timed calls";

class FileExecutor final : public Executor {
 public:
  FileExecutor(const RunSetting& setting, const CodeTools& tools, const PreparedFile& file,
               Result& result, const Program* of_speed_case = nullptr)
      : setting_(setting),
        tools_(tools),
        oracle_(*tools.oracle),
        file_(file),
        result_(result),
        job_(result.job),
        program_(of_speed_case != nullptr ? *of_speed_case : file.program.value_or(Program{})),
        cases_(oracle_, setting.cancel),
        is_mistake_(is_built_in() && setting.workload.find_level(job_.level)->mistake) {
    if (of_speed_case == nullptr) lab_cases_.emplace(tools, job_, result.cases);
  }

  Evidence first_evidence() override {
    if (!lab_cases_) return {.on_device = on_device(job_.backend)};
    Evidence evidence = file_.evidence_for(job_);
    evidence.is_mistake = is_mistake_;
    if (is_built_in()) return evidence;
    result_.build = program_.build;
    result_.diagnostics = program_.diagnostics;
    if (program_.file.empty() && file_.program) return evidence;
    Inspection inspection = file_.inspection_for(job_);
    // A wrong answer has no line of its own, and the verdict says it.
    std::erase_if(inspection.findings, [&](const Finding& one) {
      return one.kind == FindingKind::wrong && !file_.is_emulated;
    });
    std::ranges::copy(diagnostics_of(inspection), std::back_inserter(result_.diagnostics));
    result_.failing_call = inspection.call;
    if (file_.is_emulated || inspection.call) result_.output = inspection.output;
    if (file_.is_emulated) {
      emulate_lab_cases(evidence);
      if (decide(evidence).status == Status::checked) result_.message = on_emulation(inspection);
      if (!result_.message.empty()) add_sentence(result_.message, on_unasked_device());
    }
    has_fault_ = evidence.first_fault() != nullptr;
    return evidence;
  }

  /// The checkers' builds let signed integers wrap. The timed one does not promise that, since it
  /// would slow loops with `int` indices, so code that fails only there is built again.
  std::unique_ptr<Harness> start(Problem& problem, Progress& progress) override {
    try {
      return start_worker(problem, progress);
    } catch (const CaseFailure& failure) {
      if (!may_need_wrapping(failure)) throw;
    }
    program_ = tools_.compile(*file_.code, Purpose::timing_wrapped);
    result_.expected.clear();
    std::unique_ptr<Harness> harness = start_worker(problem, progress);
    result_.build = program_.build;
    add_sentence(result_.message,
                 "It is right only if signed integers wrap, so it was compiled with -fwrapv, which "
                 "can slow it. Unsigned ones always wrap.");
    return harness;
  }

  void finish(Problem& problem, const Measurement& measurement) override {
    // Whether `solve` itself, without a GPU's copies, took ten times as long at first.
    const Duration solving = measurement.kernel_time.value_or(measurement.time.median);
    if (solving < first_.kernels.value_or(first_.wall) / 10) require_no_memory(problem);
    if (!lab_cases_) return;
    time_speed_cases(*lab_cases_, measurement);
    if (!result_.output.empty())
      add_sentence(result_.message, "It prints, and any printing in solve is timed.");
    const int cores = setting_.machine.cpu.allowed_cores;
    if (job_.ranks) {
      if (!launch().is_crowded()) return;
      const std::string each =
          job_.threads > 1 ? fmt::format(" of {} threads", result_.threads) : "";
      add_sentence(result_.message,
                   fmt::format("{}{} take turns on the {} that this process may use.",
                               count_of(*job_.ranks, "rank"), each, count_of(cores, "core")));
    } else if (job_.threads > cores && result_.threads == job_.threads) {
      add_sentence(result_.message,
                   fmt::format("{} threads take turns on the {} that this process may use.",
                               result_.threads, count_of(cores, "core")));
    }
  }

  void explain(CaseFailure& failure, Problem& problem) override {
    if (!lab_cases_) return;
    // A line and a call are shown in the user's own files.
    is_built_in() ? failure.place.reset() : show_failing_call(failure, problem);
    const bool has_no_answer = has_deadlocked();
    worker_.reset();
    result_.message.clear();
    if (failure.in_kernel && !has_fault_) place_in_kernel(failure, problem);
    if (failure.kind == Failure::wrong_answer && !has_passed_cases_ && !has_no_answer)
      draw_wrong_picture(problem);
    if (!result_.expected.empty()) return;
    result_.answer.clear();
    result_.excerpts.clear();
    if (has_passed_cases_) result_.pictures.clear();
  }

  /// A marking has asked for that in so many words.
  [[nodiscard]] std::string first_remark() const override {
    if (job_.submission > 0 || is_built_in()) return "";
    if (job_.ranks && !launch().launcher.empty())
      return "Your launcher ran it without a sandbox, so it could read and change your files.";
    if (tools_.sandbox.works()) return "";
    return "Code runs here without a sandbox, and so can read and change your files. " +
           tools_.sandbox.obstacle();
  }

  [[nodiscard]] bool keeps_problem() const override { return false; }

 private:
  /// One of a workload's own MPI files.
  [[nodiscard]] bool is_built_in() const { return job_.code.empty() && !setting_.plan.lab; }

  [[nodiscard]] bool has_deadlocked() const { return worker_ && worker_->has_deadlocked(); }

  /// Handed-in work stays on this machine, in the sandbox.
  [[nodiscard]] MpiLaunch launch() const {
    return {job_.ranks.value_or(1), job_.threads.value_or(1),
            job_.submission > 0 ? "" : setting_.plan.mpi_launcher, is_built_in()};
  }

  [[nodiscard]] std::string on_unasked_device() const {
    if (job_.backend != Backend::opencl || setting_.machine.opencl.devices.empty() ||
        !file_.driver_trouble.empty())
      return "";
    return "To time it on OpenCL's CPU device, add --device 0, or tick OpenCL in Compare.";
  }

  [[nodiscard]] bool may_need_wrapping(const CaseFailure& failure) const {
    if (has_fault_ || on_device(job_.backend) || is_built_in() || has_deadlocked()) return false;
    const bool has_run_wrapped = job_.code.empty() || file_.inspection_for(job_).largest_size > 0;
    return failure.kind == Failure::wrong_answer ||
           (has_run_wrapped && (failure.kind == Failure::crash || failure.kind == Failure::hang));
  }

  [[nodiscard]] WorkerSetting worker_setting() const {
    const Workload& workload = *oracle_.workload;
    WorkerSetting setting{tools_.sandbox,
                          program_,
                          job_.backend,
                          job_.threads.value_or(1),
                          block_for(workload, job_.block.value_or(Block{})),
                          setting_.plan.gpu,
                          workload.memory(job_.input.size, job_.input.options),
                          setting_.plan.time_limit,
                          setting_.cancel};
    setting.mpi = launch();
    return setting;
  }

  void run_awkward_cases_in_new_worker() {
    worker_.emplace(worker_setting());
    cases_.require_all(*worker_, awkward_cases(oracle_, job_.input, worker_->setting().block));
  }

  std::unique_ptr<Harness> start_worker(Problem& problem, const Progress& progress) {
    has_passed_cases_ = false;
    // Whether a mistake gets away with the user's own input is what it is there to show.
    if (lab_cases_ && !is_mistake_) {
      lab_cases_->run(worker_setting());
      run_awkward_cases_in_new_worker();
      if (lab_cases_->failure()) fail_as(*lab_cases_->failure(), lab_cases_->prints());
    } else {
      worker_.emplace(worker_setting());
    }
    has_passed_cases_ = true;
    try {
      worker_->name_call(size_call_label(job_.input.size));
      auto harness = std::make_unique<WorkerHarness>(oracle_, problem, *worker_, result_, progress);
      first_ = harness->first_timing();
      // Prints from the thousands of timed calls would bury those of the first ones.
      if (!result_.failing_call) result_.output = shown_prints(worker_->all_prints());
      worker_->name_call(timed_calls);
      is_timing_ = true;
      return harness;
    } catch (const CaseFailure&) {
      if (result_.expected.empty() || !lab_cases_ || is_mistake_)
        throw;  // The worker has not lived to give an answer.
      if (const auto smaller = cases_.smaller_failure(*worker_, job_.input))
        throw CaseFailure(*smaller);
      throw;
    }
  }

  [[noreturn]] void fail_as(const CaseFailure& failure, const Printed& prints) {
    worker_.reset();
    result_.output = prints;
    throw CaseFailure(failure);
  }

  void emulate_lab_cases(Evidence& evidence) {
    if (job_.backend != Backend::cuda) return;
    if (evidence.compile_error || (evidence.failure && evidence.failure->kind == Failure::machine))
      return;
    LabCases& cases = lab_cases_.value();
    cases.emulate(*file_.code, file_.scopes.at(job_));
    if (!cases.failure() || evidence.failure || evidence.first_fault() != nullptr) return;
    evidence.failure = cases.failure();
    result_.failing_call = evidence.failure->call;
    result_.output = cases.prints();
  }

  /// A case that is the run's own has the run's time.
  void time_speed_cases(LabCases& cases, const Measurement& own) {
    for (std::size_t index = 0; index < result_.cases.size(); ++index) {
      if (result_.cases[index].speed.empty()) continue;
      const Job job = cases.job_for(index);
      const Statistics time = job == job_ ? own.time : time_of_case(cases, index);
      result_.cases[index].end = CaseOutcome::End::right;
      result_.cases[index].reason.clear();
      result_.cases[index].time = {time.median, time.lower_quartile, time.upper_quartile};
    }
  }

  Statistics time_of_case(LabCases& cases, std::size_t index) {
    worker_.reset();
    Result timed = Result::pending(cases.job_for(index));
    FileExecutor executor(setting_, tools_, file_, timed, &program_);
    const auto problem = oracle_.workload->make_problem(timed.job.input, setting_.cancel);
    const Evidence evidence =
        gather_evidence(setting_, executor, [&]() -> Problem& { return *problem; }, timed);
    if (!evidence.failure) {
      result_.other_load = std::max(result_.other_load, timed.other_load);
      return evidence.measurement.value().time;
    }
    const std::string reason =
        fmt::format("In the case “{}”: {}", result_.cases[index].name, evidence.failure->what());
    fail_as(cases.note(index, evidence.failure->reworded(reason)), {});
  }

  /// It takes the place of a checker's, since the verdict names this one.
  void show_failing_call(CaseFailure& failure, Problem& problem) {
    if (failure.kind == Failure::machine && result_.failing_call) return;
    // A timed call without arrays to read had other numbers than the problem has.
    const bool holds_answer =
        !result_.expected.empty() && (!is_timing_ || has_inputs(slots_of(problem)));
    if (!failure.call && holds_answer) {
      failure.call = shown_call_of(oracle_, problem, problem.judge_outputs(setting_.cancel));
      if (is_timing_) {
        failure.call->label = "a timed call at " + failure.call->label;
        failure.call->choice.clear();
      }
    }
    result_.failing_call = failure.call;
    if (!worker_) return;
    result_.output =
        shown_prints(worker_->all_prints(),
                     failure.call && !is_timing_ ? failure.call->label : worker_->latest_call());
  }

  /// A kept table, or a kept answer that is patched, is right in no time. So it is slow on each new
  /// input, or in each new process where there is no input, and quick when that input comes again.
  /// Both calls follow a pause, since on a busy machine it takes long to wake a thread.
  void require_no_memory(const Problem& problem) {
    constexpr int tries = 5;
    if (oracle_.has_stored_answers || is_built_in()) return;
    const Slots slots = slots_of(problem);
    std::random_device seeds;
    for (int done = 0; done < tries; ++done) {
      if (!has_inputs(slots)) run_awkward_cases_in_new_worker();
      fill_case(oracle_, slots, seeds(), false, setting_.cancel);
      const Duration first = time_of_fresh_call(slots);
      if (first < std::chrono::microseconds(300)) return;
      for (int again = 0; again < 3; ++again) {
        if (time_of_fresh_call(slots) > first / 10) return;
      }
    }
    throw CaseFailure(Failure::wrong_answer,
                      "It remembers its work: a second call takes under a tenth as long as the "
                      "first. Each call must solve the problem anew.");
  }

  Duration time_of_fresh_call(const Slots& slots) {
    worker_->load(slots);
    if (!on_device(job_.backend)) return worker_->run(slots, {}).walls.front();
    return *timing_in_parts(worker_->run(slots, {worker::Task::solve_in_parts}).traces.front())
                .kernels;
  }

  /// The smallest size that fails names the fault, but a larger one shows its pattern: the user's
  /// own, or else one that is a multiple of no block.
  void draw_wrong_picture(Problem& problem) {
    if (!problem.workload().draws) return;
    if (std::optional<Result> wrong = wrong_answer_to(problem)) {
      result_.answer = wrong->answer;
      result_.expected = wrong->expected;
      result_.excerpts = std::move(wrong->excerpts);
      result_.pictures = std::move(wrong->pictures);
      return;
    }
    const Index prime = problem.workload().size.shape == Shape::square ? 97 : 1031;
    for (const Index size : {prime, cases_.failed().input.size}) {
      std::optional<Result> wrong = wrong_answer_to(
          *oracle_.workload->make_problem({size, job_.input.options}, setting_.cancel));
      if (!wrong) continue;
      result_.pictures = std::move(wrong->pictures);
      for (Picture& picture : result_.pictures)
        picture.title += fmt::format(" (at size {})", group_digits(size));
      return;
    }
  }

  /// From one call in a new worker. Nothing if that is right, or gives no answer.
  [[nodiscard]] std::optional<Result> wrong_answer_to(Problem& problem) const {
    Result tried = Result::pending(job_);
    try {
      WorkerLink worker(worker_setting());
      const WorkerHarness harness(oracle_, problem, worker, tried, Progress(1));
    } catch (const CaseFailure&) {
      if (!tried.expected.empty()) return tried;
    }
    return std::nullopt;
  }

  /// CUDA says only that a kernel failed. The toolkit's sanitizer, on the same call, says where.
  void place_in_kernel(CaseFailure& failure, const Problem& problem) {
    const auto tool =
        find_program((program_.toolchain.compiler.parent_path() / "compute-sanitizer").string());
    if (!tool) return;
    WorkerSetting watched = worker_setting();
    watched.under = {tool->string(), "--print-limit", "1", "--show-backtrace",
                     "device",       "--strip-paths", "no"};
    watched.time_limit = Seconds(10);
    WorkerLink worker(watched);
    try {
      if (has_passed_cases_) {
        worker.load(slots_of(problem));
        worker.run(slots_of(problem), {});
      } else {
        cases_.require_all(worker, {cases_.latest()});
      }
    } catch (const CaseFailure&) {
      failure.place = first_own_place(worker.all_output());
    }
    if (!failure.place) return;
    failure.place->message = failure.what();
    failure = failure.reworded(
        fmt::format("{} The fault is at line {}.", failure.what(), failure.place->line));
  }

  const RunSetting& setting_;
  const CodeTools& tools_;
  const Oracle& oracle_;
  const PreparedFile& file_;
  Result& result_;
  const Job& job_;
  Program program_;
  CaseRunner cases_;
  bool is_mistake_;
  std::optional<LabCases> lab_cases_;  ///< Empty while one of those is timed.
  std::optional<WorkerLink> worker_;
  Timing first_;
  bool has_fault_ = false;
  bool has_passed_cases_ = false;
  bool is_timing_ = false;
};

}  // namespace

std::unique_ptr<Executor> file_executor(const RunSetting& setting, const CodeTools& tools,
                                        const PreparedFile& file, Result& result) {
  return std::make_unique<FileExecutor>(setting, tools, file, result);
}

}  // namespace speedlab
