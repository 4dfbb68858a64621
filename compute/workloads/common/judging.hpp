// What the checks of large arrays share.
#pragma once

#include <atomic>
#include <limits>
#include <mutex>

#include "compute/backends/problem.hpp"

namespace speedlab {

/// Hands `work` stretches of the items 0 to `items` − 1, on every core, and throws Interrupted
/// after a cancel. `steps_per_item` is about what an item costs. Its threads are not OpenMP's,
/// which would go on spinning beside the next measurement.
void check_in_parallel(Index items, Index steps_per_item, const std::stop_token& cancel,
                       const std::function<void(Range)>& work);

/// The wrong cells of an array, which any thread may add to.
class WrongCells {
 public:
  /// A line of items has no `columns`.
  WrongCells(std::string array, Index columns) : array_(std::move(array)), columns_(columns) {}

  void add(Index position, double got, double wanted) {
    ++count_;
    if (position < first_) keep_if_first(position, got, wanted);
  }

  /// Its answers are the sums, or whatever else stands for the whole. `most` is for a first cell
  /// that may hold anything from its wanted value up to that.
  [[nodiscard]] Judgement judgement(const std::string& answer, const std::string& expected,
                                    std::optional<Index> most = std::nullopt) const;

  /// 0 if there is none.
  [[nodiscard]] Index first() const { return count_ > 0 ? first_.load() : 0; }

 private:
  void keep_if_first(Index position, double got, double wanted);

  std::string array_;
  Index columns_;
  std::atomic<Index> count_ = 0;
  std::atomic<Index> first_ = std::numeric_limits<Index>::max();
  std::mutex mutex_;
  double got_ = 0;
  double wanted_ = 0;
};

/// A matrix in at most `Picture::usual_side` pixels each way. `shade` gives a cell's, from 0 to 1.
/// A pixel is marked if `is_wrong` holds for any of its cells.
Picture picture_of(Picture::Kind kind, Index rows, Index columns,
                   const std::function<double(Index cell)>& shade,
                   const std::function<bool(Index cell)>& is_wrong);

}  // namespace speedlab
