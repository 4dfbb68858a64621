// Timing and printing, for standalone programs. Saving one copies this into it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

// The median time of `work`, in milliseconds. The first run only starts threads and loads kernels.
// Work that is too short for the clock is repeated, unless it needs `restore` before each run.
template <class Work, class Restore>
double time_of(const Work& work, const Restore& restore, bool may_repeat) {
  const auto time_batch = [&](long runs) {
    restore();
    const auto start = std::chrono::steady_clock::now();
    for (long run = 0; run < runs; ++run) work();
    const auto end = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(end - start).count();
  };
  double spent = time_batch(1);
  long runs = 1;
  while (may_repeat && spent < 100 && time_batch(runs) < 1) runs *= 2;

  std::vector<double> times;
  do {
    const double time = time_batch(runs);
    spent += time;
    times.push_back(time / static_cast<double>(runs));
  } while (spent < 200 || (times.size() < 10 && spent < 2000));
  std::sort(times.begin(), times.end());
  return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
}

// A wrong answer gets no time.
inline bool report(const char* name, bool right, double time, double serial_time) {
  if (right) {
    std::printf("%-7s%15.6f ms, speed-up %.2f: Test PASSED\n", name, time, serial_time / time);
  } else {
    std::printf("%-7s differs from serial: Test FAILED\n", name);
  }
  return right;
}

// Nor does a deliberate mistake, even where it is lucky.
inline void report_mistake(const char* name, bool right, long long answer) {
  std::printf("%s gives %lld: %s\n", name, answer,
              right ? "right this time, but the bug is still there" : "Test FAILED");
}
