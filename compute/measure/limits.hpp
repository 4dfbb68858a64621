#pragma once

#include <stop_token>

#include "compute/model/machine.hpp"

namespace speedlab {

/// Fills in what `machine.limits` still lacks, in well under a second once CUDA has started.
/// A negative `gpu` leaves the GPU alone. What cannot be measured, or is cancelled, stays zero.
/// Where there are several GPUs, the chosen one is measured every time.
Limits measure_limits(const Machine& machine, int gpu, const std::stop_token& cancel);

/// The same for the OpenCL device with this index.
Limits with_opencl_limits(const Machine& machine, int device, const std::stop_token& cancel);

}  // namespace speedlab
