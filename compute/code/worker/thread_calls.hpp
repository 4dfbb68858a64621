// The calls that start a thread of the code's own, or make one wait, for its timeline. The C++
// library makes some of them out of the linker's sight, so its own functions are wrapped too.
// recipes.cpp has the same list of names.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>

#include "compute/backends/cpu/hooks/wrapping.hpp"

namespace speedlab::hooks {

/// The lane of a thread that is about to start. It is taken at once, so that the lanes are in the
/// order in which the threads were made.
inline Seat seat_for_new_thread() {
  return own_lane() != nullptr ? Seat{timeline.take_lane(), run_in_trace()} : Seat{};
}

/// The life of a thread.
class Seated {
 public:
  explicit Seated(Seat seat) {
    own_seat = seat;
    enter(State::working);
  }
  Seated(const Seated&) = delete;
  Seated& operator=(const Seated&) = delete;
  ~Seated() {
    if (Lane* lane = own_lane()) timeline.give_back(*lane);
  }
};

template <class Result>
struct ThreadBody {
  Result (*function)(void*);
  void* argument;
  Seat seat;

  static Result run(void* body) {
    const ThreadBody own = *static_cast<ThreadBody*>(body);
    delete static_cast<ThreadBody*>(body);
    const Seated life(own.seat);
    return own.function(own.argument);
  }
};

/// Laid out as std::thread::_State is, whose header would take long to compile.
class StdThreadBody {
 public:
  virtual ~StdThreadBody() = default;
  virtual void run() = 0;
};

class SeatedStdThread final : public StdThreadBody {
 public:
  explicit SeatedStdThread(StdThreadBody* body) : body_(body) {}
  SeatedStdThread(const SeatedStdThread&) = delete;
  SeatedStdThread& operator=(const SeatedStdThread&) = delete;
  ~SeatedStdThread() override { delete body_; }

  void run() override {
    const Seated life(seat_);
    body_->run();
  }

 private:
  StdThreadBody* body_;
  Seat seat_ = seat_for_new_thread();
};

/// The threads of a pool sleep from one execution to the next, and so get their lanes on waking.
inline void wake_up() {
  if (is_tracing() && own_lane() == nullptr) own_seat = {timeline.take_lane(), run_in_trace()};
  enter(State::working);
}

class Asleep {
 public:
  Asleep() { enter(State::barrier); }
  Asleep(const Asleep&) = delete;
  Asleep& operator=(const Asleep&) = delete;
  ~Asleep() { wake_up(); }
};

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
SPEEDLAB_WRAP(int, pthread_create, void* thread, void* attributes, void* (*function)(void*),
              void* argument) {
  if (own_lane() == nullptr) return __real_pthread_create(thread, attributes, function, argument);
  auto* body = new ThreadBody<void*>{function, argument, seat_for_new_thread()};
  const int error = __real_pthread_create(thread, attributes, ThreadBody<void*>::run, body);
  if (error != 0) delete body;
  return error;
}

SPEEDLAB_WRAP(int, thrd_create, void* thread, int (*function)(void*), void* argument) {
  if (own_lane() == nullptr) return __real_thrd_create(thread, function, argument);
  auto* body = new ThreadBody<int>{function, argument, seat_for_new_thread()};
  const int error = __real_thrd_create(thread, ThreadBody<int>::run, body);
  if (error != 0) delete body;
  return error;
}

// This is std::thread's constructor, which is handed a unique_ptr.
SPEEDLAB_WRAP(void,
              _ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE,
              void* thread, StdThreadBody** body, void* unused) {
  if (own_lane() != nullptr) *body = new SeatedStdThread(*body);
  __real__ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE(
      thread, body, unused);
}

SPEEDLAB_WRAP_WAIT(lock, int, pthread_mutex_lock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, pthread_mutex_unlock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, pthread_rwlock_rdlock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, pthread_rwlock_wrlock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, pthread_rwlock_unlock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, pthread_spin_lock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, mtx_lock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, int, mtx_unlock, (void* held), (held))

SPEEDLAB_WRAP_WAIT(barrier, int, pthread_join, (void* thread, void* result), (thread, result))
SPEEDLAB_WRAP_WAIT(barrier, int, thrd_join, (void* thread, void* result), (thread, result))
SPEEDLAB_WRAP_WAIT(barrier, void, _ZNSt6thread4joinEv, (void* thread), (thread))
SPEEDLAB_WRAP_WAIT(barrier, int, sched_yield, (), ())
// A std::future waits here.
SPEEDLAB_WRAP_WAIT(
    barrier, bool,
    _ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE,
    (void* self, void* word, unsigned value, bool is_timed, long seconds, long nanoseconds),
    (self, word, value, is_timed, seconds, nanoseconds))

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own.
#define SPEEDLAB_WRAP_SLEEP(Result, call, parameters, arguments) \
  extern "C" [[gnu::weak]] Result __real_##call parameters;      \
  extern "C" Result __wrap_##call parameters {                   \
    const Asleep asleep;                                         \
    return __real_##call arguments;                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
SPEEDLAB_WRAP_SLEEP(int, pthread_barrier_wait, (void* barrier), (barrier))
SPEEDLAB_WRAP_SLEEP(int, sem_wait, (void* semaphore), (semaphore))
SPEEDLAB_WRAP_SLEEP(int, cnd_wait, (void* condition, void* held), (condition, held))
SPEEDLAB_WRAP_SLEEP(int, pthread_cond_wait, (void* condition, void* held), (condition, held))
SPEEDLAB_WRAP_SLEEP(int, pthread_cond_timedwait, (void* condition, void* held, void* until),
                    (condition, held, until))
SPEEDLAB_WRAP_SLEEP(int, pthread_cond_clockwait,
                    (void* condition, void* held, int clock, void* until),
                    (condition, held, clock, until))
SPEEDLAB_WRAP_SLEEP(void, _ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE,
                    (void* condition, void* held), (condition, held))

// A std::barrier, latch or semaphore sleeps in this. A system call has six arguments at most.
SPEEDLAB_WRAP(long, syscall, long number, long first, long second, long third, long fourth,
              long fifth, long sixth) {
  const int order = static_cast<int>(second) & FUTEX_CMD_MASK;
  const bool sleeps = number == SYS_futex && (order == FUTEX_WAIT || order == FUTEX_WAIT_BITSET);
  if (sleeps) enter(State::barrier);
  const long result = __real_syscall(number, first, second, third, fourth, fifth, sixth);
  // As a jump, the call might write `sixth` back, to a place that is the caller's if it gave fewer.
  asm volatile("");
  if (sleeps) wake_up();
  return result;
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::hooks
