#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include "compute/base/range.hpp"
#include "compute/base/span_joining.hpp"
#include "compute/base/time.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// How far an execution has come, and whether it must stop. Workers write their own lanes, and
/// the watchdog reads them while they do.
class Progress {
 public:
  /// One worker's record, on a cache line of its own so that recording costs almost nothing.
  struct alignas(64) Lane {
    static constexpr std::chrono::microseconds no_real_pause{2};

    std::atomic<double> done{0};  ///< Work items, with a fraction for one that was interrupted.
    Range share;                  ///< The items dealt to this worker, where they are one stretch.
    bool scattered = false;       ///< Its items are not one stretch: the schedule is not static.

    struct Stretch {
      Clock::time_point begin;
      Clock::time_point end;
    };
    std::vector<Stretch> busy;  ///< Room for them, in a traced run alone.
    int stretches = 0;          ///< How many of those are used.

    /// Never allocates, since it runs inside OpenMP regions.
    void note_busy(Clock::time_point begin, Clock::time_point end) {
      const auto no_pause = std::min<Clock::duration>(no_real_pause, (end - begin) / 10);
      if (stretches > 0 && begin - busy[stretches - 1].end < no_pause) {
        busy[stretches - 1].end = end;
      } else {
        stretches =
            append_span(busy.data(), stretches, static_cast<int>(busy.size()), {begin, end});
      }
    }

    void add(double items) {
      done.store(done.load(std::memory_order_relaxed) + items, std::memory_order_relaxed);
    }
  };

  explicit Progress(int workers) : lanes_(static_cast<std::size_t>(workers)) {}

  /// Forgets all progress. A phase is a part of an execution that is projected on its own.
  void begin_phase() {
    settle(0);
    phase_start_ = Clock::now();
  }

  /// Notes that the first `items` are done, and clears the lanes for those that follow.
  void settle(Index items) {
    for (Lane& lane : lanes_) {
      lane.done.store(0, std::memory_order_relaxed);
      lane.share = {};
      lane.scattered = false;
    }
    settled_.store(items, std::memory_order_relaxed);
  }

  /// From now on, workers note when they are busy.
  void start_tracing() {
    for (Lane& lane : lanes_) lane.busy.resize(Trace::most_spans);
    tracing_ = true;
  }

  [[nodiscard]] bool tracing() const { return tracing_; }

  /// A plain file's threads write no lanes: hooks in OpenMP's runtime make its whole trace.
  [[nodiscard]] const std::optional<Trace>& hooked_trace() const { return hooked_trace_; }
  void note_hooked_trace(Trace trace) { hooked_trace_ = std::move(trace); }

  void expect(Index items) {
    // A needless write would take the cache line from every worker that polls stopped().
    if (total() != items) total_.store(items, std::memory_order_relaxed);
  }

  /// Where the threads write their numbers beside the rows that they work on.
  short* note_row_threads(Index rows) {
    row_threads_.resize(static_cast<std::size_t>(rows), -1);
    return row_threads_.data();
  }
  [[nodiscard]] const std::vector<short>& row_threads() const { return row_threads_; }

  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

  [[nodiscard]] const std::atomic<bool>& stop_flag() const { return stopped_; }
  /// Forgets a stop and what was traced, for an execution that is taken again.
  void start_over() {
    for (Lane& lane : lanes_) lane.stretches = 0;
    stopped_.store(false, std::memory_order_relaxed);
  }

  [[nodiscard]] Lane& lane(int worker) { return lanes_[static_cast<std::size_t>(worker)]; }
  [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }
  [[nodiscard]] Index total() const { return total_.load(std::memory_order_relaxed); }
  [[nodiscard]] Index settled() const { return settled_.load(std::memory_order_relaxed); }
  [[nodiscard]] Clock::time_point phase_start() const { return phase_start_; }

  [[nodiscard]] double done() const {
    auto sum = static_cast<double>(settled());
    for (const Lane& lane : lanes_) sum += lane.done.load(std::memory_order_relaxed);
    return sum;
  }

 private:
  std::vector<Lane> lanes_;
  std::vector<short> row_threads_;
  std::atomic<Index> total_{0};
  std::atomic<Index> settled_{0};
  std::atomic<bool> stopped_{false};
  bool tracing_ = false;
  std::optional<Trace> hooked_trace_;
  Clock::time_point phase_start_;
};

}  // namespace speedlab
