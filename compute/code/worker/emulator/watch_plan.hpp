// Which blocks of a launch are watched. It counts steps and never looks at a clock, so a program
// always gets the same plan.
#pragma once

#include "compute/code/worker/emulator/threads.hpp"

namespace speedlab::worker {

/// What the kernels of a program, or of one call of `solve`, get when they are first launched.
class WatchBudget {
 public:
  /// A step takes some tens of nanoseconds.
  static constexpr std::int64_t ample = 16'000'000;
  static constexpr std::int64_t modest = 400'000;

  void renew(std::int64_t for_each_kernel) {
    each_ = for_each_kernel;
    spent_ = 0;
  }

  [[nodiscard]] std::int64_t for_new_kernel() const {
    return spent_ < 3 * each_ ? each_ : each_ / 8;
  }

  void spend(std::int64_t steps) { spent_ += steps; }

 private:
  std::int64_t each_ = ample;
  std::int64_t spent_ = 0;
};

class WatchPlan {
 public:
  /// A block that takes longer than this is watched only that far.
  static constexpr std::int64_t most_block_steps = 5'000'000;

  /// The `needed` blocks are watched whatever they cost.
  WatchPlan(const Launch& launch, WatchBudget& budget, bool may_watch, Extent needed)
      : launch_(launch),
        needed_(needed),
        budget_(budget),
        credit_(launch.kernel->credit),
        is_first_(credit_.is_new) {
    if (is_first_) credit_ = {false, budget.for_new_kernel(), 0, 0};
    // A kernel earns a little at each launch, so that its later launches are watched now and then.
    credit_.steps += 500 + launch.blocks() * credit_.block_steps / 512;
    const std::int64_t half = std::min(credit_.steps, WatchBudget::ample) / 2;
    allowance_ = std::max(half, std::min(credit_.steps, WatchBudget::modest));
    const std::int64_t shape = launch.blocks() * 1031 + launch.block_threads();
    const bool is_new_shape = std::exchange(credit_.shape, shape) != shape && credit_.steps > 0;
    const std::int64_t least = std::min<std::int64_t>(launch.blocks(), 3) * credit_.block_steps;
    begins_ = may_watch && launch.kernel->is_watched &&
              (is_first_ || is_new_shape || !needed.is_empty() || allowance_ > least);
  }

  /// Whether the first block is watched. Its cost says how many more can be.
  [[nodiscard]] bool begins() const { return begins_; }

  /// The last, the first one's neighbours, the corners, the middle, and then pairs at random.
  void choose(std::int64_t first_steps) {
    credit_.block_steps = first_steps;
    const std::int64_t blocks = launch_.blocks();
    const std::int64_t least = first_steps > most_block_steps && blocks < 16 ? 2 : 3;
    const std::int64_t count = std::max(allowance_ / std::max<std::int64_t>(first_steps, 1), least);
    is_all_ = count >= blocks;
    const std::int64_t row = launch_.grid.x;
    const std::int64_t plane = row * launch_.grid.y;
    const std::int64_t middle = blocks / 2 + (row < blocks ? row / 2 : 0);
    const auto add = [&](std::int64_t number) {
      if (number > 0 && number < blocks && static_cast<std::int64_t>(chosen_.size()) + 1 < count)
        chosen_.insert(number);
    };
    if (is_all_) return;
    for (const std::int64_t number :
         {blocks - 1, std::int64_t{1}, row, plane, row - 1, blocks - row, middle, middle + 1,
          middle + row, blocks - 2, blocks - 1 - row}) {
      add(number);
    }
    const auto edges = static_cast<std::int64_t>(chosen_.size());
    std::uint64_t state = launch_.number;
    for (std::int64_t pair = 0; edges + 2 * pair < count; ++pair) {
      state = state * 6364136223846793005U + 1442695040888963407U;  // Knuth's generator.
      const auto number =
          static_cast<std::int64_t>((state >> 16) % static_cast<std::uint64_t>(blocks));
      add(number);
      add(number + (pair % 2 == 0 || row == blocks ? 1 : row));
    }
  }

  /// The chosen block after this one, or the number of blocks.
  [[nodiscard]] std::int64_t next_after(std::int64_t number) const {
    const std::int64_t last = launch_.blocks() - 1;
    if (!begins_ || number >= last) return last + 1;
    const std::int64_t latest =
        number + 1 < needed_.last ? std::max(number + 1, needed_.first) : last;
    // The first block may have been cheaper than the others.
    if (spent_ > allowance_ + allowance_ / 2 + 2 * credit_.block_steps) return latest;
    return is_all_ ? number + 1 : std::min(latest, *chosen_.upper_bound(number));
  }

  void spend(std::int64_t steps) {
    spent_ += steps;
    credit_.steps -= steps;
    budget_.spend(steps);
  }

 private:
  const Launch& launch_;
  Extent needed_;
  WatchBudget& budget_;
  WatchCredit& credit_;
  bool is_first_;
  bool begins_ = false;
  bool is_all_ = false;
  std::int64_t allowance_ = 0;
  std::int64_t spent_ = 0;
  std::set<std::int64_t> chosen_;
};

}  // namespace speedlab::worker
