#include "compute/measure/job_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compute/base/quantities.hpp"
#include "compute/measure/other_load.hpp"
#include "compute/measure/sampler.hpp"
#include "compute/measure/trial.hpp"

namespace speedlab {
namespace {

/// Short work has its kernels and copies timed apart from the samples, which the events would slow.
void time_parts(Trial& trial, const Problem& problem, Sampler& sampler) {
  for (int left = sampler.executions_for_parts(); left > 0; --left) {
    if (!problem.is_repeatable()) trial.reset();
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

/// The one sampling loop, for built-in code and for everyone else's.
Measurement take_samples(const RunSetting& setting, Trial& trial, const Problem& problem,
                         Result& result) {
  Sampler sampler(setting.plan.runs, problem.is_repeatable());
  const auto load_from_now = [&] { return OtherLoad(trial.harness().cpu_time_elsewhere()); };
  OtherLoad load = load_from_now();
  int pauses = setting.watchdog.pauses();
  while (!sampler.done()) {
    if (on_device(result.job.backend)) time_parts(trial, problem, sampler);
    if (problem.is_quick_to_judge() || !problem.is_repeatable() || sampler.next_may_be_last())
      trial.reset();
    sampler.add(trial.run({sampler.batch(), sampler.next_may_have_parts()}, setting.plan.time_limit,
                          sampler.share_after_next()));
    // What other programs did during a pause took nothing from a sample.
    if (const int now = setting.watchdog.pauses(); std::exchange(pauses, now) != now)
      load = load_from_now();
    if (problem.is_quick_to_judge() || sampler.done()) result.answer = trial.require_right();
  }
  result.other_load =
      load.cores_taken_of(setting.machine.cpu.allowed_cores, trial.harness().cpu_time_elsewhere());
  result.row_threads = threads_of_pictured_rows(trial.progress());

  if (setting.plan.trace) {
    Trace trace =
        trial.trace(lead_in_of_trace(problem, result.job, sampler.measurement().time.median));
    trial.require_right("That was in the traced run.");
    if (!trace.spans.empty()) result.trace = std::move(trace);
  }
  return sampler.measurement();
}

std::string on_early_return(const Timing& timing) {
  // Asking an idle GPU whether it is done takes a few microseconds too.
  if (timing.unawaited < std::chrono::microseconds(200)) return "";
  return fmt::format("A stopwatch round it would claim {}, but the kernel went on for another {}.",
                     format_duration(timing.wall - timing.unawaited),
                     format_duration(timing.unawaited));
}

/// A mistake is judged like any variant, but never timed, and spared the other cases: whether it
/// gets away with the user's own input is what it is there to show.
void try_mistake(const RunSetting& setting, Trial& trial, Result& result) {
  constexpr int usual_tries = 3;
  // Until the launches have found their size, the host waits for the GPU between them.
  const int warm_ups = on_device(result.job.backend) ? 2 : 0;
  const int tries = setting.plan.runs.value_or(usual_tries);
  for (int done = -warm_ups; done < tries; ++done) {
    trial.reset();
    const Timing timing =
        trial.run(once, setting.plan.time_limit, std::max(0.0, done + 1.0) / tries);
    if (done >= 0) result.answer = trial.require_right(on_early_return(timing));
  }
  add_sentence(result.message,
               fmt::format("The answer {} was right in {}, but the bug is still there.",
                           group_digits(result.answer), count_of(tries, "run")));
}

void run_cases(const RunSetting& setting, Executor& executor, Problem& problem, Evidence& evidence,
               Result& result) {
  {
    Trial trial(setting, executor, problem, result);
    trial.harness().describe(result);
    if (evidence.is_mistake) try_mistake(setting, trial, result);
    if (evidence.is_mistake || evidence.first_fault() != nullptr) return;
    evidence.measurement = take_samples(setting, trial, problem, result);
  }
  executor.finish(problem, *evidence.measurement);
}

}  // namespace

Evidence gather_evidence(const RunSetting& setting, Executor& executor,
                         const std::function<Problem&()>& problem, Result& result) {
  Evidence evidence = executor.first_evidence();
  if (evidence.compile_error || evidence.is_emulated) return evidence;
  Problem& timed = problem();
  try {
    run_cases(setting, executor, timed, evidence, result);
  } catch (const CaseFailure& failure) {
    executor.explain(evidence.failure.emplace(failure), timed);
  }
  return evidence;
}

}  // namespace speedlab
