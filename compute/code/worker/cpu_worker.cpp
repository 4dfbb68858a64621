// The worker for serial and OpenMP code. Its first argument is the number of threads. The linker's
// --wrap sends main() here, which leaves the user's own aside, and OpenMP's calls too.
#include <omp.h>

#include "compute/code/worker/orders.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): LLVM's runtime counts the threads that it has.
extern "C" [[gnu::weak]] int __kmpc_global_num_threads(void*);

namespace speedlab::worker {
namespace {

/// When each thread was inside a parallel region, and not waiting at a barrier.
class Timeline {
 public:
  bool is_on = false;

  void start(double origin, int lanes) {
    origin_ = origin;
    lanes_ = lanes < most_lanes ? lanes : most_lanes;
    for (int lane = 0; lane < lanes_; ++lane) used_[lane] = 0;
    is_on = true;
  }

  void begin(int lane) {
    if (!is_on || lane >= lanes_) return;
    // A lane that is full stretches its last span.
    if (used_[lane] < room())
      spans_[lane * room() + used_[lane]++] = {lane, Work::busy, now(), now()};
  }

  void end(int lane) {
    if (is_on && lane < lanes_ && used_[lane] > 0)
      spans_[lane * room() + used_[lane] - 1].end = now();
  }

  /// Moves the spans together, and counts them.
  int stop() {
    is_on = false;
    int count = 0;
    for (int lane = 0; lane < lanes_; ++lane) {
      for (int index = 0; index < used_[lane]; ++index)
        spans_[count++] = spans_[lane * room() + index];
    }
    return count;
  }

  [[nodiscard]] const Span* spans() const { return spans_; }

 private:
  static constexpr int most_lanes = 1024;

  [[nodiscard]] int room() const { return most_spans / lanes_; }
  [[nodiscard]] double now() const { return nanoseconds() - origin_; }

  double origin_ = 0;
  int lanes_ = 1;
  int used_[most_lanes]{};
  Span spans_[most_spans]{};
};

Timeline timeline;
int largest_team = 0;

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
    const bool is_serial = largest_team == 0;
    if (is_serial) timeline.begin(0);
    execute(values);
    if (is_serial) timeline.end(0);
    return timeline.stop();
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

struct Region {
  void (*body)(void*);
  void* shared;
};

void run_traced(void* region) {
  timeline.begin(omp_get_thread_num());
  static_cast<Region*>(region)->body(static_cast<Region*>(region)->shared);
  timeline.end(omp_get_thread_num());
}

void wait_untraced(void (*wait)()) {
  const bool is_traced = timeline.is_on && omp_get_level() == 1;
  if (is_traced) timeline.end(omp_get_thread_num());
  wait();
  if (is_traced) timeline.begin(omp_get_thread_num());
}

[[gnu::constructor(101)]] void prepare() {
  watch_for_faults();
  forbid_processes(SECCOMP_RET_TRAP);
}

}  // namespace
}  // namespace speedlab::worker

// NOLINTBEGIN(readability-identifier-naming): the names are the linker's.
extern "C" {

void __real_GOMP_parallel(void (*body)(void*), void* shared, unsigned threads, unsigned flags);
void __real_GOMP_barrier();
void __real_GOMP_loop_end();

void __wrap_GOMP_parallel(void (*body)(void*), void* shared, unsigned threads, unsigned flags) {
  using namespace speedlab::worker;
  const bool is_outermost = omp_get_level() == 0;
  const int team = threads > 0 ? static_cast<int>(threads) : omp_get_max_threads();
  if (is_outermost && team > largest_team) largest_team = team;
  Region region{body, shared};
  if (timeline.is_on && is_outermost) {
    __real_GOMP_parallel(run_traced, &region, threads, flags);
  } else {
    __real_GOMP_parallel(body, shared, threads, flags);
  }
}

void __wrap_GOMP_barrier() { speedlab::worker::wait_untraced(__real_GOMP_barrier); }
void __wrap_GOMP_loop_end() { speedlab::worker::wait_untraced(__real_GOMP_loop_end); }

int __wrap_main(int argc, char** argv) {
  using namespace speedlab::worker;
  omp_set_dynamic(0);
  omp_set_num_threads(std::atoi(argv[1]));
  if (std::getenv("OMP_SCHEDULE") == nullptr) omp_set_schedule(omp_sched_static, 0);
  run_program_if_asked(argc, argv);
  static Cpu cpu;
  static Worker<Cpu> worker(cpu);
  worker.serve();
}
}
// NOLINTEND(readability-identifier-naming)
