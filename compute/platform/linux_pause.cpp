#include <atomic>
#include <csignal>
#include <ctime>
#include <mutex>

#include "compute/platform/pause.hpp"

namespace speedlab {
namespace {

std::atomic<unsigned> resumes_so_far{0};  // A signal handler takes no argument of ours.

void count_resumes() {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) { ++resumes_so_far; };
  sigaction(SIGCONT, &action, nullptr);
}

Seconds read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Moment Moment::now() {
  static std::once_flag counting;
  std::call_once(counting, count_resumes);
  const Seconds awake = read_clock(CLOCK_MONOTONIC);
  return {awake, read_clock(CLOCK_BOOTTIME) - awake, read_clock(CLOCK_PROCESS_CPUTIME_ID),
          resumes_so_far};
}

}  // namespace speedlab
