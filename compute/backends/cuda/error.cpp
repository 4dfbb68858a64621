#include "compute/backends/cuda/error.hpp"

#include <fmt/format.h>

#include "compute/base/errors.hpp"

namespace speedlab {

void check_cuda(cudaError_t error, const char* action) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // Clears the error, unless it is one that lasts.

  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction) {
    throw Unavailable(
        "This build has no code for this GPU. Build Speedlab on this machine, with a CUDA Toolkit "
        "that supports the card (GTX 10-series cards need CUDA 12).");
  }
  if (error == cudaErrorUnsupportedPtxVersion) {
    throw Unavailable("The NVIDIA driver is too old to compile this build's code. Update it.");
  }
  if (error == cudaErrorDevicesUnavailable) {
    throw Unavailable("Another program has this GPU to itself. Try again when it has ended.");
  }

  // After some errors every call fails until the process ends. Asking beats keeping a list.
  const bool lasts = error != cudaErrorMemoryAllocation && cudaDeviceSynchronize() != cudaSuccess;
  const std::string message = fmt::format("CUDA failed while {}: {} (error {}).", action,
                                          cudaGetErrorString(error), static_cast<int>(error));
  if (!lasts) throw std::runtime_error(message);
  throw GpuLost(message + " Only a new process can use the GPU again; CPU runs still work.");
}

}  // namespace speedlab
