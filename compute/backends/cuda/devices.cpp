#include <cuda_runtime.h>
#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "compute/backends/cuda/devices.hpp"

namespace speedlab {
namespace {

std::string version_text(int version) {
  return version == 0 ? "" : fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

/// The cause, and the advice.
std::pair<std::string, std::string> explain_obstacle(cudaError_t error, const CudaInfo& info) {
  if (info.driver_version.empty() || error == cudaErrorStubLibrary) {
    return {"No NVIDIA driver was found.",
            "CUDA needs an NVIDIA GPU; if there is one, install its driver."};
  }
  if (error == cudaErrorInsufficientDriver) {
    return {
        fmt::format("The NVIDIA driver is too old: it supports CUDA {}, and this build needs {}.",
                    info.driver_version, info.runtime_version),
        "Update it."};
  }
  if (error == cudaSuccess || error == cudaErrorNoDevice) {
    return {"The NVIDIA driver sees no GPU.",
            "Check nvidia-smi and CUDA_VISIBLE_DEVICES; on a cluster, ask for a GPU."};
  }
  return {fmt::format("CUDA could not start: {} (error {}).", cudaGetErrorString(error),
                      static_cast<int>(error)),
          "Check nvidia-smi, or reboot."};
}

}  // namespace

CudaInfo describe_cuda() {
  CudaInfo info;
  int driver = 0;
  cudaDriverGetVersion(&driver);
  info.driver_version = version_text(driver);
  info.runtime_version = version_text(CUDART_VERSION);

  int count = 0;
  cudaError_t error = cudaGetDeviceCount(&count);
  for (int index = 0; error == cudaSuccess && index < count; ++index) {
    cudaDeviceProp device{};
    error = cudaGetDeviceProperties(&device, index);
    if (error != cudaSuccess) break;
    info.gpus.push_back({device.name, device.major * 10 + device.minor, device.multiProcessorCount,
                         static_cast<Index>(device.totalGlobalMem), device.l2CacheSize});
  }
  if (info.gpus.empty()) std::tie(info.obstacle, info.advice) = explain_obstacle(error, info);
  return info;
}

}  // namespace speedlab
