// The probe that finds where the time goes. Each thread has a timer on the wall clock, so a thread
// that sleeps on a lock is seen as well as one that works. That takes no privilege and no counter.
#include <pthread.h>
#include <sys/syscall.h>

#include <new>

#include "compute/code/worker/hardware_counters.hpp"
#include "compute/code/worker/probe.hpp"

// NOLINTBEGIN(readability-identifier-naming): the linker's names for the ends of the code.
extern "C" char __executable_start;
extern "C" char __etext;
// NOLINTEND(readability-identifier-naming)

namespace speedlab::worker {
namespace {

constexpr double enough_nanoseconds = 400e6;
constexpr double long_beside_warm_up = 200e6;

Sample samples[Sample::most];
std::uint32_t sample_count = 0;
HardwareCounters counters;
int is_in_call = 0;
int thread_count = 0;
thread_local int this_thread = 0;

/// In nanoseconds. It is no round number, so that it keeps step with no loop.
long tick_length() {
  const long fitting = probe_setting("SPEEDLAB_PROBE_MS") * 1'000'000 / Sample::most;
  return fitting * (setup.threads + 1) > 487'000 ? fitting * (setup.threads + 1) : 487'000;
}

long period = 0;

long long monotonic_now() {
  timespec now{};
  read_clock(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1'000'000'000LL + now.tv_nsec;
}

std::uintptr_t number_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

bool is_in_program(std::uintptr_t address) {
  return address >= number_of(&__executable_start) && address < number_of(&__etext);
}

void take_sample(int /*signal*/, siginfo_t* timer, void* context) {
  if (__atomic_load_n(&is_in_call, __ATOMIC_RELAXED) == 0) return;
  const std::uint32_t index = __atomic_fetch_add(&sample_count, 1, __ATOMIC_RELAXED);
  if (index >= Sample::most) return;
  const int users_errno = errno;
  Sample sample{static_cast<std::uint32_t>(monotonic_now() / period),
                static_cast<std::uint16_t>(this_thread),
                static_cast<std::uint8_t>(timer->si_overrun < 255 ? timer->si_overrun : 255),
                0,
                {}};
  const std::uintptr_t interrupted = instruction_of(context);
  sample.is_in_library = is_in_program(interrupted) ? 0 : 1;
  constexpr int deepest = 40;
  void* frames[deepest];
  const int depth = backtrace(frames, deepest);
  int at = 0;
  while (at < depth && number_of(frames[at]) != interrupted) ++at;  // Past this handler's own.
  for (int kept = 0; at < depth && kept < Sample::most_frames; ++at) {
    if (is_in_program(number_of(frames[at])))
      sample.frames[kept++] = static_cast<std::uint32_t>(number_of(frames[at]));
  }
  samples[index] = sample;
  errno = users_errno;
}

/// Interrupts the thread that makes it, at the same moments as all the others.
class ThreadTimer {
 public:
  ThreadTimer() {
    this_thread = __atomic_fetch_add(&thread_count, 1, __ATOMIC_RELAXED) % 65'535 + 1;
    if (syscall(SYS_gettid) == getpid()) this_thread = 0;
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGPROF;
    event._sigev_un._tid = static_cast<int>(syscall(SYS_gettid));
    is_made_ = timer_create(CLOCK_MONOTONIC, &event, &timer_) == 0;
    const long long first = (monotonic_now() / period + 1) * period;
    const itimerspec ticks{{period / 1'000'000'000, period % 1'000'000'000},
                           {first / 1'000'000'000, first % 1'000'000'000}};
    if (is_made_) timer_settime(timer_, TIMER_ABSTIME, &ticks, nullptr);
  }
  ThreadTimer(const ThreadTimer&) = delete;
  ThreadTimer& operator=(const ThreadTimer&) = delete;
  ~ThreadTimer() {
    if (is_made_) timer_delete(timer_);
  }

 private:
  timer_t timer_{};
  bool is_made_ = false;
};

[[gnu::constructor(102)]] void prepare_sampling() {
  period = tick_length();
  struct sigaction action{};
  action.sa_sigaction = take_sample;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
}

void record_samples() {
  __atomic_store_n(&is_in_call, 0, __ATOMIC_RELAXED);
  const ProbeHeader header{sample_count < Sample::most ? sample_count : Sample::most, whole_calls,
                           counters.counts()};
  say_last(&header, sizeof header);
  say_last(samples, header.items * sizeof(Sample));
}

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
};

void* run_sampled(void* start) {
  const ThreadStart own = *static_cast<ThreadStart*>(start);
  delete static_cast<ThreadStart*>(start);
  const ThreadTimer timer;
  return own.function(own.argument);
}

}  // namespace
}  // namespace speedlab::worker

/// Defined in the program, this also serves OpenMP's runtime and std::thread.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*function)(void*), void* argument) noexcept {
  using namespace speedlab::worker;
  static const auto create =
      reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  auto* start = new (std::nothrow) ThreadStart{function, argument};
  const int error = start != nullptr ? create(thread, attributes, run_sampled, start) : EAGAIN;
  if (error != 0) delete start;
  return error;
}

// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap sends the worker's call here.
extern "C" void __wrap_speedlab_solve(const speedlab::worker::Value* values) {
  using namespace speedlab::worker;
  static const ThreadTimer timer;
  static const double start = [] {
    counters.start();
    end_probe_at_deadline<record_samples>();
    return nanoseconds();
  }();
  static bool is_warm = false;
  __atomic_store_n(&is_in_call, 1, __ATOMIC_RELAXED);
  __real_speedlab_solve(values);
  __atomic_store_n(&is_in_call, 0, __ATOMIC_RELAXED);
  ++whole_calls;
  const double elapsed = nanoseconds() - start;
  // The first call starts the threads, and touches memory for the first time.
  if (!is_warm && elapsed < long_beside_warm_up) {
    sample_count = whole_calls = 0;
  } else if (elapsed > enough_nanoseconds) {
    end_probe(record_samples);
  }
  is_warm = true;
}
