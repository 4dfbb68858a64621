#pragma once

#include "compute/backends/cpu/hooks/llvm_openmp.hpp"
#include "compute/backends/cpu/hooks/openmp_waits.hpp"
#include "compute/backends/cpu/hooks/tasks.hpp"
#include "compute/code/worker/cpu_device.hpp"

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): main(), wrapped.
extern "C" int __wrap_main(int argc, char** argv) {
  if (std::getenv("OMP_SCHEDULE") == nullptr) omp_set_schedule(omp_sched_static, 0);
  speedlab::worker::serve_on_cpu(argc, argv);
}
