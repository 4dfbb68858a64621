// A tuned CPU variant's loop runs over contiguous pieces of its items. A piece records its
// progress, and comes out empty after a stop, so that an `omp for` needs no break and its inner
// loop stays plain.
#pragma once

#include <omp.h>

#include <algorithm>

#include "compute/backends/progress.hpp"
#include "compute/base/range.hpp"

namespace speedlab {

/// In a traced run, shows the calling thread as busy for as long as this lives.
class Busy {
 public:
  explicit Busy(Progress& progress)
      : lane_(progress.tracing() ? &progress.lane(omp_get_thread_num()) : nullptr) {
    if (lane_ != nullptr) start_ = Clock::now();
  }

  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;

  ~Busy() {
    if (lane_ != nullptr) lane_->note_busy(start_, Clock::now());
  }

 private:
  Progress::Lane* lane_;
  Clock::time_point start_;
};

class Piece : public Range {
 public:
  Piece(Range items, Index steps_per_item, Progress& progress)
      : Range(items),
        steps_per_item_(steps_per_item),
        progress_(progress),
        lane_(progress.lane(omp_get_thread_num())) {
    if (lane_.share.size() == 0) lane_.share = {begin, begin};
    if (lane_.share.end != begin) lane_.scattered = true;
    lane_.share.end = end;
    if (progress.stopped()) end = begin;
  }

  Piece(const Piece&) = delete;
  Piece& operator=(const Piece&) = delete;

  ~Piece() {
    lane_.add(cut_short_ ? static_cast<double>(steps_) / static_cast<double>(steps_per_item_)
                         : static_cast<double>(size()));
  }

  /// For pieces that can take seconds: ask before each step, or run of steps, whether the run goes
  /// on.
  bool go_on(Index steps = 1) {
    cut_short_ = progress_.stopped();
    if (!cut_short_) steps_ += steps;
    return !cut_short_;
  }

 private:
  Index steps_per_item_;
  Index steps_ = 0;
  bool cut_short_ = false;
  Progress& progress_;
  Progress::Lane& lane_;
  Busy busy_{progress_};
};

/// The items 0 to `items` − 1, cut into pieces that differ in size by at most one.
class Pieces {
 public:
  static constexpr Index most = 65'536;
  static constexpr Index fewest_steps = 8192;  // Keeps the cost of a piece under 1% of its work.

  Pieces(Index items, Index steps_per_item, int threads, Progress& progress)
      : steps_per_item_(steps_per_item), progress_(progress) {
    // A multiple of the thread count, so that a static schedule deals equal shares.
    const Index wanted = round_up(divide_up(items * steps_per_item, fewest_steps), threads);
    count_ = std::max<Index>(1, std::min({wanted, most / threads * threads, items}));
    quotient_ = items / count_;
    remainder_ = items % count_;
    progress.expect(items);
  }

  [[nodiscard]] int count() const { return static_cast<int>(count_); }

  Piece operator[](int index) const {
    return {{start_of(index), start_of(index + 1)}, steps_per_item_, progress_};
  }

  /// For a variant that must choose the cuts itself.
  [[nodiscard]] Piece cut(Range items) const { return {items, steps_per_item_, progress_}; }

 private:
  /// Spreads the longer pieces evenly: at the front they would all fall to the first threads.
  [[nodiscard]] Index start_of(Index index) const {
    return index * quotient_ + index * remainder_ / count_;
  }

  Index count_;
  Index quotient_;
  Index remainder_;
  Index steps_per_item_;
  Progress& progress_;
};

}  // namespace speedlab
