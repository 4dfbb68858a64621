#include "compute/code/worker_link.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/mpi/rank_keeper.hpp"
#include "compute/code/program_text.hpp"
#include "compute/code/worker_confinement.hpp"
#include "compute/code/worker_faults.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/platform/process_filter.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

constexpr std::chrono::milliseconds worker_look{50};

worker::Layout layout_of(const Slot& slot) {
  const Parameter& parameter = *slot.parameter;
  // A stray write must change an output's guard, even if it copies an input's, or adds to NaN.
  constexpr std::uint8_t large_and_finite = 0x5A;
  const std::uint8_t poison = poison_of(parameter.type);
  return {static_cast<worker::Role>(parameter.role),
          parameter.type.bytes,
          slot.bytes(),
          poison,
          parameter.role == Role::in ? poison : large_and_finite,
          parameter.is_spare};
}

worker::Changes changes_for(const Slot& slot, std::mt19937_64& random) {
  worker::Changes changes{random(), {}};
  const auto bytes = static_cast<std::size_t>(slot.parameter->type.bytes);
  for (auto& item : changes.pool)
    std::memcpy(item, &slot.input[random() % slot.items() * bytes], bytes);
  return changes;
}

worker::Filter filter_for(Refusal refusal) {
  const std::string program = filter_against_processes(refusal);
  worker::Filter filter{{}, static_cast<std::uint32_t>(program.size())};
  if (program.copy(filter.program, sizeof filter.program) < program.size())
    throw std::logic_error("The seccomp filter is too long.");
  return filter;
}

[[noreturn]] void throw_garbled() {
  throw CaseFailure(Failure::crash,
                    "It damaged the worker that runs it, perhaps by writing out of bounds.");
}

void add_to_trace(const worker::Span& span, int ranks, Trace& trace) {
  if (span.lane < 0 || span.lane >= Plan::most_threads || span.work < worker::Work::busy ||
      span.work > worker::Work::message || !(span.begin >= 0) || !(span.end >= span.begin)) {
    throw_garbled();
  }
  const Duration begin = std::min(Duration(span.begin), trace.length);
  const Duration end = std::min(Duration(span.end), trace.length);
  if (span.work == worker::Work::message) {
    if (span.lane >= ranks || span.to < 0 || span.to >= ranks || span.bytes < 0) throw_garbled();
    trace.messages.push_back({span.lane, span.to, begin, end, span.bytes});
    return;
  }
  const bool is_wait = span.work == worker::Work::lock || span.work == worker::Work::barrier;
  (is_wait && trace.waits ? *trace.waits : trace.spans)
      .push_back({span.lane, static_cast<Work>(span.work), begin, end});
}

std::unique_ptr<WorkerKeeper> keeper_for(const WorkerSetting& setting,
                                         const std::filesystem::path& folder, Index memory) {
  if (setting.program.axis == Axis::ranks)
    return std::make_unique<RankKeeper>(setting, folder, memory);
  return std::make_unique<WorkerKeeper>(setting, memory);
}

}  // namespace

CaseFailure at_time_limit(Seconds limit) {
  CaseFailure failure(Failure::time_limit, fmt::format("It was stopped at the time limit of {}.",
                                                       format_round_duration(limit)));
  failure.overrun = {limit, limit};
  return failure;
}

WorkerLink::WorkerLink(WorkerSetting setting)
    : setting_(std::move(setting)),
      // Never all that the machine has.
      memory_limit_(std::min(usual_memory_limit(setting_), free_memory().bytes / 10 * 9)),
      reads_values_(setting_.whole_program == nullptr ||
                    ProgramText(*setting_.whole_program).reads_values()),
      keeper_(keeper_for(setting_, folder_.path(), memory_limit_)),
      process_(worker_confinement(setting_, folder_.path(), memory_limit_, *keeper_)) {}

int WorkerLink::hosts() const { return keeper_->hosts(); }

bool WorkerLink::has_deadlocked() const { return keeper_->has_deadlocked(); }

std::string WorkerLink::last_words() const { return keeper_->last_words(process_); }

void WorkerLink::dismiss_ranks() { keeper_->dismiss(process_); }

WorkerLink::~WorkerLink() {
  keeper_->hang_up();
  process_.end(std::chrono::milliseconds(is_idle_ && !setting_.cancel.stop_requested() ? 300 : 0));
}

void WorkerLink::supervise(Clock::time_point since, bool is_executing) {
  throw_if_cancelled(setting_.cancel);
  const bool is_program = setting_.whole_program != nullptr;
  if (lacks_input()) {
    throw CaseFailure(
        Failure::crash,
        std::string("It waits for input: it reads from standard input, where nobody types. ") +
            (is_program ? "Put what you would type in a file, and name that with --input. In the "
                          "window, it is under Input."
                        : "All its input is in its parameters."));
  }
  if (!is_program && process_.output_bytes() > most_worker_output) {
    throw CaseFailure(Failure::crash, fmt::format("It printed over {} of output.",
                                                  format_bytes(most_worker_output)));
  }
  keeper_->require_alive(process_, earlier_prints_, parameters_);
  if (is_executing) keeper_->require_progress(since, loaded_bytes_);
  if (setting_.time_limit == Seconds{}) return;

  // The worker holds its notices back for up to 50 ms. Starting CUDA can take seconds.
  const Seconds silence = Clock::now() - since;
  // An OpenCL driver may compile a kernel again at its first launch on arrays of a new size.
  const Seconds slack{is_newly_loaded_ && setting_.program.is_opencl() ? 3 : 0.1};
  if (is_executing && silence > setting_.time_limit + slack) {
    const CaseFailure late = at_time_limit(setting_.time_limit);
    if (!is_program) throw keeper_->with_whereabouts(late);
    throw keeper_->with_whereabouts(
        late.reworded(std::string(late.what()) +
                      " If it does end, give it a smaller size or a longer --time-limit."));
  }
  const Seconds patience = setting_.time_limit + Seconds(on_device(setting_.backend) ? 30 : 5);
  if (!is_executing && silence > patience) {
    throw keeper_->with_whereabouts(
        {Failure::hang,
         fmt::format("It hung for {} outside solve, perhaps in a global's constructor.",
                     format_round_duration(patience))});
  }
}

void WorkerLink::send_bytes(const void* bytes, std::size_t count) {
  std::span rest(static_cast<const std::byte*>(bytes), count);
  for (auto since = Clock::now(); !rest.empty();) {
    const std::size_t sent = process_.send(rest, worker_look);
    if (sent > 0) since = Clock::now();
    rest = rest.subspan(sent);
    supervise(since, false);
  }
}

void WorkerLink::receive_bytes(void* bytes, std::size_t count, bool is_executing) {
  std::span rest(static_cast<std::byte*>(bytes), count);
  for (auto since = Clock::now(); !rest.empty();) {
    const auto asked = Clock::now();
    const std::size_t received = process_.receive(rest, worker_look);
    const bool stood_still = Clock::now() - asked > std::chrono::seconds(1);
    must_repeat_ = must_repeat_ || (stood_still && is_executing);
    if (received > 0 || stood_still) since = Clock::now();
    rest = rest.subspan(received);
    supervise(since, is_executing);
  }
}

void WorkerLink::send_setup_once() {
  if (std::exchange(has_setup_, true)) return;
  keeper_->await_start(process_);
  // A whole program's system("pause") fails, and it goes on.
  const Refusal of_own_code = setting_.whole_program != nullptr ? Refusal::error : Refusal::signal;
  const worker::Setup setup{setting_.threads,
                            setting_.gpu,
                            setting_.schedules,
                            setting_.has_lanes_as_threads,
                            setting_.program.has_host_pointers,
                            filter_for(Refusal::error),
                            filter_for(of_own_code),
                            keeper_->memory_of_other_ranks()};
  send_bytes(&setup, sizeof setup);
}

Slots WorkerLink::without_secrets(Slots slots) const {
  static const Parameter blank = value<int>("", "0");
  for (Slot& slot : slots) {
    if (slot.parameter->is_private && setting_.lab_data == nullptr) slot = {&blank};
  }
  return slots;
}

void WorkerLink::load(const Slots& all) {
  const Slots slots = without_secrets(all);
  is_idle_ = false;
  send_setup_once();
  is_newly_loaded_ = true;
  parameters_.clear();
  loaded_bytes_ = 0;
  std::vector<worker::Layout> layouts;
  for (const Slot& slot : slots) {
    parameters_.push_back(slot.parameter);
    layouts.push_back(layout_of(slot));
    loaded_bytes_ += slot.bytes();
  }
  const worker::Order order{worker::Task::load, static_cast<std::int32_t>(slots.size())};
  send_bytes(&order, sizeof order);
  send_bytes(layouts.data(), layouts.size() * sizeof(worker::Layout));
  for (const Slot& slot : slots) send_bytes(slot.input.data(), slot.input.size());
  is_idle_ = true;
}

void WorkerLink::send_values(const std::vector<Argument>& values) {
  std::vector<worker::Value> sent;
  sent.reserve(values.size() + 1);
  for (const Argument& value : values) sent.push_back({nullptr, value.integer, value.real});
  const Block& block = setting_.block;
  const bool takes_block = setting_.program.axis == Axis::block;
  sent.push_back({nullptr, takes_block ? block.columns + (block.rows << 16) : setting_.threads, 0});
  send_bytes(sent.data(), sent.size() * sizeof(worker::Value));
}

RoundOutcome WorkerLink::run(const Slots& slots, const Round& round) {
  constexpr int most_tries = 10;
  for (int tries = 0; tries < most_tries; ++tries) {
    RoundOutcome outcome = run_once(without_secrets(slots), round);
    if (!std::exchange(must_repeat_, false)) return outcome;
  }
  throw CaseFailure(Failure::machine,
                    "In each of ten tries the machine stood still, or the worker's clock disagreed "
                    "with Speedlab's own, so there is no time.");
}

RoundOutcome WorkerLink::run_once(const Slots& slots, const Round& round) {
  is_idle_ = false;
  const worker::Order order{round.task,    0,
                            round.lead_in, round.timings,
                            round.batch,   std::max(1, static_cast<int>(round.values.size())),
                            round.changes, round.seed};
  send_bytes(&order, sizeof order);
  std::vector<Argument> own;
  for (const Slot& slot : slots) own.push_back(slot.value);
  if (round.values.empty()) send_values(own);
  for (const std::vector<Argument>& values : round.values) send_values(values);

  std::mt19937_64 random(round.seed);
  std::vector<std::pair<const Slot*, worker::Changes>> changes;
  for (const Slot& slot : slots) {
    if (round.changes == 0 || slot.input.empty()) continue;
    // A spare buffer stays a copy of the one before it.
    const worker::Changes own_changes =
        slot.parameter->is_spare ? changes.back().second : changes_for(slot, random);
    send_bytes(&own_changes, sizeof own_changes);
    changes.emplace_back(&slot, own_changes);
  }

  char ready = 0;
  receive_bytes(&ready, 1);
  const auto start = Clock::now();
  RoundOutcome outcome;
  if (round.task != worker::Task::fill) receive_timings(round, outcome);
  const Duration elapsed = Clock::now() - start;
  is_newly_loaded_ = false;
  worker::Summary summary{};
  receive_bytes(&summary, sizeof summary, round.task == worker::Task::fill);
  for (auto& [slot, of_input] : changes) {
    const worker::Layout layout = layout_of(*slot);
    for (Index left = round.executions() * round.changes; left > 0; --left)
      of_input.apply(slot->input.data(), layout);
  }
  receive_buffers(slots, round.task == worker::Task::fill);

  // The slack is for this process's own waking.
  const bool is_believed = Duration(summary.elapsed) > 0.8 * elapsed - std::chrono::milliseconds(5);
  must_repeat_ = must_repeat_ || (round.is_timed && !is_believed);
  if (summary.cpu_time >= 0) cpu_time_ = Duration(summary.cpu_time);
  if (summary.overrun >= std::ssize(slots)) throw_garbled();
  if (summary.overrun >= 0) {
    const std::vector<std::string>& own_names = setting_.program.parameter_names;
    throw CaseFailure(
        Failure::wrong_answer,
        fmt::format("It wrote out of bounds, {} of {}.",
                    summary.overrun_is_before != 0 ? "before the start" : "past the end",
                    own_names.empty() ? parameters_[summary.overrun]->name
                                      : own_names.at(summary.overrun)));
  }
  outcome.threads = std::clamp(summary.threads, 0, Plan::most_threads);
  outcome.cores = summary.cores;
  if (!outcome.traces.empty()) outcome.traces.back().joined = summary.is_joined != 0;
  outcome.has_filled = summary.has_filled != 0;
  return outcome;
}

void WorkerLink::receive_timings(const Round& round, RoundOutcome& outcome) {
  for (int timing = 0; timing < round.timings; ++timing) {
    worker::BatchTime notice{};
    receive_bytes(&notice, sizeof notice, true);
    const bool is_a_time = notice.wall >= 0 && notice.wall < 1e16;  // NaN is not.
    if (!is_a_time || notice.spans < 0 || notice.spans > worker::most_spans) throw_garbled();
    const Duration wall = outcome.walls.emplace_back(std::max(notice.wall, 1.0));
    outcome.communications.emplace_back(notice.communication > 0 ? notice.communication : 0);
    std::vector<worker::Span> spans(static_cast<std::size_t>(notice.spans));
    receive_bytes(spans.data(), spans.size() * sizeof(worker::Span));
    if (round.task != worker::Task::solve_in_parts) continue;
    Trace& trace = outcome.traces.emplace_back(Trace{0, wall, {}});
    const std::vector<Span>& waits = trace.waits.emplace();
    for (const worker::Span& span : spans) add_to_trace(span, setting_.mpi.ranks, trace);
    trace.messages_left_out = std::max<Index>(notice.messages_left_out, 0);
    if (trace.spans.size() > Trace::most_spans || trace.messages.size() > Trace::most_messages ||
        waits.size() > 2 * Trace::most_spans)
      throw_garbled();
  }
}

void WorkerLink::receive_buffers(const Slots& slots, bool were_filled) {
  std::vector<std::byte> piece(std::size_t{1} << 18);
  const Parameter* changed = nullptr;
  for (const Slot& slot : slots) {
    const std::span<std::byte> target =
        were_filled && !slot.input.empty() ? slot.input : slot.output;
    receive_bytes(target.data(), target.size());
    for (std::size_t done = 0; target.empty() && done < slot.input.size(); done += piece.size()) {
      const std::size_t count = std::min(piece.size(), slot.input.size() - done);
      receive_bytes(piece.data(), count);
      if (changed == nullptr && std::memcmp(piece.data(), &slot.input[done], count) != 0)
        changed = slot.parameter;
    }
  }
  is_idle_ = true;
  if (changed != nullptr) throw CaseFailure(Failure::wrong_answer, on_changed_input(*changed));
}

void WorkerLink::await_end() {
  is_idle_ = false;
  send_setup_once();
  for (const auto start = Clock::now();; supervise(start, true)) process_.listen(worker_look);
}

void WorkerLink::name_call(std::string label) {
  process_.listen({});
  const std::string printed = keeper_->is_launching() ? "" : process_.take_output();
  earlier_prints_.parts.push_back({std::exchange(call_, std::move(label)), printed});
}

Printed WorkerLink::all_prints() {
  process_.listen({});
  Printed all = earlier_prints_;
  all.parts.push_back({call_, process_.output()});
  return all;
}

}  // namespace speedlab
