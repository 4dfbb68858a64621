// The worker that looks for races. ThreadSanitizer sees the accesses, and Archer tells it of
// OpenMP's barriers, locks and tasks. The linker's --wrap sends here the calls where those two need
// help; recipes.cpp has the same list of names.

#include "compute/code/worker/cpu_device.hpp"
#include "compute/code/worker/race_ordering.hpp"
#include "compute/code/worker/race_schedules.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap sends main() here.
extern "C" int __wrap_main(int argc, char** argv) {
  using namespace speedlab::worker;
  if (setup.has_lanes_as_threads) omp_set_max_active_levels(2);
  before_each_case = vary_schedule;
  vary_schedule();
  serve_on_cpu(argc, argv);
}
