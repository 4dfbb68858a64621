#pragma once

#include <algorithm>
#include <stop_token>

#include "compute/model/plan.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// Fills in what `machine.limits` still lacks, in well under a second once CUDA has started.
/// A negative `gpu` leaves the GPU alone. What cannot be measured, or is cancelled, stays zero.
/// Where there are several GPUs, the chosen one is measured every time.
Limits measure_limits(const Machine& machine, int gpu, const std::stop_token& cancel);

/// The limits that a plan's results need.
inline Limits measure_limits_for(const Plan& plan, const Machine& machine,
                                 const std::stop_token& cancel) {
  const bool uses_gpu = std::ranges::count(plan.backends, Backend::cuda) > 0;
  return measure_limits(machine, uses_gpu ? plan.gpu : -1, cancel);
}

/// Defined in compute/cuda.
void measure_gpu_limits(int index, Limits& limits);

}  // namespace speedlab
