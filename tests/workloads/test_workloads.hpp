#pragma once

#include <vector>

#include "compute/backends/workload_code.hpp"

namespace speedlab {

/// Those that tests/workloads/CMakeLists.txt lists. The build writes this function.
std::vector<WorkloadCode> test_workloads();

}  // namespace speedlab
