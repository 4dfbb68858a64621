#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "compute/core/progress.hpp"

namespace speedlab {

/// What a run is doing, for a progress bar.
struct Activity {
  int job = 0;  ///< Counts from 0.
  int jobs = 0;
  std::string what;
  double share = 0;  ///< Of the whole plan, from 0 to 1.
};

using ActivityListener = std::function<void(const Activity&)>;

/// A mostly sleeping thread that enforces the time limit and reports progress, so that the
/// measured threads never read a clock or call a listener.
class Watchdog {
 public:
  Watchdog(int jobs, ActivityListener listener);

  void announce(int job, std::string what);

  /// While this lives, the watchdog stops `progress` once `limit` has passed (zero: never).
  class Watch {
   public:
    /// `share` is how much of the job will be done when this execution is.
    Watch(Watchdog& watchdog, Progress& progress, Duration limit, double share);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    Watchdog& watchdog_;
  };

 private:
  void patrol(const std::stop_token& quit);
  void update_share();

  ActivityListener listener_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  Activity activity_;
  Progress* watched_ = nullptr;
  Clock::time_point since_;
  Duration limit_{};
  double share_before_ = 0;
  double share_after_ = 0;
  std::jthread thread_;  // Last, so that it ends before the members that it reads.
};

}  // namespace speedlab
