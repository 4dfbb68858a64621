// The figures by which two attempts in CUDA can be compared.
#pragma once

#include "compute/backends/cuda/occupancy.hpp"
#include "compute/diagnosis/gpu_work.hpp"

namespace speedlab {

void add_work_tallies(const GpuWork& work, Diagnosis& diagnosis);

/// Each kernel's registers, spills and shared memory, from what nvcc printed, and with `room` its
/// occupancy. Kernels that `work` never launched are left out, unless it has no launches.
void add_kernel_tallies(const std::string& nvcc_log, const GpuWork& work,
                        const std::optional<Multiprocessor>& room, Diagnosis& diagnosis);

}  // namespace speedlab
