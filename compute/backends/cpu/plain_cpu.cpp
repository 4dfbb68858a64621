#include "compute/backends/cpu/plain_cpu.hpp"

#include <omp.h>

#include <cstring>
#include <span>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/backends/cpu/hooks/thread_timeline.hpp"
#include "compute/backends/cpu/region_tracing.hpp"
#include "compute/backends/cpu/stopped.hpp"
#include "compute/backends/pacer.hpp"
#include "compute/backends/solve_arguments.hpp"
#include "compute/base/errors.hpp"

namespace speedlab {
namespace {

/// After a stop, a loop still goes round to its end. A core does this many empty turns in 50 ms.
constexpr Index most_empty_turns = Index{1} << 26;

omp_sched_t schedule_named(const std::string& name) {
  if (name == "dynamic") return omp_sched_dynamic;
  return name == "guided" ? omp_sched_guided : omp_sched_static;
}

/// One execution of a plain `solve`: a single call once that is known to be short, and otherwise
/// calls that leave room for Cancel, the time limit and progress.
class PlainCpuExecution {
 public:
  PlainCpuExecution(PlainCode solve, Backend backend, StopLineUse use, const Problem& problem,
                    const Cpu& cpu)
      : solve_(solve),
        takes_stop_line_(solve.stoppable != nullptr),
        tries_a_band_(takes_stop_line_ && use == StopLineUse::for_long_rows),
        is_serial_(is_serial(backend)),
        cpu_(cpu),
        progress_(cpu.progress()),
        arguments_(problem),
        schedule_(schedule_named(cpu.option("schedule"))),
        is_square_(problem.workload().size.shape == Shape::square),
        turns_per_unit_(
            is_square_ && problem.workload().portions == Portions::any ? problem.input().size : 1),
        sizes_(allowed_portions(problem, {cpu.threads()})) {
    for (const Problem::Buffer& buffer : problem.buffers()) {
      if (buffer.parameter->role != Role::sum) continue;
      sums_.emplace_back(buffer.memory.data(), static_cast<std::size_t>(buffer.bytes));
    }
    RegionTracing::prepare(cpu.threads());
  }

  void operator()() {
    for (const std::span<std::byte> sum : sums_) std::memset(sum.data(), 0, sum.size());
    if (is_short_ && !progress_.tracing()) {
      solve_.bare->call(arguments_.whole());
    } else {
      run_watched();
    }
  }

 private:
  void run_watched() {
    omp_set_num_threads(cpu_.threads());
    omp_set_schedule(schedule_,
                     schedule_ == omp_sched_static ? 0 : schedule_chunk(arguments_.units()));
    std::optional<Busy> busy;
    progress_.expect(arguments_.units());
    if (is_serial_) busy.emplace(progress_);
    std::optional<RegionTracing> regions;
    if (!is_serial_ && progress_.tracing()) regions.emplace(progress_);

    if (is_short_) {
      call(*solve_.bare, arguments_.whole());
      return;
    }
    // Between bands, a timeline would show waits that the file does not have.
    const bool is_traced_whole = progress_.tracing() && solve_.stoppable != nullptr;
    const auto start = Clock::now();
    Index done = tries_a_band_ && !is_traced_whole ? try_smallest_band() : 0;
    while (done < arguments_.units() && !progress_.stopped()) {
      done += takes_stop_line_ || is_traced_whole ? run_stoppable({done, arguments_.units()})
                                                  : run_portion_from(done);
    }
    is_short_ = !progress_.stopped() && Clock::now() - start < 2 * Pacer::goal;
  }

  static void call(const PlainFunction& function, const Argument* arguments) {
    const hooks::InState working(hooks::State::working);
    function.call(arguments);
  }

  /// Learns from the first rows whether portions are short enough to wait for.
  Index try_smallest_band() {
    const auto start = Clock::now();
    const Index units = run_stoppable({0, std::min(sizes_.grain, arguments_.units())});
    tries_a_band_ = progress_.stopped();
    takes_stop_line_ = tries_a_band_ || Clock::now() - start > Pacer::goal;
    return units;
  }

  Index run_portion_from(Index first) {
    const Index units = pacer_.next(arguments_.units() - first, sizes_);
    const auto start = Clock::now();
    call(*solve_.bare, arguments_.portion({first, first + units}));
    pacer_.learn(units, Clock::now() - start, sizes_);
    progress_.settle(first + units);
    return units;
  }

  /// Takes all of `wanted`, so that the schedule shows, unless a stop would then take too long.
  Index run_stoppable(Range wanted) {
    const Index first = wanted.begin;
    const int threads = cpu_.threads();
    const Index most = round_up(most_empty_turns * cpu_.cores_in_use() / turns_per_unit_, threads);
    const Index units = std::min(wanted.size(), std::max(most, sizes_.least));
    for (int thread = 0; thread < threads; ++thread) {
      Progress::Lane& lane = progress_.lane(thread);
      lane.share = {first + units * thread / threads, first + units * (thread + 1) / threads};
      lane.scattered = schedule_ != omp_sched_static;
    }
    connect_stop_lines(first);
    call(*solve_.stoppable, arguments_.portion({first, first + units}));
    if (!progress_.stopped()) progress_.settle(first + units);
    return units;
  }

  /// OpenMP keeps a team's threads, and their numbers, from one region to the next.
  void connect_stop_lines(Index first) {
    const double units_per_call = 1 / static_cast<double>(turns_per_unit_);
    short* row_threads =
        is_square_ ? progress_.note_row_threads(arguments_.units()) + first : nullptr;
#pragma omp parallel
    this_threads_stop_line = {&progress_.stop_flag(), &progress_.lane(omp_get_thread_num()).done,
                              units_per_call, row_threads,
                              static_cast<short>(omp_get_thread_num())};
  }

  PlainCode solve_;
  bool takes_stop_line_;
  bool tries_a_band_;
  bool is_serial_;
  const Cpu& cpu_;
  Progress& progress_;
  SolveArguments arguments_;
  omp_sched_t schedule_;
  bool is_square_;
  Index turns_per_unit_;
  PortionSizes sizes_;
  std::vector<std::span<std::byte>> sums_;
  Pacer pacer_;
  bool is_short_ = false;
};

}  // namespace

Preparation<Cpu> plain_on_cpu(PlainCode solve, Backend backend, StopLineUse use) {
  return [=](Problem& problem, Cpu& cpu) -> Execution {
    return PlainCpuExecution(solve, backend, use, problem, cpu);
  };
}

void fill_inputs(PlainCode fill, const Problem& problem, const std::stop_token& cancel) {
  SolveArguments arguments(problem);
  Options choices = problem.input().options;
  for (const OptionSpec& option : problem.workload().options) {
    if (!option.choices.empty() && !option.owner) arguments.append({choices.at(option.id).data()});
  }
  Progress progress(1);
  const std::stop_callback on_cancel(cancel, [&] { progress.stop(); });
  this_threads_stop_line = {&progress.stop_flag(), &progress.lane(0).done};
  (fill.stoppable != nullptr ? fill.stoppable : fill.bare)->call(arguments.whole());
  this_threads_stop_line = {};
  throw_if_cancelled(cancel);
}

}  // namespace speedlab
