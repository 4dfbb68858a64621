#pragma once

#include <stop_token>

#include "compute/code/mpi/mpi_launch.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// Measures the latency and the bandwidth between the first and the last rank, which lie the
/// farthest apart. What cannot be measured, or is cancelled, is zero.
Limits with_mpi_limits(const Machine& machine, const MpiLaunch& launch, const Sandbox& sandbox,
                       const std::stop_token& cancel);

}  // namespace speedlab
