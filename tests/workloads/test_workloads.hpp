#pragma once

#include <vector>

#include "compute/backends/runnable_workload.hpp"

namespace speedlab {

/// Those that tests/workloads/CMakeLists.txt lists. The build writes this function.
std::vector<RunnableWorkload> test_workloads();

}  // namespace speedlab
