#include "compute/code/worker_harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "compute/base/quantities.hpp"

namespace speedlab {

using namespace std::chrono_literals;

static Timing take_first(std::deque<Timing>& timings) {
  const Timing first = timings.front();
  timings.pop_front();
  return first;
}

std::string wrong_answer_text(const Judgement& judgement) {
  if (!judgement.detail.empty()) return judgement.detail;
  return fmt::format("Got {}, wanted {}.", group_digits(judgement.answer),
                     group_digits(judgement.expected));
}

Timing timing_in_parts(const Trace& trace) {
  Timing timing{trace.length, Duration{}, Duration{}};
  for (const Span& span : trace.spans) {
    *(span.work == Work::kernel ? timing.kernels : timing.copies) += span.end - span.begin;
  }
  // The worker holds the GPU back while it queues the work, and that is no part of an execution.
  timing.wall = std::max(*timing.kernels + *timing.copies, Duration(1));
  return timing;
}

WorkerHarness::WorkerHarness(const Oracle& oracle, Problem& problem, WorkerLink& worker,
                             Result& result, const Progress& progress)
    : oracle_(oracle),
      problem_(problem),
      worker_(worker),
      result_(result),
      progress_(progress),
      slots_(slots_of(problem)),
      is_on_device_(on_device(result.job.backend)) {
  worker_.load(slots_);
  const worker::Task task = is_on_device_ ? worker::Task::solve_in_parts : worker::Task::solve;
  latest_ = worker_.run(slots_, {.task = task, .is_timed = true});
  first_judgement_ = problem_.judge_outputs(worker_.setting().cancel);
  result_.excerpts = problem_.excerpts();
  result_.pictures = problem_.pictures();
  require_right(problem_, first_judgement_,
                fmt::format("At size {}: ", group_digits(problem_.input().size)));
  first_timing_ = timing_at(0);
  execution_ = first_timing_.wall;
}

void WorkerHarness::require_right(const Problem& judged, const Judgement& judgement,
                                  const std::string& when) {
  if (judgement.correct) return;
  result_.answer = judgement.answer;
  result_.expected = judgement.expected;
  result_.excerpts = judged.excerpts();
  result_.pictures = judged.pictures();
  throw CaseFailure(Failure::wrong_answer, when + wrong_answer_text(judgement));
}

Timing WorkerHarness::timing_at(std::size_t index) const {
  const bool has_parts =
      is_on_device_ && !latest_.traces.empty() && !worker_.setting().program.has_host_pointers;
  Timing timing = has_parts ? timing_in_parts(latest_.traces[index]) : Timing{latest_.walls[index]};
  if (has_ranks(result_.job.backend)) timing.communication = latest_.communications[index];
  // A worker is stopped only a little after the limit.
  const Seconds limit = worker_.setting().time_limit;
  if (limit > Seconds{} && timing.wall > limit * static_cast<double>(batch_))
    throw at_time_limit(limit);
  return timing;
}

/// A problem without data differs in its size, evenly to both sides, and in what it looks for.
Input WorkerHarness::varied_input() {
  const WorkloadCode& workload = *oracle_.workload;
  Input input = problem_.input();
  const bool sizes_buffers =
      std::ranges::any_of(workload.parameters, [](const Parameter& parameter) {
        return parameter.is_buffer() && !parameter.amount.names().empty();
      });
  if (!sizes_buffers && !oracle_.has_stored_answers) {
    const Index reach =
        std::min({std::max<Index>(input.size / 500, 8), (input.size - oracle_.smallest) / 4,
                  workload.size.largest - input.size});
    if (reach > 0) input.size += static_cast<Index>(random_() % (2 * reach + 1)) - reach;
  }
  return workload.vary_options ? workload.vary_options(input, random_) : input;
}

void WorkerHarness::run_changing(Round round) {
  constexpr Index most_inputs = 251;
  const auto start = Clock::now();
  const std::stop_token& cancel = worker_.setting().cancel;
  round.is_timed = true;
  round.seed = static_cast<std::uint32_t>(random_());
  const int changes = round.batch == 1 ? 64 : 1;
  round.changes = has_inputs(slots_) && !oracle_.fill ? changes : 0;
  std::vector<Input> inputs;
  while (!has_inputs(slots_) && std::ssize(inputs) < std::min(most_inputs, round.executions()))
    round.values.push_back(values_at(problem_.workload(), inputs.emplace_back(varied_input())));
  latest_ = worker_.run(slots_, round);
  has_changed_input_ = true;

  std::unique_ptr<Problem> varied;
  if (!inputs.empty()) {
    varied =
        oracle_.workload->make_problem(inputs[(round.executions() - 1) % inputs.size()], cancel);
    const Slots own = slots_of(*varied);
    for (std::size_t index = 0; index < own.size(); ++index)
      std::ranges::copy(slots_[index].output, own[index].output.begin());
  }
  Problem& judged = varied ? *varied : problem_;
  require_right(judged, judged.judge_outputs(cancel),
                "It was right at first, and wrong in a later, timed call with other input. It may "
                "remember an answer, skip work, or have a race. ");
  execution_ = latest_.walls.back() / static_cast<double>(round.batch);
  overhead_ = Clock::now() - start - std::reduce(latest_.walls.begin(), latest_.walls.end());
}

Round WorkerHarness::round_of(worker::Task task, Index batch, Duration length, int most) {
  const Duration each = execution_ * static_cast<double>(batch);
  // Short work first runs untimed for a few milliseconds, as built-in work runs back to back.
  const int lead_in = each > 20ms ? 0 : static_cast<int>(std::clamp(3ms / each, 1.0, 3.0));
  int timings = static_cast<int>(std::clamp<double>(length / each, 1, most));
  if (timings > 25) timings -= static_cast<int>(random_() % 3);
  return {task, lead_in, timings, batch};
}

void WorkerHarness::refill(std::deque<Timing>& timings, const Round& round) {
  batch_ = round.batch;
  run_changing(round);
  walls_.clear();
  for (std::size_t index = 0; index < latest_.walls.size(); ++index)
    timings.push_back(timing_at(index));
}

Timing WorkerHarness::run(Index batch) {
  if (!std::exchange(has_given_first_, true)) return first_timing_;
  if (batch != batch_ || walls_.empty()) {
    // A judgement may cost far more than an execution, so a round lasts about as long as that. A
    // batch that is too short to be a sample is only there to find the right length.
    const bool is_sample =
        execution_ * static_cast<double>(batch) >= 1ms || !problem_.is_repeatable();
    refill(walls_, round_of(worker::Task::solve, batch,
                            std::clamp<Duration>(overhead_, 60ms, 500ms), is_sample ? 200 : 1));
  }
  return take_first(walls_);
}

Timing WorkerHarness::run_in_parts() {
  if (!has_given_first_ || (!is_on_device_ && !progress_.tracing())) return run(1);
  if (progress_.tracing()) parts_.clear();
  if (parts_.empty())
    refill(parts_, round_of(worker::Task::solve_in_parts, 1, 200ms, progress_.tracing() ? 1 : 25));
  return take_first(parts_);
}

Judgement WorkerHarness::judge(Problem& /*problem*/, const std::stop_token& /*cancel*/) {
  // Even work too long to repeat in the usual time runs once on other input.
  if (!has_changed_input_ && first_timing_.wall > 1s) {
    is_on_device_ ? refill(parts_, {worker::Task::solve_in_parts}) : refill(walls_, {});
  }
  if (!has_noted_threads_ && has_changed_input_) note_threads();
  return first_judgement_;  // A wrong one has been thrown.
}

Trace WorkerHarness::trace(Duration length) const {
  Trace trace = latest_.traces.front();
  trace.length = length;
  if (is_on_device_) {
    trace.lanes = 3;
    trace.waits.reset();
    std::erase_if(trace.spans, [&](const Span& span) { return span.lane >= trace.lanes; });
    if (worker_.setting().program.has_host_pointers) trace.spans.clear();
    return trace;
  }
  if (has_ranks(result_.job.backend)) {
    trace.lanes = result_.ranks;
    trace.waits.reset();
    std::erase_if(trace.spans, [&](const Span& span) { return span.lane >= trace.lanes; });
    if (trace.spans.empty()) add_sentence(result_.message, "It has too many ranks for a timeline.");
    return trace;
  }
  int seen = 0;
  for (const auto* spans : {&trace.spans, &trace.waits.value()}) {
    for (const Span& span : *spans) seen = std::max(seen, span.lane + 1);
  }
  trace.lanes = std::max(latest_.threads, seen);
  // Where the other threads were out of the hooks' sight, one would seem to do all the work.
  const bool had_others = latest_.threads > 1 || (latest_.cores > 1.3 && length > 50us);
  if (seen == 0 || (seen == 1 && had_others && is_threaded(result_.job.backend))) {
    trace.spans.clear();
    add_sentence(result_.message, "It has no timeline, since its threads could not be followed.");
  }
  return trace;
}

void WorkerHarness::describe(Result& result) const {
  if (result.job.block) result.block = worker_.setting().block;
  result.hosts = worker_.hosts();
}

void WorkerHarness::note_threads() {
  has_noted_threads_ = true;
  const int team = latest_.threads;
  switch (result_.job.backend) {
    case Backend::openmp:
      if (std::max(team, 1) == result_.threads) break;
      result_.threads = std::max(team, 1);
      add_sentence(result_.message,
                   team == 0 ? "It starts no team of threads."
                             : fmt::format("It sets its own number of threads, {}.", team));
      break;
    case Backend::serial:
      if (latest_.cores <= 1.3 || execution_ < 50us) break;
      add_sentence(result_.message,
                   fmt::format("It is not serial: threads of its own kept {:.1f} cores busy.",
                               latest_.cores));
      break;
    case Backend::threads:
    case Backend::cuda:
    case Backend::opencl:
    case Backend::mpi:
      break;
  }
}

Seconds WorkerHarness::cpu_time_elsewhere() const {
  return worker_.cpu_time() + oracle_.cpu_time();
}

}  // namespace speedlab
