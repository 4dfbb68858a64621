#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "compute/backends/progress.hpp"
#include "compute/platform/pause.hpp"

namespace speedlab {

/// What a run is doing, for a progress bar.
struct Activity {
  int job = 0;  ///< Counts from 0.
  int jobs = 0;
  std::string what;
  double share = 0;  ///< Of the whole plan, from 0 to 1.
};

using ActivityListener = std::function<void(const Activity&)>;

/// A mostly sleeping thread that enforces the time limit, notices pauses and reports progress, so
/// that the measured threads never read a clock or call a listener.
class Watchdog {
 public:
  Watchdog(int jobs, ActivityListener listener);

  void announce(int job, std::string what);

  /// How often the whole process has been seen to stand still.
  [[nodiscard]] int pauses();

  /// While this lives, the watchdog stops `progress` once `limit` has passed (zero: never), and
  /// after a pause.
  class Watch {
   public:
    /// `share` is how much of the job will be done when this execution is.
    Watch(Watchdog& watchdog, Progress& progress, Duration limit, double share);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    /// Leaves `progress` alone from now on, and tells whether a pause fell into the watch.
    [[nodiscard]] bool end();

   private:
    Watchdog& watchdog_;
    int pauses_before_;
  };

 private:
  void patrol(const std::stop_token& quit);
  void update_share();
  void look_for_pause();

  ActivityListener listener_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  Activity activity_;
  Progress* watched_ = nullptr;
  Clock::time_point since_;
  Duration limit_{};
  double share_before_ = 0;
  double share_after_ = 0;
  Moment last_look_ = Moment::now();
  int pauses_ = 0;
  std::jthread thread_;  // Last, so that it ends before the members that it reads.
};

}  // namespace speedlab
