#pragma once

#include <array>
#include <functional>

#include "compute/backends/opencl/driver/cl_device.hpp"
#include "compute/code/opencl/kernel_job.hpp"
#include "compute/code/worker/orders.hpp"

namespace speedlab::worker {

/// The Worker's device for a user's kernel. An execution is a built-in plain variant's: copies in,
/// one launch, and copies out. Its calls throw cl::Error, and std::runtime_error where the device
/// cannot hold the problem or the block.
class KernelDevice {
 public:
  KernelDevice(const ClDevice& device, KernelJob job, const std::function<cl::Program()>& build);

  void load();
  static void* address_of(int /*parameter*/) { return nullptr; }
  void poison();
  static void lock_input(const Buffer& /*buffer*/) {}
  [[nodiscard]] const Span* spans() const { return spans_.data(); }

  void execute(const Value* values);
  /// By the device's own clock, which leaves out what a driver compiles at a first launch.
  int execute_in_parts(const Value* values, double start);

  /// Brings the inputs back too, so that Speedlab sees any change to them.
  void finish(Summary& summary);

 private:
  using Sides = std::array<std::size_t, 3>;

  /// One parameter's buffer, between two guard zones.
  // NOLINTNEXTLINE(bugprone-exception-escape): moving one of Khronos's handles may release another.
  struct Memory {
    cl::Buffer all;
    cl::Buffer data;
  };

  void set_values(const Value* values);
  [[nodiscard]] Sides group_for(const Value* values) const;
  [[nodiscard]] Sides items_for(const Value* values) const;
  void copy_in(const cl::CommandQueue& queue);
  cl::Event launch(const cl::CommandQueue& queue, const Value* values);
  void copy_out(const cl::CommandQueue& queue);
  void fill(const cl::Buffer& buffer, std::size_t offset, std::size_t bytes, std::uint8_t byte);
  bool is_intact(const Memory& memory, std::size_t offset, std::uint8_t filling);

  const ClDevice& device_;
  KernelJob job_;
  std::size_t guard_;
  std::vector<Memory> memory_;
  cl::Kernel kernel_;
  Sides own_group_{};  ///< Zeros, unless the kernel has reqd_work_group_size.
  cl::CommandQueue plain_queue_;
  cl::CommandQueue logging_queue_;
  Sums sums_;
  std::array<Span, 3> spans_{};
};

}  // namespace speedlab::worker
