#pragma once

#include <omp.h>

#include "compute/backends/cpu/hooks/thread_timeline.hpp"
#include "compute/code/worker/aligned_alloc.hpp"
#include "compute/code/worker/orders.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): LLVM's runtime counts the threads that it has.
extern "C" [[gnu::weak]] int __kmpc_global_num_threads(void*);

namespace speedlab::worker {

class Cpu {
 public:
  void load() { sums_.find(); }
  static void* address_of(int parameter) { return buffers.all[parameter].data; }
  static void poison() {}
  static void lock_input(const Buffer& buffer) { buffer.lock(); }
  [[nodiscard]] const Span* spans() const { return spans_; }

  void execute(const Value* values) const {
    sums_.clear();
    speedlab_solve(values);
  }

  int execute_in_parts(const Value* values, double start) {
    hooks::timeline.start([] { return nanoseconds(); }, start, hooks::State::working,
                          hooks::largest_team);
    execute(values);
    int count = 0;
    hooks::timeline.stop([&](int lane, hooks::State state, double begin, double end) {
      const Work wait = state == hooks::State::lock ? Work::lock : Work::barrier;
      const Work work = state == hooks::State::working ? Work::busy : wait;
      if (count < most_spans) spans_[count++] = {lane, work, begin, end};
    });
    return count;
  }

  static void finish(Summary& summary) {
    using hooks::largest_team;
    summary.is_joined = hooks::timeline.is_joined() ? 1 : 0;
    // The call with which Clang starts a region does not say for how many threads.
    if (__kmpc_global_num_threads != nullptr && __kmpc_global_num_threads(nullptr) > 1)
      largest_team = __kmpc_global_num_threads(nullptr);
    summary.threads = largest_team;
    note_overrun(summary);
  }

 private:
  Sums sums_;
  Span spans_[most_spans]{};
};

[[gnu::constructor(101)]] static void prepare() {
  watch_for_faults();
  receive_setup();
  install(setup.trapping_processes);
}

[[noreturn]] inline void serve_on_cpu(int argc, char** argv) {
  omp_set_dynamic(0);
  omp_set_num_threads(setup.threads);
  run_program_if_asked(argc, argv);
  static Cpu cpu;
  static Worker<Cpu> worker(cpu);
  worker.serve();
}

}  // namespace speedlab::worker
