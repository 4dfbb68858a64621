#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <map>
#include <optional>
#include <set>

namespace speedlab::fake_gpu {

/// The made-up GPU. Tests inject failures by changing it.
struct Device {
  int driver_version = CUDART_VERSION;
  cudaError_t start_error = cudaSuccess;
  cudaError_t load_error = cudaSuccess;     ///< From asking about a kernel.
  cudaError_t launch_error = cudaSuccess;   ///< From the next launch alone.
  cudaError_t kernel_fault = cudaSuccess;   ///< The next launch turns this into `lasting_error`.
  cudaError_t lasting_error = cudaSuccess;  ///< From every call.
  cudaError_t last_error = cudaSuccess;
  int count = 1;
  int most_threads = 1024;
  std::size_t memory = std::size_t{1} << 30;
  bool grants_beyond_free = false;  ///< As under WSL2, and on an integrated GPU.
  bool integrated = false;
  std::size_t most_pins = 100;
  bool capturing = false;
  std::optional<dim3> captured_block;  ///< Of the first launch in the latest capture.
  std::set<const void*> pins;
  std::map<const char*, std::size_t> allocations;
};

/// There is one for the process, since CUDA's calls take no context.
Device& device();

/// Takes the place of `<<<…>>>`, and says whether the kernel's work is to be done. It is not while
/// a stream is being captured, or where an error is due.
bool launch(dim3 block);

}  // namespace speedlab::fake_gpu
