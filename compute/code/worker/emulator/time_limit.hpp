// Ends a check that would take too long, and says how far it got.
#pragma once

#include <sys/time.h>

#include "compute/code/worker/emulator/fibres.hpp"

namespace speedlab::worker {

/// It counts the time that the CPU gave the program, so a busy machine changes no verdict.
class TimeLimit {
 public:
  static constexpr int tick_microseconds = 50'000;

  /// `patience` is for one block, and for the host between two of CUDA's calls that take time.
  TimeLimit(double seconds, double patience) : limit_(seconds), patience_(patience) {}

  void start() {
    spent_ = host_began_ = 0;
    const itimerval ticks{{0, tick_microseconds}, {0, tick_microseconds}};
    if (limit_ > 0) setitimer(ITIMER_PROF, &ticks, nullptr);
  }

  /// Zero changes nothing.
  void shorten_to(double seconds) {
    if (seconds > 0 && (limit_ == 0 || seconds < limit_)) limit_ = patience_ = seconds;
  }

  static void stop() {
    const itimerval none{};
    setitimer(ITIMER_PROF, &none, nullptr);
  }

  [[nodiscard]] double spent() const { return spent_; }

  /// From now on, the launch's remaining blocks run at one pace.
  void note_pace(const Launch* launch) {
    paced_ = launch;
    host_began_ = spent_;
    pace_began_ = spent_;
    done_before_ = launch != nullptr ? launch->blocks_done.load() : 0;
  }

  /// Called from the timer's signal.
  void tick() {
    const double spent = spent_ = spent_ + tick_microseconds / 1e6 / std::max(busy_cores.load(), 1);
    if (has_sent_fault) limit_ = patience_;  // The verdict is known, and more would only add to it.
    const Block* block = core.block;
    if (block == nullptr && paced_ != nullptr && spent < limit_ + 1) return;
    if (is_moving_memory) host_began_ = spent;
    const bool is_stuck =
        spent - (block != nullptr ? core.block_began : host_began_) >= patience_ * 0.9;
    if (spent < limit_ && !is_stuck && !is_hopeless(spent)) return;
    if (block == nullptr) stop_with(host_note(Event::too_long));
    const Thread& thread = core.running != nullptr ? *core.running : block->threads.front();
    Observation note = block->note(Event::too_long, thread, present_stack());
    note.numbers[0] = block->launch->blocks_done;
    note.numbers[1] = block->launch->blocks();
    note.numbers[2] = is_stuck ? 1 : 0;
    stop_with(note);
  }

  std::atomic<int> busy_cores = 1;
  std::atomic<bool> is_moving_memory = false;

 private:
  [[nodiscard]] bool is_hopeless(double spent) const {
    const Launch* launch = paced_;
    if (launch == nullptr || core.block == nullptr || spent - pace_began_ < 1) return false;
    const auto done = static_cast<double>(launch->blocks_done - done_before_);
    const auto left = static_cast<double>(launch->blocks() - launch->blocks_done);
    return done >= 8 && (spent - pace_began_) * left / done > 2 * (limit_ - spent) + 1;
  }

  double limit_;
  double patience_;
  double host_began_ = 0;
  std::atomic<double> spent_ = 0;
  std::atomic<const Launch*> paced_ = nullptr;
  double pace_began_ = 0;
  std::int64_t done_before_ = 0;
};

}  // namespace speedlab::worker
