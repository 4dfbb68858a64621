#pragma once

#include <omp.h>

#include "compute/code/worker/openmp_calls.hpp"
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
  static const Span* spans() { return timeline.spans(); }

  void execute(const Value* values) const {
    sums_.clear();
    speedlab_solve(values);
  }

  int execute_in_parts(const Value* values, double start) const {
    timeline.start(start, largest_team > 0 ? largest_team : 1);
    if (largest_team == 0) timeline.begin(0);
    execute(values);
    if (largest_team == 0) {
      timeline.end(0);
    } else if (timeline.has_spans()) {  // Clang's regions are not seen.
      timeline.end_alone();
    }
    const int spans = timeline.stop();
    return makes_tasks ? 0 : spans;
  }

  static void finish(Summary& summary) {
    // Clang starts a region with another call than the one that is wrapped.
    if (__kmpc_global_num_threads != nullptr && __kmpc_global_num_threads(nullptr) > 1)
      largest_team = __kmpc_global_num_threads(nullptr);
    summary.threads = largest_team;
    for (int index = 0; index < buffers.count; ++index) {
      const Buffer& buffer = buffers.all[index];
      if (buffer.data == nullptr || (buffer.is_intact_before() && buffer.is_intact_after()))
        continue;
      summary.overrun = index;
      summary.overrun_is_before = buffer.is_intact_before() ? 0 : 1;
    }
  }

 private:
  Sums sums_;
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

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
extern "C" void* __real_aligned_alloc(std::size_t alignment, std::size_t bytes);

/// The C library takes a size that is no multiple of the alignment, but the sanitizers do not.
extern "C" void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  const std::size_t spare = alignment > 0 ? (alignment - bytes % alignment) % alignment : 0;
  return __real_aligned_alloc(alignment, bytes + spare);
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
