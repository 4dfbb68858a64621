// One thread's part of a timeline. Built-in plain files and the worker share this folder, so it
// keeps to C++17 and C's headers.
#pragma once

namespace speedlab::hooks {

/// `barrier` is any wait for other threads: at a barrier, a join, a `taskwait` or a condition.
enum class State { idle, working, lock, barrier };
constexpr int state_count = 4;

/// A stretch of a thread's time. One that was joined from many still knows the time in each state.
struct Slice {
  double begin;
  double times[state_count];

  [[nodiscard]] double time_in(State state) const { return times[static_cast<int>(state)]; }
  [[nodiscard]] double length() const { return times[0] + times[1] + times[2] + times[3]; }
};

/// Only its own thread writes to it while that runs, so it has cache lines of its own.
class alignas(128) Lane {
 public:
  State state = State::idle;
  double since = 0;         ///< The slices hold all time before this.
  long changes = 0;         ///< Those of its state that read the clock.
  bool is_in_team = false;  ///< Its state lasts only until its parallel region ends.
  bool is_taken = false;    ///< By a thread that the code started itself.

  void start(double origin, Slice* slices, int room) {
    *this = {};
    since = origin;
    slices_ = slices;
    room_ = room;
  }

  /// Counts the time up to `until` for the present state.
  void note(double until) {
    if (until <= since) return;
    if (count_ == room_) squeeze(room_ * 3 / 4);
    const Slice* last = count_ > 0 ? &slices_[count_ - 1] : nullptr;
    const bool goes_on =
        last != nullptr && (last->time_in(state) == last->length() || until - last->begin <= step_);
    if (!goes_on) slices_[count_++] = {since, {}};
    slices_[count_ - 1].times[static_cast<int>(state)] += until - since;
    since = until;
  }

  /// Joins short neighbours until at most `most` slices are left. A long one stays as it is.
  void squeeze(int most) {
    while (count_ > most) {
      const double fitting = (since - slices_[0].begin) / most;
      step_ = step_ * 1.2 > fitting ? step_ * 1.2 : fitting;
      int kept = 1;
      for (int index = 1; index < count_; ++index) {
        Slice& last = slices_[kept - 1];
        const Slice& next = slices_[index];
        if (last.length() + next.length() > step_) {
          slices_[kept++] = next;
          continue;
        }
        for (int one = 0; one < state_count; ++one) last.times[one] += next.times[one];
      }
      count_ = kept;
    }
  }

  [[nodiscard]] bool is_joined() const { return step_ > 0; }

  /// Calls `take(state, begin, end)` for all but its idle time. The states of a joined slice come
  /// one after another, so that each keeps its share and none covers another.
  template <class Take>
  void each_span(const Take& take) const {
    constexpr State shown[]{State::working, State::lock, State::barrier};
    for (int index = 0; index < count_; ++index) {
      double begin = slices_[index].begin;
      for (const State one : shown) {
        const double end = begin + slices_[index].time_in(one);
        if (end > begin) take(one, begin, end);
        begin = end;
      }
    }
  }

 private:
  Slice* slices_ = nullptr;
  int room_ = 0;
  int count_ = 0;
  double step_ = 0;  ///< Neighbours that are together no longer than this are joined.
};

}  // namespace speedlab::hooks
