#pragma once

#include <cuda_runtime.h>

namespace speedlab {

/// Turns a CUDA error into an exception whose message says what happened and what to do:
/// Unavailable if the GPU cannot be used at all, and std::runtime_error otherwise.
/// `action` completes "CUDA failed while …".
void check_cuda(cudaError_t error, const char* action);

}  // namespace speedlab
