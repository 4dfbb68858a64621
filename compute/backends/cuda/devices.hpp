#pragma once

#include "compute/model/machine.hpp"

namespace speedlab {

/// Starts the CUDA driver, which can take seconds.
CudaInfo describe_cuda();

/// Sets the GPU's and the bus's figures in `limits`.
void measure_gpu_limits(int index, Limits& limits);

}  // namespace speedlab
