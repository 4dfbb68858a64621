// Which blocks stand for a launch whose work is counted. A check watches the edges, where faults
// are, but a count needs blocks from all over the grid. Like WatchPlan, it never looks at a clock.
#pragma once

#include <cmath>
#include <optional>

#include "compute/code/worker/emulator/checks/work_ledger.hpp"

namespace speedlab::worker {

/// The steps that are left to one call of `solve`.
struct SampleBudget {
  std::int64_t watched = 48'000'000;
  double unwatched = 300e6;  ///< These are over ten times as fast.
};

class SamplePlan {
 public:
  /// A longer block is given up.
  static constexpr std::int64_t most_block_steps = 10'000'000;

  /// Of a kernel's many launches, the 1st, 2nd, 4th, 8th and so on are watched.
  SamplePlan(const Launch& launch, LaunchLedger& ledger, SampleBudget& budget)
      : launch_(launch), ledger_(ledger), budget_(budget) {
    const auto earlier = static_cast<std::uint64_t>(ledger.counts().launches);
    const bool is_due = earlier == 0 || ((earlier & (earlier + 1)) == 0 && budget.watched > 0);
    if (is_due) most_blocks_ = std::min<std::int64_t>(launch.blocks(), earlier == 0 ? 512 : 32);
    allowance_ = budget.watched / (earlier == 0 ? 2 : 16);
  }

  /// The first block, and then others that are spread evenly, however soon the steps run out.
  std::optional<std::int64_t> next() {
    const auto count = static_cast<std::int64_t>(chosen_.size());
    if (count == most_blocks_ || (count >= 2 && spent_ >= allowance_)) return std::nullopt;
    // Roberts's sequence for two dimensions.
    const auto along = [&](double step, std::int64_t length) {
      const double share = std::fmod(0.5 + step * static_cast<double>(count - 1), 1);
      return static_cast<std::int64_t>(share * static_cast<double>(length));
    };
    const std::int64_t row = launch_.grid.x;
    std::int64_t number =
        count == 0 ? 0
                   : along(0.5698402910, launch_.blocks() / row) * row + along(0.7548776662, row);
    while (!chosen_.insert(number).second) number = (number + 1) % launch_.blocks();
    return number;
  }

  void spend(std::int64_t steps) {
    spent_ += steps;
    budget_.watched -= steps;
    ledger_.block_steps = spent_ / static_cast<std::int64_t>(chosen_.size());
  }

  /// Whether there are steps for the other blocks, which then are spent.
  bool affords_rest() {
    const double steps = static_cast<double>(launch_.blocks() - chosen_.size()) *
                         static_cast<double>(ledger_.block_steps);
    if (ledger_.counts().is_cut_short != 0 || steps > budget_.unwatched) return false;
    budget_.unwatched -= steps;
    return true;
  }

  [[nodiscard]] std::vector<std::int64_t> chosen() const {
    return {chosen_.begin(), chosen_.end()};
  }

 private:
  const Launch& launch_;
  LaunchLedger& ledger_;
  SampleBudget& budget_;
  std::int64_t most_blocks_ = 0;
  std::int64_t allowance_ = 0;
  std::int64_t spent_ = 0;
  std::set<std::int64_t> chosen_;
};

}  // namespace speedlab::worker
