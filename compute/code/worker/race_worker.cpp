// The worker that looks for races. ThreadSanitizer sees the accesses, and Archer tells it of
// OpenMP's barriers, locks and tasks. The linker's --wrap sends here the calls where those two need
// help; recipes.cpp has the same list of names.

#include "compute/code/worker/cpu_device.hpp"
#include "compute/code/worker/race_ordering.hpp"
#include "compute/code/worker/race_pauses.hpp"
#include "compute/code/worker/race_schedules.hpp"

// NOLINTBEGIN(readability-identifier-naming): ThreadSanitizer's name, and the linker's.
/// The runtime and Archer have mutexes of their own, which would seem to order the file's threads.
extern "C" const char* __tsan_default_suppressions() {
  return "called_from_lib:libomp.so\ncalled_from_lib:libarcher.so\n";
}

extern "C" int __wrap_main(int argc, char** argv) {
  using namespace speedlab::worker;
  if (setup.has_lanes_as_threads) omp_set_max_active_levels(2);
  if (argc > 1) {
    omp_set_num_threads(setup.threads);
    begin_case(for_program);
    run_program_if_asked(argc, argv);
  }
  before_each_case = [] { begin_case(for_case_of_solve); };
  serve_on_cpu(argc, argv);
}
// NOLINTEND(readability-identifier-naming)
