// libcu++'s barriers, latches and semaphores. They are built on atomics, from which the checker
// learns what they order.
#pragma once

#include <new>

#include "atomic.h"
#include "copy_share.h"

#pragma clang force_cuda_host_device begin
namespace cuda {
namespace detail {
struct NoCompletion {
  void operator()() const {}
};
}  // namespace detail

template <thread_scope Scope, class Completion = detail::NoCompletion>
class barrier {
 public:
  using arrival_token = ::std::uint64_t;

  barrier() = default;
  barrier(::std::ptrdiff_t threads, Completion completion = {})
      : expected_(threads), missing_(threads), phase_(0), completion_(completion) {}
  friend void init(barrier* place, ::std::ptrdiff_t threads, Completion completion = {}) {
    new (place) barrier(threads, completion);
  }

  arrival_token arrive(::std::ptrdiff_t count = 1) {
    const unsigned phase = phase_.load(memory_order_relaxed);
    if (missing_.fetch_sub(count, memory_order_acq_rel) == count) {
      completion_();
      missing_.store(expected_.load(memory_order_relaxed), memory_order_relaxed);
      phase_.fetch_add(1, memory_order_release);
    }
    return phase;
  }
  void wait(arrival_token&& phase) const { phase_.wait(phase, memory_order_acquire); }
  void wait_parity(bool parity) const {
    const unsigned phase = phase_.load(memory_order_acquire);
    if ((phase % 2 == 1) == parity) wait(phase);
  }
  void arrive_and_wait() { wait(arrive()); }
  void arrive_and_drop() {
    expected_.fetch_sub(1, memory_order_relaxed);
    arrive();
  }
  static constexpr ::std::ptrdiff_t max() { return (1 << 20) - 1; }

 private:
  atomic<int, Scope> expected_;
  atomic<int, Scope> missing_;
  atomic<unsigned, Scope> phase_;
  Completion completion_;
};

/// The copy is done at once, so it is complete when its threads arrive at the barrier.
template <class Group, class Size, thread_scope Scope, class Completion>
void memcpy_async(const Group& group, void* to, const void* from, Size bytes,
                  barrier<Scope, Completion>&) {
  detail::copy_share(group.thread_rank(), group.size(), to, from, bytes);
}
template <class Size, thread_scope Scope, class Completion>
void memcpy_async(void* to, const void* from, Size bytes, barrier<Scope, Completion>&) {
  detail::copy_share(0, 1, to, from, bytes);
}

template <thread_scope Scope>
class latch {
 public:
  latch() = default;
  constexpr explicit latch(::std::ptrdiff_t count) : missing_(count) {}

  void count_down(::std::ptrdiff_t count = 1) { missing_.fetch_sub(count, memory_order_release); }
  bool try_wait() const { return missing_.load(memory_order_acquire) == 0; }
  void wait() const {
    while (!try_wait()) {
    }
  }
  void arrive_and_wait(::std::ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

 private:
  atomic<int, Scope> missing_;
};

template <thread_scope Scope, ::std::ptrdiff_t Most = INT_MAX>
class counting_semaphore {
 public:
  counting_semaphore() = default;
  constexpr counting_semaphore(::std::ptrdiff_t count) : free_(count) {}

  void release(::std::ptrdiff_t count = 1) { free_.fetch_add(count, memory_order_release); }
  bool try_acquire() {
    for (int seen = free_.load(memory_order_relaxed); seen > 0;)
      if (free_.compare_exchange_strong(seen, seen - 1, memory_order_acquire)) return true;
    return false;
  }
  void acquire() {
    while (!try_acquire()) {
    }
  }
  static constexpr ::std::ptrdiff_t max() { return Most; }

 private:
  atomic<int, Scope> free_;
};

template <thread_scope Scope>
using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {
template <class Completion = cuda::detail::NoCompletion>
using barrier = cuda::barrier<thread_scope_system, Completion>;
using latch = cuda::latch<thread_scope_system>;
template <ptrdiff_t Most = INT_MAX>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, Most>;
using binary_semaphore = counting_semaphore<1>;
}  // namespace std

}  // namespace cuda
#pragma clang force_cuda_host_device end
