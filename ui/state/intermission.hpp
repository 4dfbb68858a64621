#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>

namespace speedlab {

/// Keeps a run from going on for as long as any copy of it lives.
using RunHold = std::shared_ptr<void>;

/// A moment in which the run waits for the window. Drawing and saving take a core, and an OpenMP
/// team that lacks one waits for its slowest thread, so they are done here and not beside a timing.
class Intermission {
 public:
  /// Call it once.
  [[nodiscard]] RunHold hold() const {
    return {nullptr, [state = state_](void* /*nothing*/) {
              const std::scoped_lock lock(state->mutex);
              state->over = true;
              state->ended.notify_all();
            }};
  }

  /// Returns once the hold is let go, or at a cancel. A slow disk delays a run by only so much.
  void wait(const std::stop_token& cancel) const {
    constexpr std::chrono::seconds patience(2);
    std::unique_lock lock(state_->mutex);
    state_->ended.wait_for(lock, cancel, patience, [this] { return state_->over; });
  }

 private:
  struct State {
    std::mutex mutex;
    std::condition_variable_any ended;
    bool over = false;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace speedlab
