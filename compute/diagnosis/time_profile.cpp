#include "compute/diagnosis/time_profile.hpp"

#include <algorithm>
#include <set>

namespace speedlab {
namespace {

/// By a part of the name of the function that is called. The first that fits counts.
constexpr auto runtime_calls = std::to_array<std::pair<std::string_view, Doing>>({
    {"pthread_cond_", Doing::waiting},
    {"condition_variable::", Doing::waiting},
    {"GOMP_critical", Doing::lock},
    {"GOMP_atomic", Doing::lock},
    {"GOMP_ordered", Doing::lock},
    {"__kmpc_critical", Doing::lock},
    {"__kmpc_end_critical", Doing::lock},
    {"__kmpc_ordered", Doing::lock},
    {"__kmpc_end_ordered", Doing::lock},
    {"omp_set_lock", Doing::lock},
    {"omp_unset_lock", Doing::lock},
    {"omp_test_lock", Doing::lock},
    {"_nest_lock", Doing::lock},
    {"pthread_mutex_", Doing::lock},
    {"pthread_spin_", Doing::lock},
    {"pthread_rwlock_", Doing::lock},
    {"__aarch64_", Doing::atomic_update},
    {"GOMP_parallel", Doing::waiting},
    {"GOMP_barrier", Doing::waiting},
    {"GOMP_loop_end", Doing::waiting},
    {"GOMP_sections_end", Doing::waiting},
    {"GOMP_single_copy", Doing::waiting},
    {"GOMP_taskwait", Doing::waiting},
    {"GOMP_taskgroup_end", Doing::waiting},
    {"__kmpc_fork_call", Doing::waiting},
    {"__kmpc_barrier", Doing::waiting},
    {"__kmpc_reduce", Doing::waiting},
    {"__kmpc_end_reduce", Doing::waiting},
    {"__kmpc_omp_taskwait", Doing::waiting},
    {"__kmpc_end_taskgroup", Doing::waiting},
    {"pthread_join", Doing::waiting},
    {"pthread_barrier_wait", Doing::waiting},
    {"std::thread::join", Doing::waiting},
    {"__atomic_futex", Doing::waiting},
    {"sem_wait", Doing::waiting},
    {"sched_yield", Doing::waiting},
    {"syscall", Doing::waiting},  // As in std::barrier, std::latch and std::atomic::wait.
    {"GOMP_", Doing::overhead},
    {"__kmpc_", Doing::overhead},
    {"pthread_create", Doing::overhead},
    {"std::thread::_M_start_thread", Doing::overhead},
});

Doing doing_in(std::string_view callee) {
  for (const auto& [part, doing] : runtime_calls) {
    if (callee.find(part) != std::string::npos) return doing;
  }
  return Doing::work;
}

bool is_outlined(std::string_view function) {
  return function.find("_omp_fn") != std::string::npos ||
         function.find("omp_outlined") != std::string::npos ||
         function.find("omp_task_entry") != std::string::npos;
}

class SampleReader {
 public:
  SampleReader(const ProgramImage& image, MachineCode& code) : image_(image), code_(code) {}

  ThreadMoment read(const worker::Sample& sample) {
    ThreadMoment moment{sample.thread};
    Doing doing = Doing::work;
    for (const std::uint32_t& frame : sample.frames) {
      if (frame == 0) break;
      const bool is_running = &frame == sample.frames && sample.is_in_library == 0;
      const int index = is_running ? culprit_before(frame) : code_.find(frame - 1);
      if (index >= 0 && !moment.is_in_region && is_outlined(function_at(index))) {
        moment.is_in_region = true;
        moment.outer_place = outermost_place_at(code_.instructions[index].address);
      }
      if (moment.place.line > 0) continue;
      if (index >= 0 && doing == Doing::work) doing = doing_at(index, is_running);
      moment.place = place_at(index >= 0 ? code_.instructions[index].address : frame - 1);
      if (moment.place.line == 0) continue;
      moment.doing = doing;
      moment.instruction = index;
      if (index >= 0) describe_function(code_.instructions[index].function);
      if (index >= 0 && sample.is_in_library != 0)
        moment.library = code_.instructions[index].callee();
    }
    return moment;
  }

 private:
  [[nodiscard]] const std::string& function_at(int index) const {
    return code_.functions[code_.instructions[index].function];
  }

  /// The one that runs before it, or -1 if that is not plain to see.
  [[nodiscard]] int predecessor(int index) const {
    const MachineInstruction& next = code_.instructions[index];
    if (next.loop != MachineInstruction::no_loop &&
        code_.loops[next.loop].members.front() == index) {
      const int last = code_.loops[next.loop].members.back();
      return code_.instructions[last].jump_target() == next.address ? last : -1;
    }
    if (index == 0) return -1;
    const MachineInstruction& before = code_.instructions[index - 1];
    const bool leads_here = before.function == next.function && before.loop == next.loop &&
                            before.falls_through() && before.callee().empty();
    return leads_here ? index - 1 : -1;
  }

  /// The timer strikes when the instruction that held the core up has finished, and with it the
  /// quick ones just behind it. Without this, a loop's counter would get its body's time.
  int culprit_before(std::uint64_t address) {
    constexpr int finishing_together = 4;
    const int next = code_.find(address);
    if (next < 0) return next;
    code_.find_loops(code_.instructions[next].function);
    int at = predecessor(next);
    for (int back = 0; back < finishing_together && at >= 0; ++back, at = predecessor(at)) {
      if (!code_.instructions[at].is_quick()) return at;
    }
    return predecessor(next) >= 0 ? predecessor(next) : next;
  }

  [[nodiscard]] Doing doing_at(int index, bool is_running) const {
    const MachineInstruction& instruction = code_.instructions[index];
    if (!is_running) return doing_in(instruction.callee());
    return instruction.is_atomic() ? Doing::atomic_update : Doing::work;
  }

  [[nodiscard]] SourceLine place_at(std::uint64_t address) const {
    const auto found = image_.innermost({&address, 1});
    return found ? SourceLine{found->place.header, found->place.line} : SourceLine{};
  }

  [[nodiscard]] SourceLine outermost_place_at(std::uint64_t address) const {
    SourceLine place;
    for (int skipped = 0; const auto found = image_.innermost({&address, 1}, skipped); ++skipped)
      place = {found->place.header, found->place.line};
    return place;
  }

  void describe_function(int function) {
    if (!described_.insert(function).second) return;
    code_.find_loops(function);
    for (MachineInstruction& instruction : code_.instructions) {
      if (instruction.function == function) instruction.place = place_at(instruction.address);
    }
  }

  const ProgramImage& image_;
  MachineCode& code_;
  std::set<int> described_;
};

void add_up(TimeProfile& profile) {
  for (const Snapshot& snapshot : profile.snapshots) {
    // Where threads outnumber the cores, or a first one only waits, they share the moment.
    const auto is_active = [](const ThreadMoment& one) { return one.doing != Doing::waiting; };
    const auto active = static_cast<double>(std::ranges::count_if(snapshot, is_active));
    const double waiting = static_cast<double>(snapshot.size()) - active;
    const double each = profile.unit() * std::min(1.0, profile.threads / std::max(active, 1.0));
    const double each_waiting =
        profile.unit() * std::clamp((profile.threads - active) / std::max(waiting, 1.0), 0.0, 1.0);
    for (const ThreadMoment& moment : snapshot) {
      if (moment.place.line == 0) continue;
      LineProfile& line = profile.lines[moment.place];
      const double share = is_active(moment) ? each : each_waiting;
      const bool works = moment.doing == Doing::work || moment.doing == Doing::atomic_update;
      line.place = moment.place;
      line.share += share;
      if (!works) line.waiting += share;
      if (works && moment.instruction >= 0) profile.instructions[moment.instruction] += share;
    }
  }
}

}  // namespace

TimeProfile profile_of(std::span<const worker::Sample> samples, const ProgramImage& image,
                       MachineCode& code, int threads, int cores, bool has_idle_first_thread) {
  SampleReader reader(image, code);
  std::map<std::uint32_t, Snapshot> by_tick;
  std::set<std::uint32_t> disturbed;
  for (const worker::Sample& sample : samples) {
    const ThreadMoment moment = reader.read(sample);
    const bool needs_core =
        moment.doing != Doing::waiting || !has_idle_first_thread || sample.thread != 0;
    for (std::uint32_t back = 0; back <= sample.missed; ++back) {
      if (sample.missed > 0 && needs_core) disturbed.insert(sample.tick - back);
      by_tick[sample.tick - back].push_back(moment);
    }
  }
  TimeProfile profile;
  profile.threads = std::min(threads, cores);
  if (threads <= cores && !by_tick.empty())
    profile.disturbed = static_cast<double>(disturbed.size()) / static_cast<double>(by_tick.size());
  const bool keeps_all = threads > cores || profile.disturbed > 0.8;
  if (!keeps_all) profile.dropped = profile.disturbed;
  for (auto& [tick, snapshot] : by_tick) {
    if (keeps_all || !disturbed.contains(tick)) profile.snapshots.push_back(std::move(snapshot));
  }
  if (!profile.snapshots.empty()) add_up(profile);
  return profile;
}

}  // namespace speedlab
