#include "compute/code/timed_rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

using namespace std::chrono_literals;

/// Short work first runs untimed for a few milliseconds, as built-in work runs back to back.
int lead_in_for(Duration batch_time) {
  return batch_time > 20ms ? 0 : static_cast<int>(std::clamp(3ms / batch_time, 1.0, 3.0));
}

void require_within(Seconds time_limit, Duration wall) {
  if (time_limit == Seconds{} || wall <= time_limit) return;
  CaseFailure fault(Status::stopped, fmt::format("It passed the time limit of {}.",
                                                 format_round_duration(time_limit)));
  fault.elapsed = time_limit;
  throw CaseFailure(fault);
}

}  // namespace

Timing timing_in_parts(const Trace& trace) {
  Timing timing{trace.length, Duration{}, Duration{}};
  for (const Span& span : trace.spans) {
    *(span.work == Work::kernel ? timing.kernels : timing.copies) += span.end - span.begin;
  }
  return timing;
}

TimedRounds::TimedRounds(const Oracle& oracle, Problem& problem, WorkerLink& worker, Result& result,
                         std::stop_token cancel)
    : oracle_(oracle),
      problem_(problem),
      worker_(worker),
      result_(result),
      cancel_(std::move(cancel)),
      slots_(slots_of(problem)),
      has_inputs_(
          std::ranges::any_of(slots_, [](const Slot& slot) { return !slot.input.empty(); })),
      changes_data_(has_inputs_ && !oracle.fill) {}

void TimedRounds::require_right(const Judgement& judgement, const std::string& when) {
  if (judgement.correct) return;
  result_.answer = judgement.answer;
  result_.expected = judgement.expected;
  const std::string detail = judgement.detail.empty()
                                 ? fmt::format("Got {}, wanted {}.", group_digits(judgement.answer),
                                               group_digits(judgement.expected))
                                 : judgement.detail;
  throw CaseFailure(Status::wrong, when + detail);
}

void TimedRounds::keep_data_of(const Problem& checked) {
  result_.excerpts = checked.excerpts();
  result_.pictures = checked.pictures();
}

Duration TimedRounds::run_first() {
  worker_.load(slots_);
  latest_ = worker_.run(slots_, {});
  const Judgement judgement = problem_.judge_outputs(cancel_);
  keep_data_of(problem_);
  require_right(judgement, fmt::format("At size {}: ", group_digits(problem_.input().size)));
  result_.answer = judgement.answer;
  return latest_.walls.front();
}

/// A problem without data differs in its size, evenly to both sides, and in what it looks for.
Input TimedRounds::varied_input() {
  const WorkloadCode& workload = *oracle_.workload;
  Input input = problem_.input();
  const bool sizes_buffers =
      std::ranges::any_of(workload.parameters, [](const Parameter& parameter) {
        return parameter.is_buffer() && !parameter.amount.names().empty();
      });
  if (!sizes_buffers) {
    const Index reach =
        std::min({std::max<Index>(input.size / 500, 8), (input.size - oracle_.smallest) / 4,
                  workload.size.largest - input.size});
    if (reach > 0) input.size += static_cast<Index>(random_() % (2 * reach + 1)) - reach;
  }
  return workload.vary_options ? workload.vary_options(input, random_) : input;
}

const RoundOutcome& TimedRounds::run_changing(Round round) {
  constexpr Index most_inputs = 251;
  const auto start = Clock::now();
  round.seed = static_cast<std::uint32_t>(random_());
  const int changes = round.batch == 1 ? 64 : 1;
  round.changes = changes_data_ ? changes : 0;
  std::vector<Input> inputs;
  for (Index count = 0; !has_inputs_ && count < std::min(most_inputs, round.executions());
       ++count) {
    round.values.push_back(values_at(problem_.workload(), inputs.emplace_back(varied_input())));
  }
  latest_ = worker_.run(slots_, round);

  std::unique_ptr<Problem> varied;
  if (!inputs.empty()) {
    varied =
        oracle_.workload->make_problem(inputs[(round.executions() - 1) % inputs.size()], cancel_);
    const Slots own = slots_of(*varied);
    for (std::size_t index = 0; index < own.size(); ++index)
      std::ranges::copy(slots_[index].output, own[index].output.begin());
  }
  const Judgement judgement = (varied ? *varied : problem_).judge_outputs(cancel_);
  if (!judgement.correct) keep_data_of(varied ? *varied : problem_);
  require_right(judgement,
                "It was right at first, and wrong in a later, timed call with other input. It may "
                "remember an answer, skip work, or have a race. ");
  overhead_ = Clock::now() - start - std::reduce(latest_.walls.begin(), latest_.walls.end());
  return latest_;
}

Measurement TimedRounds::sample(Duration first, std::optional<int> runs, Seconds time_limit) {
  require_within(time_limit, first);
  Sampler sampler(runs, problem_.is_repeatable());
  sampler.add({first});
  Duration latest = first;
  // Even work too long to repeat in the usual time runs once on other input, and is checked.
  for (bool has_changed = false; !sampler.done() || !has_changed; has_changed = true) {
    Round round{.batch = sampler.batch()};
    if (latest < 20ms && has_changed) round.lead_in = lead_in_for(latest);
    if (sampler.samples() > 0 && !sampler.done()) {
      // A check may cost far more than an execution, so a round lasts about as long as its check.
      const double fitting = std::clamp<Duration>(overhead_, 60ms, 500ms) / latest;
      round.timings = static_cast<int>(std::clamp(fitting, 1.0, 200.0));
      if (round.timings > 4) round.timings -= static_cast<int>(random_() % 3);
    }
    for (const Duration wall : run_changing(round).walls) {
      require_within(time_limit, wall / static_cast<double>(round.batch));
      if (!sampler.done()) sampler.add({latest = wall});
    }
  }
  if (on_device(result_.job.backend)) {
    const Duration one = latest / static_cast<double>(sampler.batch());
    const Round parts{worker::Task::solve_in_parts, lead_in_for(one),
                      static_cast<int>(std::clamp(200ms / one, 1.0, 25.0))};
    for (const Trace& trace : run_changing(parts).traces) sampler.add_parts(timing_in_parts(trace));
  }
  return sampler.measurement();
}

Trace TimedRounds::trace() {
  const int lead_in = lead_in_for(latest_.walls.back());
  Trace trace = run_changing({worker::Task::solve_in_parts, lead_in}).traces.front();
  const bool on_gpu = on_device(result_.job.backend);
  trace.lanes = on_gpu ? 3 : std::max(latest_.threads, 1);
  std::erase_if(trace.spans, [&](const Span& span) { return span.lane >= trace.lanes; });
  if (on_gpu && !trace.spans.empty()) trace.length = std::max(trace.spans.back().end, Duration(1));
  return trace;
}

}  // namespace speedlab
