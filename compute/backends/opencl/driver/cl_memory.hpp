#pragma once

#include <span>
#include <vector>

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/backends/opencl/driver/cl_device.hpp"
#include "compute/backends/opencl/steps.hpp"

namespace speedlab {

/// The host's arrays and the device's buffers of one list of steps.
class ClMemory {
 public:
  ClMemory(const ClDevice& device, const ClSteps& steps);
  ClMemory(const ClMemory&) = delete;
  ClMemory& operator=(const ClMemory&) = delete;
  ~ClMemory();

  [[nodiscard]] std::span<std::byte> array(int position) const {
    return arrays_.at(position).bytes;
  }
  [[nodiscard]] const cl::Buffer& buffer(int position) const { return buffers_.at(position); }

  /// Notes what each `inout` holds, once the inputs are in their arrays.
  void keep_starts();
  /// Poisons each `out` and all buffers, and restores each `inout`.
  void reset();
  void zero_sums();
  void fill_buffers(unsigned char byte);

 private:
  struct Array {
    Role role;
    std::span<std::byte> bytes{};
    AlignedArray<std::byte> pageable;
    cl::Buffer pinned{};
    std::vector<std::byte> start{};
  };

  cl::CommandQueue queue_;
  std::vector<Array> arrays_;
  std::vector<cl::Buffer> buffers_;
};

}  // namespace speedlab
