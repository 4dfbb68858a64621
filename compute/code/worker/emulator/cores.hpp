// The CPU's other cores, which help with the blocks that are not watched.
#pragma once

#include <sched.h>

#include <condition_variable>
#include <functional>
#include <thread>

#include "compute/code/worker/emulator/threads.hpp"

namespace speedlab::worker {

/// How deep one of the host's threads is in the emulator's calls.
inline __thread int depth_in_emulator = 0;

class Cores {
 public:
  Cores() {
    constexpr int most = 32;
    cpu_set_t allowed;
    count_ = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    count_ = std::min(count_, most);
  }

  [[nodiscard]] int count() const { return count_; }

  /// Calls `job` on each core, this one too, with a block of that core's own.
  void run(const std::function<void(Block&)>& job) {
    for (; helpers_ + 1 < count_; ++helpers_) std::thread(&Cores::serve, this, round_).detach();
    std::unique_lock lock(mutex_);
    job_ = &job;
    working_ = helpers_;
    ++round_;
    changed_.notify_all();
    lock.unlock();
    job(own_);
    const Deaf deaf;
    lock.lock();
    changed_.wait(lock, [&] { return working_ == 0; });
  }

 private:
  /// The time limit's signal must go to a core that is running the code.
  struct Deaf {
    Deaf() { mask(SIG_BLOCK); }
    Deaf(const Deaf&) = delete;
    Deaf& operator=(const Deaf&) = delete;
    ~Deaf() { mask(SIG_UNBLOCK); }

    static void mask(int how) {
      sigset_t timer;
      sigemptyset(&timer);
      sigaddset(&timer, SIGPROF);
      pthread_sigmask(how, &timer, nullptr);
    }
  };

  [[noreturn]] void serve(std::uint64_t seen) {
    depth_in_emulator = 1;
    Block block;
    for (std::unique_lock lock(mutex_);; ++seen) {
      {
        const Deaf deaf;
        changed_.wait(lock, [&] { return round_ != seen; });
      }
      lock.unlock();
      (*job_)(block);
      lock.lock();
      if (--working_ == 0) changed_.notify_all();
    }
  }

  int count_;
  int helpers_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(Block&)>* job_ = nullptr;
  std::uint64_t round_ = 0;
  int working_ = 0;
  Block own_;
};

}  // namespace speedlab::worker
