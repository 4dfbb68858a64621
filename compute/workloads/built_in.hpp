#pragma once

#include <algorithm>

#include "compute/backends/workload_code.hpp"

namespace speedlab {

/// Those that compute/workloads/CMakeLists.txt lists. The build writes this function.
std::vector<WorkloadCode> built_in_workloads();

/// The workload that the window first offers.
inline const Workload& default_workload(const Catalog& catalog) {
  const auto found = std::ranges::find(catalog, "matrix-multiply", &Workload::id);
  return found == catalog.end() ? catalog.front() : *found;
}

}  // namespace speedlab
