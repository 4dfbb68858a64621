// Stands in for the header of this name in NVIDIA's samples.
// Its stopwatch measures the checker's time on the CPU, which says nothing of a GPU's.
#pragma once

#include <exception.h>

#include <chrono>
#include <vector>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

/// Its times are in milliseconds, and add up over the laps from each start to the next stop.
class StopWatchInterface {
 public:
  void start() {
    started_ = Clock::now();
    is_running_ = true;
  }

  void stop() {
    total_ = getTime();
    is_running_ = false;
    ++laps_;
  }

  void reset() {
    started_ = Clock::now();
    total_ = 0;
    laps_ = 0;
  }

  [[nodiscard]] float getTime() const {
    const std::chrono::duration<float, std::milli> lap = Clock::now() - started_;
    return is_running_ ? total_ + lap.count() : total_;
  }

  [[nodiscard]] float getAverageTime() const {
    return laps_ == 0 ? 0 : total_ / static_cast<float>(laps_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point started_;
  float total_ = 0;
  int laps_ = 0;
  bool is_running_ = false;
};

using StopWatchLinux = StopWatchInterface;

inline bool sdkCreateTimer(StopWatchInterface** timer) {
  *timer = new StopWatchInterface;
  return true;
}

inline bool sdkDeleteTimer(StopWatchInterface** timer) {
  delete *timer;
  *timer = nullptr;
  return true;
}

inline bool sdkStartTimer(StopWatchInterface** timer) {
  if (*timer != nullptr) (*timer)->start();
  return true;
}

inline bool sdkStopTimer(StopWatchInterface** timer) {
  if (*timer != nullptr) (*timer)->stop();
  return true;
}

inline bool sdkResetTimer(StopWatchInterface** timer) {
  if (*timer != nullptr) (*timer)->reset();
  return true;
}

inline float sdkGetTimerValue(StopWatchInterface** timer) {
  return *timer == nullptr ? 0 : (*timer)->getTime();
}

inline float sdkGetAverageTimerValue(StopWatchInterface** timer) {
  return *timer == nullptr ? 0 : (*timer)->getAverageTime();
}
