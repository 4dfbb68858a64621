#include "compute/measure/job_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/measure/other_load.hpp"
#include "compute/measure/projection.hpp"
#include "compute/measure/sampler.hpp"

namespace speedlab {
namespace {

struct Batch {
  Index executions = 1;
  bool in_parts = false;  ///< Whether kernels and copies are timed too, which takes one execution.
};

constexpr Batch once{};
constexpr Batch in_parts{1, true};

/// One variant on one problem, from its preparation to its last execution.
class Trial {
 public:
  Trial(const RunSetting& setting, const VariantCode& variant, Problem& problem, const Job& job)
      : setting_(setting),
        problem_(problem),
        progress_(job.threads.value_or(1)),
        on_cancel_(setting.cancel, [this] { progress_.stop(); }),
        harness_(on_device(job.backend)
                     ? make_gpu_harness(variant, problem, job, setting.plan.gpu, progress_)
                     : make_cpu_harness(variant, problem, job, setting.machine.cpu, progress_)) {}

  [[nodiscard]] const Harness& harness() const { return *harness_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }

  void poison() {
    problem_.reset(setting_.cancel);
    harness_->poison();
  }

  /// Judges the latest execution.
  Judgement check() {
    Judgement judgement = problem_.judge(setting_.cancel);
    if (std::string changed = harness_->on_changed_copies(); !changed.empty()) {
      judgement.correct = false;
      judgement.detail = std::move(changed);
    }
    return judgement;
  }

  /// One more execution, with no time limit: its like has just finished within it.
  Trace trace(Index lead_in) {
    poison();
    if (lead_in > 0) run({lead_in}, {}, 1);
    progress_.start_tracing();
    return harness_->trace(run(in_parts, {}, 1).wall);
  }

  /// Times a batch. One that a pause falls into is dropped and taken again, with a fresh limit.
  Timing run(Batch batch, Duration limit, double share) {
    constexpr int most_tries = 10;
    for (int tries = 0; tries < most_tries; ++tries) {
      Watchdog::Watch watch(setting_.watchdog, progress_,
                            limit * static_cast<double>(batch.executions), share);
      const Timing timing =
          batch.in_parts ? harness_->run_in_parts() : harness_->run(batch.executions);
      const bool paused = watch.end();
      if (paused) progress_.start_over();
      throw_if_cancelled(setting_.cancel);  // After start_over(), which forgets a cancel's stop.
      if (!paused) return timing;
      poison();
    }
    throw std::runtime_error(fmt::format(
        "The process was paused in each of {} tries, so there is no time. Run it without a tool "
        "that keeps stopping it, such as cpulimit.",
        most_tries));
  }

 private:
  const RunSetting& setting_;
  Problem& problem_;
  Progress progress_;
  std::stop_callback<std::function<void()>> on_cancel_;
  std::unique_ptr<Harness> harness_;
};

void mark_wrong(Result& result, const Judgement& judgement, const std::string& where) {
  result.end_as(Status::wrong);
  result.answer = judgement.answer;
  result.expected = judgement.expected;
  if (judgement.answer != judgement.expected) {
    add_sentence(result.message,
                 fmt::format("Expected {} but got {}.", group_digits(judgement.expected),
                             group_digits(judgement.answer)));
  }
  add_sentence(result.message, judgement.detail);
  add_sentence(result.message, where);
}

void mark_stopped(Result& result, const RunSetting& setting, const Progress& progress,
                  Duration elapsed) {
  const Duration of_phase = std::min<Duration>(elapsed, Clock::now() - progress.phase_start());
  const Duration remainder = project_remainder(
      progress, of_phase, setting.workload.find_code(result.job.level, result.job.backend)->cost,
      setting.machine.cpu.allowed_cores);
  result.stop(Overrun{elapsed, elapsed + remainder});
  add_sentence(result.message, fmt::format("Stopped at the time limit of {}; projected to take {}.",
                                           format_round_duration(setting.plan.time_limit),
                                           format_estimate(elapsed + remainder)));
}

bool passes_probes(const RunSetting& setting, const VariantCode& variant, Result& result) {
  if (!setting.workload.probes) return true;
  for (const Input& input : setting.workload.probes(result.job.input)) {
    const std::unique_ptr<Problem> problem = setting.workload.make_problem(input, setting.cancel);
    Trial trial(setting, variant, *problem, result.job);
    trial.poison();
    trial.run(once, {}, 0);
    const Judgement judgement = trial.check();
    if (judgement.correct) continue;
    std::string where = "That was in an untimed test at size " + group_digits(input.size);
    for (const auto& [name, value] : input.options) {
      where += fmt::format(", {} {}", name, group_digits(value));
    }
    mark_wrong(result, judgement, where + ".");
    return false;
  }
  return true;
}

/// Short work has its kernels and copies timed apart from the samples, which the events would slow.
void time_parts(Trial& trial, const Problem& problem, Sampler& sampler) {
  for (int left = sampler.executions_for_parts(); left > 0; --left) {
    if (!problem.is_repeatable()) trial.poison();
    sampler.add_parts(trial.run(in_parts, {}, sampler.share_after_next()));
  }
}

/// For as many rows as the picture has. Empty unless every row has its thread.
std::vector<int> threads_of_pictured_rows(const Progress& progress) {
  const std::vector<short>& all = progress.row_threads();
  std::vector<int> threads;
  if (progress.lanes().size() == 1 || std::ranges::count(all, -1) > 0) return threads;
  const Index rows = std::min<Index>(std::ssize(all), Picture::usual_side);
  for (Index row = 0; row < rows; ++row) threads.push_back(all[row * std::ssize(all) / rows]);
  return threads;
}

/// The samples of short work ran back to back. Alone, it would mostly show its threads waking.
Index lead_in_of_trace(const Problem& problem, const Job& job, Duration median) {
  using namespace std::chrono_literals;
  if (on_device(job.backend) || !problem.is_repeatable() || median > 20ms) return 0;
  return static_cast<Index>(std::clamp(5ms / median, 1.0, 1000.0));
}

/// Gives nothing if the variant was wrong or stopped, which `result` then says.
std::optional<Measurement> take_samples(const RunSetting& setting, const VariantCode& variant,
                                        Problem& problem, Result& result) {
  Trial trial(setting, variant, problem, result.job);
  trial.harness().describe(result);
  Sampler sampler(setting.plan.runs, problem.is_repeatable());
  OtherLoad load;
  int pauses = setting.watchdog.pauses();
  while (!sampler.done()) {
    if (on_device(result.job.backend)) time_parts(trial, problem, sampler);
    if (problem.is_quick_to_judge() || !problem.is_repeatable() || sampler.next_may_be_last()) {
      trial.poison();
    }
    const Timing timing = trial.run({sampler.batch(), sampler.next_may_have_parts()},
                                    setting.plan.time_limit, sampler.share_after_next());
    if (trial.progress().stopped()) {
      mark_stopped(result, setting, trial.progress(),
                   timing.wall / static_cast<double>(sampler.batch()));
      return std::nullopt;
    }
    // What other programs did during a pause took nothing from a sample.
    if (const int now = setting.watchdog.pauses(); std::exchange(pauses, now) != now) load = {};
    sampler.add(timing);
    if (!problem.is_quick_to_judge() && !sampler.done()) continue;
    const Judgement judgement = trial.check();
    if (!judgement.correct) {
      mark_wrong(result, judgement, "");
      return std::nullopt;
    }
    result.answer = judgement.answer;
  }
  result.other_load = load.cores_taken_of(setting.machine.cpu.allowed_cores);
  result.row_threads = threads_of_pictured_rows(trial.progress());
  if (setting.plan.trace) {
    Trace trace =
        trial.trace(lead_in_of_trace(problem, result.job, sampler.measurement().time.median));
    if (const Judgement judgement = trial.check(); !judgement.correct) {
      mark_wrong(result, judgement, "That was in the traced run.");
      return std::nullopt;
    }
    result.trace = std::move(trace);
  }
  return sampler.measurement();
}

std::string on_early_return(const Timing& timing) {
  // Asking an idle GPU whether it is done takes a few microseconds too.
  if (timing.unawaited < std::chrono::microseconds(200)) return "";
  return fmt::format("A stopwatch round it would claim {}, but the GPU went on for another {}.",
                     format_duration(timing.wall - timing.unawaited),
                     format_duration(timing.unawaited));
}

/// A mistake is checked like any variant, but never timed, and spared the probes: whether it gets
/// away with the user's own input is what it is there to show.
void try_mistake(const RunSetting& setting, const VariantCode& variant, Problem& problem,
                 Result& result) {
  constexpr int usual_tries = 3;
  // Until the launches have found their size, the host waits for the GPU between them.
  const int warm_ups = on_device(result.job.backend) ? 2 : 0;
  const int tries = setting.plan.runs.value_or(usual_tries);
  Trial trial(setting, variant, problem, result.job);
  trial.harness().describe(result);
  for (int done = -warm_ups; done < tries; ++done) {
    trial.poison();
    const Timing timing =
        trial.run(once, setting.plan.time_limit, std::max(0.0, done + 1.0) / tries);
    if (trial.progress().stopped()) {
      result.end_as(Status::skipped);
      add_sentence(result.message, "It passed the time limit before it gave an answer.");
      return;
    }
    if (done < 0) continue;
    const Judgement judgement = trial.check();
    if (!judgement.correct) {
      mark_wrong(result, judgement, on_early_return(timing));
      return;
    }
    result.answer = judgement.answer;
  }
  result.end_as(Status::lucky);
  add_sentence(result.message,
               fmt::format("The answer {} was right in {}, but the bug is still there.",
                           group_digits(result.answer), count_of(tries, "run")));
}

}  // namespace

void measure_job(const RunSetting& setting, const VariantCode& variant, Problem& problem,
                 Result& result) {
  if (setting.workload.find_level(variant.level)->mistake) {
    try_mistake(setting, variant, problem, result);
    return;
  }
  std::optional<Measurement> measurement = take_samples(setting, variant, problem, result);
  // The probes come last, so that a wrong variant is shown wrong on the user's input if it can be.
  if (!measurement || !passes_probes(setting, variant, result)) return;
  if (measurement->samples.size() == 1) add_sentence(result.message, "One sample only.");
  result.pass(std::move(*measurement));
}

}  // namespace speedlab
