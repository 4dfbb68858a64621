// Who works and who waits, in one traced execution. Hooks in the runtimes tell it of each change.
// They have no parameter to carry it, so it is global.
#pragma once

#include <pthread.h>

#include <ctime>

#include "compute/backends/cpu/hooks/lane.hpp"

namespace speedlab::hooks {

/// The traced execution that is under way, or 0. It is all that a hook reads in a timed one.
/// It has cache lines of its own, which no write to the code's own variables takes from a core.
struct alignas(128) TracedRun {
  int number;
};
inline TracedRun traced_run{};
inline int largest_team = 0;

inline int run_in_trace() { return __atomic_load_n(&traced_run.number, __ATOMIC_RELAXED); }
inline bool is_tracing() { return __builtin_expect(run_in_trace(), 0) != 0; }

/// A thread's lane, which holds for one execution.
struct Seat {
  Lane* lane;
  int run;
};
inline thread_local Seat own_seat{};

/// Null for a thread that is not being traced.
inline Lane* own_lane() { return own_seat.run == run_in_trace() ? own_seat.lane : nullptr; }

class ThreadTimeline {
 public:
  static constexpr int most_lanes = 1024;
  static constexpr int most_slices = 2000;  ///< Each gives a span of work, and up to two waits.

  /// Touches the lanes' memory, so that a short trace is not one of page faults.
  void prepare(int lanes) {
    for (int lane = 0; lane < lanes && lane < most_lanes; ++lane) {
      lanes_[lane] = {};
      *slices_of(lane) = {};
    }
  }

  /// The calling thread has lane 0. `clock` and `origin` are in nanoseconds, and `team` is a guess.
  void start(double (*clock)(), double origin, State first, int team) {
    __atomic_store_n(&clock_, clock, __ATOMIC_RELAXED);
    origin_ = origin;
    lane_count_ = 0;
    is_in_region_ = has_ticker_ = is_incomplete_ = false;
    open_lanes(team > 1 && team <= most_lanes ? team : 1);
    lanes_[0].state = first;
    own_seat = {lanes_, ++runs_};
    __atomic_store_n(&traced_run.number, runs_, __ATOMIC_RELAXED);
  }

  /// Gives the state that the lane had.
  State change(Lane& lane, State state) {
    const State left = lane.state;
    if (state == left) return left;
    if (const double ticked = tick(); ticked < origin_) {
      note_by_clock(lane);
    } else if (ticked > lane.since) {
      lane.note(ticked);
    }
    lane.state = state;
    return left;
  }

  /// Whether the region is traced: only an outermost one is, which lane 0 opens while it works.
  bool begin_region() {
    if (own_lane() != lanes_ || is_in_region_ || lanes_[0].state != State::working) return false;
    is_in_region_ = true;
    change(lanes_[0], State::idle);
    return true;
  }

  void begin_share(int thread, int team) {
    if (thread >= most_lanes) return;
    if (thread == 0) team_ = team < most_lanes ? team : most_lanes;
    open_lanes(thread + 1);
    own_seat = {&lanes_[thread], runs_};
    leave_team(thread);
    lanes_[thread].is_in_team = thread > 0;
    change(lanes_[thread], State::working);
  }

  /// The other threads are not told of this, so each learns of it when it next runs.
  void end_region() {
    change(lanes_[0], State::working);
    for (int lane = 1; lane < team_; ++lane) region_ends_[lane] = lanes_[0].since;
    is_in_region_ = false;
  }

  /// A free lane for a thread that the code starts itself, or null.
  Lane* take_lane() {
    for (int lane = largest_team > 1 ? largest_team : 1; lane < most_lanes; ++lane) {
      open_lanes(lane + 1);
      if (!__atomic_exchange_n(&lanes_[lane].is_taken, true, __ATOMIC_ACQUIRE))
        return &lanes_[lane];
    }
    note_unseen_work();
    return nullptr;
  }

  void give_back(Lane& lane) {
    change(lane, State::idle);
    __atomic_store_n(&lane.is_taken, false, __ATOMIC_RELEASE);
  }

  /// Work that no hook sees would be drawn as waiting, so there is then no timeline.
  void note_unseen_work() { __atomic_store_n(&is_incomplete_, true, __ATOMIC_RELAXED); }

  /// Calls `take(lane, state, begin, end)` for each span, with times from the origin.
  template <class Take>
  void stop(const Take& take) {
    __atomic_store_n(&traced_run.number, 0, __ATOMIC_RELAXED);
    const double end = clock_();
    const int count = is_incomplete_ ? 0 : lane_count_;
    is_joined_ = tick() >= origin_;
    for (int lane = 0; lane < count; ++lane) {
      leave_team(lane);
      lanes_[lane].note(end);
      lanes_[lane].squeeze(most_slices / count);
      is_joined_ = is_joined_ || lanes_[lane].is_joined();
      lanes_[lane].each_span([&](State state, double from, double to) {
        if (from >= origin_) take(lane, state, from - origin_, to - origin_);
      });
    }
  }

  /// Whether the last trace has true shares, but not each wait in its own place.
  [[nodiscard]] bool is_joined() const { return is_joined_; }

 private:
  // With more lanes than these, a trace has no room for more slices in each.
  static constexpr int roomy_lanes = 64;
  static constexpr int large_room = 512;
  static constexpr int small_room = 32;

  Slice* slices_of(int lane) {
    return lane < roomy_lanes ? many_slices_[lane] : few_slices_[lane - roomy_lanes];
  }

  void open_lanes(int count) {
    if (__atomic_load_n(&lane_count_, __ATOMIC_ACQUIRE) >= count) return;
    while (__atomic_exchange_n(&is_opening_, true, __ATOMIC_ACQUIRE)) {
    }
    for (int lane = lane_count_; lane < count; ++lane) {
      lanes_[lane].start(origin_, slices_of(lane), lane < roomy_lanes ? large_room : small_room);
      __atomic_store_n(&lane_count_, lane + 1, __ATOMIC_RELEASE);
    }
    __atomic_store_n(&is_opening_, false, __ATOMIC_RELEASE);
  }

  void leave_team(int thread) {
    Lane& lane = lanes_[thread];
    if (!lane.is_in_team) return;
    lane.note(region_ends_[thread]);
    lane.state = State::idle;
    lane.is_in_team = false;
  }

  /// Reading the clock takes longer than a quick `critical` does. So once that has cost a thread
  /// about a tenth of its time, all threads go by a tick instead, which they read like a variable.
  /// The time between two ticks counts for the state that the second finds, as in a profiler.
  [[gnu::noinline]] void note_by_clock(Lane& lane) {
    constexpr double least_mean_gap = 400;
    constexpr double least_exact_time = 500e3;
    const double now = clock_();
    lane.note(now);
    const double elapsed = now - origin_;
    const bool is_costly = static_cast<double>(++lane.changes) * least_mean_gap > elapsed;
    if (!is_costly || elapsed < least_exact_time || is_ticker_claimed()) return;
    const Seat seat = own_seat;
    own_seat = {};  // A thread gets a lane only from one that has a lane.
    pthread_t ticker{};
    if (pthread_create(&ticker, nullptr, keep_ticking, this) == 0) pthread_detach(ticker);
    own_seat = seat;
  }

  bool is_ticker_claimed() {
    return __atomic_load_n(&has_ticker_, __ATOMIC_RELAXED) ||
           __atomic_exchange_n(&has_ticker_, true, __ATOMIC_RELAXED);
  }

  static void* keep_ticking(void* timeline) {
    auto& self = *static_cast<ThreadTimeline*>(timeline);
    const timespec pause{0, 100'000};
    const int run = run_in_trace();
    const auto clock = __atomic_load_n(&self.clock_, __ATOMIC_RELAXED);
    // The clock is read first, so that a late tick is never taken for one of the next execution.
    for (double now = clock(); run != 0 && run == run_in_trace(); now = clock()) {
      self.set_tick(now);
      nanosleep(&pause, nullptr);
    }
    return nullptr;
  }

  /// It is before the origin while the threads read the clock themselves.
  [[nodiscard]] double tick() const {
    double time = 0;
    __atomic_load(&tick_, &time, __ATOMIC_RELAXED);
    return time;
  }
  void set_tick(double time) { __atomic_store(&tick_, &time, __ATOMIC_RELAXED); }

  // All of it starts as zero, so that it takes no room in the program's file.
  alignas(128) double tick_ = 0;
  double (*clock_)() = nullptr;
  double origin_ = 0;
  int runs_ = 0;
  int lane_count_ = 0;
  bool is_opening_ = false;
  bool has_ticker_ = false;
  bool is_incomplete_ = false;
  bool is_joined_ = false;
  alignas(128) bool is_in_region_ = false;
  int team_ = 0;
  double region_ends_[most_lanes]{};
  Lane lanes_[most_lanes]{};
  Slice many_slices_[roomy_lanes][large_room]{};
  Slice few_slices_[most_lanes - roomy_lanes][small_room]{};
};

inline ThreadTimeline timeline;

inline void enter(State state) {
  if (Lane* lane = own_lane()) timeline.change(*lane, state);
}

/// The calling thread is in a state for as long as this lives.
class InState {
 public:
  explicit InState(State state) : lane_(own_lane()) {
    if (lane_ != nullptr) before_ = timeline.change(*lane_, state);
  }
  InState(const InState&) = delete;
  InState& operator=(const InState&) = delete;
  ~InState() {
    if (lane_ != nullptr) enter(before_);
  }

 private:
  Lane* lane_;
  State before_ = State::idle;
};

}  // namespace speedlab::hooks
