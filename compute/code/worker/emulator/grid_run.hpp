// Runs the blocks of one launch. Where their order cannot matter, the watched ones go first, and
// all cores then share the rest. Otherwise they run in order on one core, and one that waits for a
// later block is set aside meanwhile.
#pragma once

#include <deque>

#include <list>
#include <optional>
#include <string>
#include "compute/code/worker/emulator/cores.hpp"
#include "compute/code/worker/emulator/fast_block.hpp"
#include "compute/code/worker/emulator/sample_plan.hpp"
#include "compute/code/worker/emulator/time_limit.hpp"
#include "compute/code/worker/emulator/watch_plan.hpp"
#include "compute/code/worker/emulator/watched_block.hpp"

namespace speedlab::worker {

/// What launches share.
struct GridTools {
  Checks& checks;
  Places& places;
  TimeLimit time;
  WatchBudget budget{};
  Cores cores{};
  std::deque<Block> blocks{};
  /// In a trial nothing is watched, and each block's shared memory starts full of this.
  std::optional<std::uint32_t> trial_word{};
  std::int64_t watched_blocks = 0;  ///< To their end.
  SampleBudget sample_budget{};
};

class GridRun {
 public:
  /// As many blocks as this can wait for each other.
  static std::int64_t most_resident(const Launch& launch) {
    constexpr int most_threads = 36'864;
    return std::min(most_threads / launch.block_threads(), 512);
  }

  GridRun(Launch& launch, GridTools& tools)
      : launch_(launch),
        tools_(tools),
        plan_(launch, tools.budget, !tools.trial_word, tools.checks.trail.needed_blocks()) {}

  void run() {
    if (tools_.checks.work.is_sampling && launch_.kernel->is_watched && !launch_.is_cooperative) {
      run_sample();
    } else if (launch_.kernel->code.shows_order) {
      run_in_order();
    } else {
      run_in_any_order();
    }
    core.block = nullptr;
    tools_.time.note_pace(nullptr);
  }

 private:
  /// A block that has begun and is set aside.
  struct Resident {
    Block* block;
    Progress progress = Progress::waiting;
    std::string shared{};
    std::set<std::size_t> states{};  ///< In which it has waited since any flag last changed.
    bool waits_in_vain = false;
  };

  Block& begin(std::int64_t number, bool is_watched) {
    if (spare_.empty()) {
      if (fitted_ == tools_.blocks.size()) tools_.blocks.emplace_back().slot = fitted_;
      spare_.push_back(&tools_.blocks[fitted_++]);
      fit_to_launch(*spare_.back(), launch_);
    }
    Block& block = *spare_.back();
    spare_.pop_back();
    begin_block(block, number, is_watched);
    if (tools_.trial_word) launch_.kernel->fill_shared(*tools_.trial_word);
    core.block_began = tools_.time.spent();
    launch_.has_unwatched = launch_.has_unwatched || !is_watched;
    if (is_watched) WatchedBlock(block, tools_.checks, tools_.places).begin();
    return block;
  }

  Progress advance(Block& block) {
    enter_block(block);
    block.idle = 0;
    Progress progress = Progress::over_allowance;
    if (block.is_watched) {
      const std::int64_t before = block.steps;
      progress = WatchedBlock(block, tools_.checks, tools_.places).run(WatchPlan::most_block_steps);
      plan_.spend(block.steps - before);
      if (block.number == 0 && before == 0) plan_.choose(block.steps);
      if (progress == Progress::over_allowance) tools_.checks.on_unwatched(block);
      block.is_watched = progress != Progress::over_allowance;
    }
    if (!block.is_watched) {
      launch_.has_unwatched = true;
      progress = run_fast(block);
    }
    if (progress != Progress::done) return progress;
    tools_.watched_blocks += block.is_watched ? 1 : 0;
    launch_.blocks_done.store(launch_.blocks_done + 1, std::memory_order_relaxed);
    spare_.push_back(&block);
    return progress;
  }

  void run_in_any_order() {
    std::vector<std::int64_t> watched;
    for (std::int64_t number = plan_.begins() ? 0 : launch_.blocks(); number < launch_.blocks();
         number = plan_.next_after(number)) {
      watched.push_back(number);
      for (Block& block = begin(number, true); advance(block) != Progress::done;) {
      }
    }
    run_all_but(watched);
  }

  /// For a count, whose answer nobody reads. The other blocks run only if that is quick.
  void run_sample() {
    WorkCount& work = tools_.checks.work;
    SamplePlan plan(launch_, work.ledger(), tools_.sample_budget);
    while (const std::optional<std::int64_t> number = plan.next()) {
      Block& block = begin(*number, true);
      watch_alone(block);
      plan.spend(block.steps);
      spare_.push_back(&block);
    }
    launch_.is_unsteady = launch_.kernel->code.shows_order;
    launch_.kernel->credit.block_steps = work.ledger().block_steps;
    if (plan.affords_rest()) {
      run_all_but(plan.chosen());
    } else {
      work.has_gap = launch_.has_unwatched = true;
    }
  }

  /// A block that waits for another ends the run, since that one may never come.
  void watch_alone(Block& block) {
    enter_block(block);
    std::set<std::size_t> states;
    Progress progress = Progress::waiting;
    while (progress == Progress::waiting) {
      block.idle = 0;
      progress =
          WatchedBlock(block, tools_.checks, tools_.places).run(SamplePlan::most_block_steps);
      if (progress == Progress::waiting && !states.insert(state_of(block)).second)
        stop_with(host_note(Event::waits));
    }
    if (progress == Progress::over_allowance) tools_.checks.on_unwatched(block);
  }

  void run_all_but(const std::vector<std::int64_t>& watched) {
    const std::int64_t left = launch_.blocks() - static_cast<std::int64_t>(watched.size());
    if (left == 0 || launch_.has_lost_threads) return;
    launch_.has_unwatched = true;
    tools_.time.note_pace(&launch_);
    // Waking the other cores takes as long as some thousands of fast steps.
    const std::int64_t steps =
        left * std::max<std::int64_t>(launch_.kernel->credit.block_steps, launch_.block_threads());
    const bool shares = left > 1 && steps > 100'000 && !launch_.is_unsteady;
    const int cores = shares ? tools_.cores.count() : 1;
    const std::int64_t chunk = std::clamp<std::int64_t>(left / (64 * std::int64_t{cores}), 1, 64);
    std::atomic<std::int64_t> next = 0;
    const auto job = [&](Block& block) { run_chunks(block, next, chunk, watched); };
    tools_.time.busy_cores = cores;
    if (shares) {
      tools_.cores.run(job);
    } else {
      job(begin(0, false));
    }
    tools_.time.busy_cores = 1;
  }

  void run_chunks(Block& block, std::atomic<std::int64_t>& next, std::int64_t chunk,
                  const std::vector<std::int64_t>& watched) {
    fit_to_launch(block, launch_);
    const std::int64_t blocks = launch_.blocks();
    for (std::int64_t first = next.fetch_add(chunk); first < blocks;
         first = next.fetch_add(chunk)) {
      for (std::int64_t number = first; number < std::min(first + chunk, blocks); ++number) {
        if (std::binary_search(watched.begin(), watched.end(), number)) continue;
        begin_block(block, number, false);
        if (tools_.trial_word) launch_.kernel->fill_shared(*tools_.trial_word);
        enter_block(block);
        core.block_began = tools_.time.spent();
        while (run_fast(block) != Progress::done) block.idle = 0;
        ++launch_.blocks_done;
      }
    }
    core.block = nullptr;
    --tools_.time.busy_cores;
  }

  void run_in_order() {
    std::int64_t next_watched = plan_.begins() ? 0 : launch_.blocks();
    for (std::int64_t number = 0; number < launch_.blocks(); ++number) {
      while (static_cast<std::int64_t>(residents_.size()) >= most_resident(launch_))
        visit_residents(false);
      const bool is_watched = number == next_watched;
      if (!is_watched && launch_.has_lost_threads) break;
      Block& block = begin(number, is_watched);
      const Progress progress = advance(block);
      if (is_watched) next_watched = plan_.next_after(number);
      if (number == 2) tools_.time.note_pace(&launch_);
      if (progress != Progress::done)
        set_aside(residents_.emplace_back(Resident{&block, progress}));
    }
    while (!residents_.empty()) visit_residents(true);
  }

  void set_aside(Resident& resident) const {
    resident.shared.clear();
    for (const Region& array : launch_.kernel->shared)
      resident.shared.append(array.data(), static_cast<std::size_t>(array.array.bytes));
  }

  void take_up(const Resident& resident) const {
    std::size_t at = 0;
    for (const Region& array : launch_.kernel->shared)
      at += resident.shared.copy(array.data(), static_cast<std::size_t>(array.array.bytes), at);
  }

  /// Gives whether anything has changed.
  bool visit(Resident& resident) {
    if (resident.progress == Progress::at_grid_barrier) return false;
    const std::uint64_t changes = resident.block->changes;
    take_up(resident);
    resident.progress = advance(*resident.block);
    if (resident.progress == Progress::done) return true;
    set_aside(resident);
    if (resident.block->changes != changes || resident.progress != Progress::waiting) return true;
    resident.waits_in_vain = !resident.states.insert(state_of(*resident.block)).second;
    if (resident.states.size() > 1000) resident.states.clear();
    return false;
  }

  void visit_residents(bool have_all_begun) {
    bool has_changed = false;
    for (Resident& resident : residents_) has_changed = visit(resident) || has_changed;
    residents_.remove_if([](const Resident& one) { return one.progress == Progress::done; });
    const auto all = [&](const auto& test) {
      return std::all_of(residents_.begin(), residents_.end(), test);
    };
    const auto is_at_barrier = [](const Resident& one) {
      return one.progress == Progress::at_grid_barrier;
    };
    if (have_all_begun && all(is_at_barrier)) {
      for (Resident& resident : residents_) {
        resident.progress = Progress::waiting;
        resident.block->wants_grid_barrier = false;
        if (resident.block->is_watched) tools_.checks.on_grid_barrier(*resident.block);
      }
      core.block_began = tools_.time.spent();
    } else if (!has_changed) {
      if (all([&](const Resident& one) { return one.waits_in_vain || is_at_barrier(one); }))
        stop_for_waiting(have_all_begun);
      return;
    }
    for (Resident& resident : residents_) {
      resident.states.clear();
      resident.waits_in_vain = false;
    }
  }

  [[noreturn]] void stop_for_waiting(bool have_all_begun) {
    const auto waiting = std::find_if(residents_.begin(), residents_.end(),
                                      [](const Resident& one) { return one.waits_in_vain; });
    const Block& block = *(waiting != residents_.end() ? *waiting : residents_.front()).block;
    const auto thread = std::max_element(
        block.threads.begin(), block.threads.end(), [](const Thread& one, const Thread& other) {
          const auto spins = [](Step step) { return step == Step::go_on || step == Step::access; };
          return !spins(one.step) && spins(other.step);
        });
    Observation note =
        block.note(Event::waits, *thread,
                   block.is_watched ? tools_.places.stack_of(place_of(*thread, tools_.places))
                                    : Stack{{thread->address - 1}});
    note.numbers[0] = have_all_begun ? 0 : most_resident(launch_);
    stop_with(note);
  }

  Launch& launch_;
  GridTools& tools_;
  WatchPlan plan_;
  std::vector<Block*> spare_;
  std::size_t fitted_ = 0;
  std::list<Resident> residents_;
};

}  // namespace speedlab::worker
