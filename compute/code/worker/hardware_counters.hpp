// The CPU's own counters, for this process and the threads that it starts from now on. Virtual
// machines often have none, and the system may refuse them. Each then reads as zero.
#pragma once

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "compute/code/worker/probe_records.hpp"

namespace speedlab::worker {

class HardwareCounters {
 public:
  void start() {
    constexpr std::uint64_t events[count]{PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS,
                                          PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
                                          PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_CACHE_MISSES};
    for (int index = 0; index < count; ++index) {
      perf_event_attr event{};
      event.size = sizeof event;
      event.type = PERF_TYPE_HARDWARE;
      event.config = events[index];
      event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
      event.inherit = event.exclude_kernel = event.exclude_hv = 1;
      descriptors_[index] = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
    }
  }

  [[nodiscard]] HardwareCounts counts() const {
    return {value(0), value(1), value(2), value(3), value(4)};
  }

 private:
  static constexpr int count = 5;

  /// Events that outnumber the counters take turns, so each is scaled up to the whole time.
  [[nodiscard]] double value(int index) const {
    struct {
      std::uint64_t value, enabled, running;
    } state{};
    if (read(descriptors_[index], &state, sizeof state) != sizeof state || state.running == 0)
      return 0;
    return static_cast<double>(state.value) * static_cast<double>(state.enabled) /
           static_cast<double>(state.running);
  }

  int descriptors_[count]{-1, -1, -1, -1, -1};
};

}  // namespace speedlab::worker
