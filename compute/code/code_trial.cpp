#include "compute/code/code_trial.hpp"

#include <fmt/format.h>

#include "compute/backends/harness.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/code/probes.hpp"
#include "compute/code/timed_rounds.hpp"

namespace speedlab {
namespace {

class CodeTrial {
 public:
  CodeTrial(const Oracle& oracle, const Plan& plan, const WorkerSetting& setting, Problem& problem,
            Result& result)
      : oracle_(oracle),
        plan_(plan),
        setting_(setting),
        problem_(problem),
        result_(result),
        prober_(oracle, setting.cancel) {}

  void run() {
    std::optional<WorkerLink> worker(setting_);
    try {
      prober_.require_all(*worker, awkward_probes(oracle_, problem_.input(), setting_.block));
      has_passed_probes_ = true;
      measure(worker);
    } catch (const CaseFailure& fault) {
      result_.output = worker ? worker->output() : "";
      worker.reset();
      record(fault);
      if (fault.status == Status::wrong && !has_passed_probes_) draw_wrong_picture();
    }
  }

 private:
  /// The smallest size that fails names the fault, but a larger one shows its pattern: the user's
  /// own, or else one that is a multiple of no block.
  void draw_wrong_picture() {
    if (!problem_.workload().draws) return;
    if (std::optional<Result> wrong = wrong_answer_to(problem_)) {
      result_.answer = wrong->answer;
      result_.expected = wrong->expected;
      result_.excerpts = std::move(wrong->excerpts);
      result_.pictures = std::move(wrong->pictures);
      return;
    }
    const Index prime = problem_.workload().size.shape == Shape::square ? 97 : 1031;
    for (const Index size : {prime, prober_.failed_size()}) {
      std::optional<Result> wrong = wrong_answer_to(
          *oracle_.workload->make_problem({size, problem_.input().options}, setting_.cancel));
      if (!wrong) continue;
      result_.pictures = std::move(wrong->pictures);
      for (Picture& picture : result_.pictures)
        picture.title += fmt::format(" (at size {})", group_digits(size));
      return;
    }
  }

  /// From one call in a new worker. Nothing if that is right, or gives no answer.
  [[nodiscard]] std::optional<Result> wrong_answer_to(Problem& problem) const {
    Result tried = Result::pending(result_.job);
    try {
      WorkerLink worker(setting_);
      TimedRounds(oracle_, problem, worker, tried, setting_.cancel).run_first();
    } catch (const CaseFailure&) {
      if (!tried.expected.empty()) return tried;
    }
    return std::nullopt;
  }

  void measure(std::optional<WorkerLink>& worker) {
    TimedRounds rounds(oracle_, problem_, *worker, result_, setting_.cancel);
    const Duration first = run_first(rounds, *worker);
    // Prints from the thousands of timed calls would bury those of the first ones.
    result_.output = worker->output();
    Measurement measurement = rounds.sample(first, plan_.runs, plan_.time_limit);
    const RoundOutcome sampled = rounds.latest();
    if (plan_.trace) result_.trace = rounds.trace();
    if (result_.trace && result_.trace->spans.empty()) {
      result_.trace.reset();
      if (is_threaded(result_.job.backend))
        add_sentence(result_.message, "A timeline needs GCC, and a file without OpenMP tasks.");
    }
    if (may_remember(first, measurement)) require_no_memory(worker, rounds.has_inputs());

    note_threads(sampled, measurement);
    if (!result_.output.empty())
      add_sentence(result_.message, "It prints, and any printing in solve is timed.");
    if (measurement.samples.size() == 1) add_sentence(result_.message, "One sample only.");
    result_.pass(std::move(measurement));
  }

  Duration run_first(TimedRounds& rounds, WorkerLink& worker) {
    try {
      return rounds.run_first();
    } catch (const CaseFailure&) {
      if (result_.expected.empty()) throw;  // The worker has not lived to give an answer.
      if (const auto smaller = prober_.smaller_failure(worker, problem_.input()))
        throw CaseFailure(*smaller);
      throw;
    }
  }

  /// Whether `solve` itself, without a GPU's copies, took ten times as long at first.
  static bool may_remember(Duration first, const Measurement& later) {
    const Duration solving = later.kernel_time.value_or(later.time.median);
    return solving < (first - (later.time.median - solving)) / 10;
  }

  /// A kept table, or a kept answer that is patched, is right in no time. Noise can slow one first
  /// call too, but not that on each new input, or in each new process where there is no input.
  void require_no_memory(std::optional<WorkerLink>& worker, bool has_inputs) {
    constexpr int tries = 3;
    const Slots slots = slots_of(problem_);
    std::random_device seeds;
    for (int done = 0; done < tries; ++done) {
      if (!has_inputs) {
        worker.emplace(setting_);
        prober_.require_all(*worker, awkward_probes(oracle_, problem_.input(), setting_.block));
      } else if (oracle_.fill) {
        oracle_.fill(slots, seeds());
      } else {
        fill_randomly(slots, seeds(), false, setting_.cancel);
      }
      worker->load(slots);
      const std::vector<Duration> times = times_of_two_calls(*worker, slots);
      if (times[0] < std::chrono::microseconds(300) || times[1] > times[0] / 10) return;
    }
    throw CaseFailure(
        Status::wrong,
        "It remembers its work: a second call takes under a tenth as long as the first. "
        "Each call must solve the problem anew.");
  }

  std::vector<Duration> times_of_two_calls(WorkerLink& worker, const Slots& slots) const {
    if (!on_device(setting_.backend)) return worker.run(slots, {.timings = 2}).walls;
    std::vector<Duration> kernels;
    for (const Trace& trace : worker.run(slots, {worker::Task::solve_in_parts, 0, 2}).traces)
      kernels.push_back(*timing_in_parts(trace).kernels);
    return kernels;
  }

  void note_threads(const RoundOutcome& round, const Measurement& measurement) {
    const Backend backend = result_.job.backend;
    if (is_threaded(backend) && std::max(round.threads, 1) != setting_.threads) {
      result_.threads = std::max(round.threads, 1);
      add_sentence(result_.message,
                   round.threads == 0
                       ? "It starts no team of threads."
                       : fmt::format("It sets its own number of threads, {}.", round.threads));
    }
    if (is_serial(backend) && round.cores > 1.3 &&
        measurement.time.median > std::chrono::microseconds(50)) {
      add_sentence(
          result_.message,
          fmt::format("It is not serial: threads of its own kept {:.1f} cores busy.", round.cores));
    }
  }

  /// CUDA says only that a kernel failed. The toolkit's sanitizer, on the same call, says where.
  std::optional<Diagnostic> place_in_kernel() {
    const std::filesystem::path beside =
        setting_.program.toolchain.compiler.parent_path() / "compute-sanitizer";
    const std::optional<std::filesystem::path> tool = find_program(beside);
    if (!tool) return std::nullopt;
    WorkerSetting watched = setting_;
    watched.under = {*tool,    "--print-limit", "1", "--show-backtrace",
                     "device", "--strip-paths", "no"};
    watched.time_limit = Seconds(10);
    WorkerLink worker(watched);
    try {
      if (has_passed_probes_) {
        worker.load(slots_of(problem_));
        worker.run(slots_of(problem_), {});
      } else {
        prober_.require_all(worker, {prober_.latest()});
      }
    } catch (const CaseFailure&) {
      return first_own_place(worker.output());
    }
    return std::nullopt;
  }

  void record(const CaseFailure& fault) {
    if (fault.status != Status::stopped) result_.end_as(fault.status);
    result_.message = fault.what();
    std::optional<Diagnostic> place = fault.in_kernel ? place_in_kernel() : fault.place;
    if (fault.in_kernel && place) {
      place->message = fault.what();
      result_.message += fmt::format(" The fault is at line {}.", place->line);
    }
    if (place) result_.diagnostics.push_back(*place);
    if (fault.status == Status::stopped) result_.stop({fault.elapsed, fault.elapsed});
    if (result_.expected.empty()) {
      result_.answer.clear();
      result_.forget_data();
    }
  }

  const Oracle& oracle_;
  const Plan& plan_;
  const WorkerSetting& setting_;
  Problem& problem_;
  Result& result_;
  Prober prober_;
  bool has_passed_probes_ = false;
};

}  // namespace

void try_code(const Oracle& oracle, const Plan& plan, const WorkerSetting& setting,
              Problem& problem, Result& result) {
  CodeTrial(oracle, plan, setting, problem, result).run();
}

}  // namespace speedlab
