#include "compute/measure/trial.hpp"

#include <fmt/format.h>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/measure/projection.hpp"

namespace speedlab {

Trial::Trial(const RunSetting& setting, Executor& executor, Problem& problem, Result& result)
    : setting_(setting),
      problem_(problem),
      result_(result),
      cost_(executor.cost()),
      progress_(result.job.threads.value_or(1)),
      on_cancel_(setting.cancel, [this] { progress_.stop(); }),
      harness_(executor.start(problem, progress_)) {}

Timing Trial::run(Batch batch, Duration limit, double share) {
  constexpr int most_tries = 10;
  const auto executions = static_cast<double>(batch.executions);
  if (harness_->keeps_time_limit()) limit = {};
  for (int tries = 0; tries < most_tries; ++tries) {
    Watchdog::Watch watch(setting_.watchdog, progress_, limit * executions, share);
    const Timing timing =
        batch.in_parts ? harness_->run_in_parts() : harness_->run(batch.executions);
    const bool paused = watch.end();
    if (paused) progress_.start_over();
    throw_if_cancelled(setting_.cancel);  // After start_over(), which forgets a cancel's stop.
    if (progress_.stopped()) throw stopped_after(timing.wall / executions);
    if (!paused) return timing;
    reset();
  }
  throw std::runtime_error(
      fmt::format("The process was paused in each of {} tries, so there is no time. Run it "
                  "without a tool that keeps stopping it, such as cpulimit.",
                  most_tries));
}

CaseFailure Trial::stopped_after(Duration elapsed) const {
  const Duration of_phase = std::min<Duration>(elapsed, Clock::now() - progress_.phase_start());
  const Duration whole =
      elapsed + project_remainder(progress_, of_phase, cost_, setting_.machine.cpu.allowed_cores);
  CaseFailure failure(
      Failure::time_limit,
      fmt::format("Stopped at the time limit of {}; projected to take {}.",
                  format_round_duration(setting_.plan.time_limit), format_estimate(whole)));
  failure.overrun = {elapsed, whole};
  return failure;
}

std::string Trial::require_right(const std::string& remark) {
  const Judgement judgement = harness_->judge(problem_, setting_.cancel);
  if (judgement.correct) return judgement.answer;
  result_.answer = judgement.answer;
  result_.expected = judgement.expected;
  std::string message;
  if (judgement.answer != judgement.expected) {
    message = fmt::format("Expected {} but got {}.", group_digits(judgement.expected),
                          group_digits(judgement.answer));
  }
  add_sentence(message, judgement.detail);
  add_sentence(message, remark);
  throw CaseFailure(Failure::wrong_answer, message);
}

Trace Trial::trace(Index lead_in) {
  reset();
  if (lead_in > 0) run({lead_in}, {}, 1);
  progress_.start_tracing();
  return harness_->trace(run(in_parts, {}, 1).wall);
}

}  // namespace speedlab
